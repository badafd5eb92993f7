# The code behind `ttywire hook`.
ttywire_library(ttywire_native native)
target_include_directories(ttywire_native PUBLIC .)
target_link_libraries(ttywire_native PUBLIC ttywire_toolkit_private ttywire_os)

function(ttywire_give_adapter_tests_the_program)
  if(TARGET ttywire)
    target_compile_definitions(adapter_tests PRIVATE TTYWIRE_PROGRAM="$<TARGET_FILE:ttywire>")
    add_dependencies(adapter_tests ttywire)
  endif()
endfunction()

if(TTYWIRE_TESTS)
  ttywire_tests(adapter_tests ttywire_native)
  # The program links this library, so it is defined later.
  cmake_language(DEFER DIRECTORY ${PROJECT_SOURCE_DIR} CALL ttywire_give_adapter_tests_the_program)
endif()
