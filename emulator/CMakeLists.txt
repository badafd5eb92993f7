# Descriptors, files and processes. Apart from the rest so that the native adapter can use it alone.
ttywire_library(ttywire_os os)
target_include_directories(ttywire_os PUBLIC .)

ttywire_library(ttywire_pty pty)
target_link_libraries(ttywire_pty PUBLIC ttywire_os)

find_package(PkgConfig REQUIRED)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

ttywire_library(ttywire_screen screen)
target_include_directories(ttywire_screen PUBLIC .)
target_link_libraries(ttywire_screen PUBLIC ttywire_toolkit PRIVATE ttywire_toolkit_private PkgConfig::utf8proc)

# The terminal core, which does no I/O.
ttywire_library(ttywire_terminal terminal)
target_include_directories(ttywire_terminal PUBLIC include PRIVATE .)
target_link_libraries(ttywire_terminal PUBLIC ttywire_toolkit PRIVATE ttywire_screen ttywire_toolkit_private)

if(TTYWIRE_TESTS)
  ttywire_tests(emulator_tests ttywire_pty ttywire_screen ttywire_terminal ttywire_toolkit_private)
  pkg_check_modules(vterm REQUIRED IMPORTED_TARGET vterm)
  target_link_libraries(emulator_tests PRIVATE PkgConfig::vterm)
endif()
