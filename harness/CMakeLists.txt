find_package(CLI11 2.1 REQUIRED)

ttywire_layer(report PUBLIC ttywire_system)
ttywire_embed(ttywire_report report_files report/page.* report/first_cases.txt)

ttywire_layer(streams FAST PUBLIC ttywire_report ttywire_core)

ttywire_layer(hosts PUBLIC ttywire_report PRIVATE ttywire_re2)
find_path(TTYWIRE_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
target_include_directories(ttywire_hosts SYSTEM PRIVATE ${TTYWIRE_TOML_INCLUDE_DIR})
set_source_files_properties(hosts/loading/toml.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # It undefines NDEBUG.
ttywire_embed(ttywire_hosts host_files hosts/*.json hosts/*.mjs)

ttywire_layer(judge PUBLIC ttywire_hosts ttywire_terminal ttywire_terminals)

ttywire_layer(suites PUBLIC ttywire_judge ttywire_streams PRIVATE ttywire_core ttywire_event Threads::Threads)
ttywire_embed(ttywire_suites suite_files
  suites/live/*.mjs
  ${PROJECT_SOURCE_DIR}/corpus/scenarios/*.json
  ${PROJECT_SOURCE_DIR}/corpus/conformance/*.json
  ${PROJECT_SOURCE_DIR}/adapters-ref/shells/ttywire.*)

ttywire_layer(remote PUBLIC ttywire_api)

ttywire_layer(mcp PUBLIC ttywire_remote)
ttywire_embed(ttywire_mcp mcp_files mcp/tools.json)

ttywire_layer(tmux PRIVATE ttywire_remote)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(ttywire ${cli_sources})
ttywire_settings(ttywire)
ttywire_include_root(ttywire PRIVATE cli)
ttywire_embed(ttywire template_files templates/*)
set_source_files_properties(cli/command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # CLI11 dwarfs the rest.
set_target_properties(ttywire PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_options(ttywire PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(ttywire PRIVATE TTYWIRE_VERSION="${PROJECT_VERSION}")
target_link_libraries(ttywire PRIVATE
  ttywire_mcp ttywire_tmux
  ttywire_suites ttywire_remote ttywire_picture ttywire_server ttywire_native ttywire_runtime CLI11::CLI11)

if(TTYWIRE_BENCH)
  add_subdirectory(bench)
endif()

if(TTYWIRE_TESTS)
  ttywire_library(ttywire_test_adapters tests/common)
  target_compile_options(ttywire_test_adapters PRIVATE -O0)
  target_compile_definitions(ttywire_test_adapters PRIVATE TTYWIRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_include_directories(ttywire_test_adapters PUBLIC tests/common)
  target_link_libraries(ttywire_test_adapters PUBLIC ttywire_suites ttywire_test_program)
  add_dependencies(ttywire_test_adapters ttywire)

  ttywire_tests(harness_tests tests ttywire_test_adapters)
  ttywire_tests(check_tests tests/check ttywire_test_adapters)
  add_subdirectory(tests/releases)
  if(TTYWIRE_SANITIZED)
    # ./dev sanitize has no time for check_tests, so these take each runtime through its main paths.
    foreach(adapter claude opencode)
      add_test(NAME "a sanitized check passes the ${adapter} adapter"
               COMMAND ttywire check ${PROJECT_SOURCE_DIR}/adapters-ref/${adapter} --case basic --case session --strict)
    endforeach()
  else()
    add_test(NAME "the manual's examples and links hold"
             COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/tests/docs.mjs $<TARGET_FILE:ttywire> ${PROJECT_SOURCE_DIR})
    # ./dev test-init runs all the cases.
    add_test(NAME "init writes a working adapter for each verified host"
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tests/templates.sh $<TARGET_FILE:ttywire> --case own --case session/approval)
    set_tests_properties("the manual's examples and links hold" "init writes a working adapter for each verified host"
                         PROPERTIES TIMEOUT 300)
  endif()
  foreach(topic protocol servers tools)
    add_test(NAME mcp/${topic} COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/tests/mcp/${topic}_test.mjs $<TARGET_FILE:ttywire>)
    set_tests_properties(mcp/${topic} PROPERTIES TIMEOUT 120)
  endforeach()
  add_test(NAME tmux/shim COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/tests/tmux.mjs $<TARGET_FILE:ttywire>)
  set_tests_properties(tmux/shim PROPERTIES TIMEOUT 300)
endif()
