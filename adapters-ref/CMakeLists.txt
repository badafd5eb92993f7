# The code behind `ttywire hook`.
ttywire_library(ttywire_native native)
target_include_directories(ttywire_native PUBLIC .)
target_link_libraries(ttywire_native PUBLIC ttywire_toolkit_private ttywire_os)

if(TTYWIRE_TESTS)
  ttywire_tests(adapter_tests ttywire_native)
endif()
