# Descriptors, files and processes. Apart from the rest so that the native adapter can use it alone.
ttywire_library(ttywire_os os)
target_include_directories(ttywire_os PUBLIC .)

# Text and JSON files as people write and read them.
ttywire_library(ttywire_support support)
target_link_libraries(ttywire_support PUBLIC ttywire_os ttywire_toolkit_private ttywire_fmt)

ttywire_library(ttywire_pty pty)
target_link_libraries(ttywire_pty PUBLIC ttywire_os)

# The terminal core, which does no I/O.
ttywire_library(ttywire_terminal screen terminal)
add_library(ttywire::terminal ALIAS ttywire_terminal)
target_include_directories(ttywire_terminal PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
target_link_libraries(ttywire_terminal
  PUBLIC ttywire_toolkit
  PRIVATE $<BUILD_INTERFACE:ttywire_toolkit_private> $<BUILD_INTERFACE:ttywire_utf8proc>)

# The same with the screen's private headers, for the rest of this project only.
add_library(ttywire_screen INTERFACE)
target_include_directories(ttywire_screen INTERFACE .)
target_link_libraries(ttywire_screen INTERFACE ttywire_terminal)

add_subdirectory(server)

if(TTYWIRE_TESTS)
  ttywire_tests(emulator_tests ttywire_pty ttywire_screen ttywire_terminal ttywire_toolkit_private)
  pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)
  target_link_libraries(emulator_tests PRIVATE PkgConfig::vterm)
endif()
