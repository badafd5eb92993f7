find_package(CLI11 2.1 REQUIRED)

ttywire_library(ttywire_harness control support report hosts check shell stream recording replay conform)
ttywire_embed(ttywire_harness ttywire
  ${PROJECT_SOURCE_DIR}/corpus/scenarios/*.json
  ${PROJECT_SOURCE_DIR}/corpus/conformance/*.json
  ${PROJECT_SOURCE_DIR}/adapters-ref/shells/ttywire.*
  hosts/*.mjs report/page.*)
ttywire_optimize_lightly(ttywire_harness)
target_include_directories(ttywire_harness PUBLIC .)
target_link_libraries(ttywire_harness
  PUBLIC ttywire_server ttywire_support ttywire_terminal ttywire_pty
  PRIVATE ttywire_re2 Threads::Threads)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(ttywire ${cli_sources})
ttywire_settings(ttywire)
ttywire_optimize_lightly(ttywire)
set_source_files_properties(cli/command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # CLI11 dwarfs the rest.
set_target_properties(ttywire PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(ttywire PRIVATE TTYWIRE_VERSION="${PROJECT_VERSION}")
target_link_libraries(ttywire PRIVATE ttywire_harness ttywire_native ttywire_runtime CLI11::CLI11)

if(TTYWIRE_BENCH)
  add_subdirectory(bench)
endif()

if(TTYWIRE_TESTS)
  ttywire_tests(harness_tests ttywire_harness)
  if(TARGET harness_tests)
    target_compile_definitions(harness_tests PRIVATE TTYWIRE_PROGRAM="$<TARGET_FILE:ttywire>")
    add_dependencies(harness_tests ttywire)
  endif()
  foreach(host claude gemini codex opencode)
    add_test(NAME portrait/${host}
             COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/real_hosts/check_profile.mjs $<TARGET_FILE:ttywire> ${host})
  endforeach()
  if(NOT TTYWIRE_SANITIZED)
    add_test(NAME "the manual's examples and links hold"
             COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/tests/docs.mjs $<TARGET_FILE:ttywire> ${PROJECT_SOURCE_DIR})
    set_tests_properties("the manual's examples and links hold" PROPERTIES TIMEOUT 300)
  endif()
endif()
