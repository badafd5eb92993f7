# Each .cpp file here is a target, whose seeds are in corpus/fuzz/NAME/. See docs/fuzzing.md.
# They are one program and one unity batch; the name that it is called by selects the target.
set(TTYWIRE_FUZZ_ENGINE "$ENV{LIB_FUZZING_ENGINE}" CACHE STRING "How to link a fuzzing engine; empty only replays")
set(TTYWIRE_FUZZ_INSTRUMENT "" CACHE STRING "Compile options for the code that the fuzz targets reach")

file(GLOB targets CONFIGURE_DEPENDS *.cpp)
file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
if(TTYWIRE_FUZZ_ENGINE)
  list(FILTER support EXCLUDE REGEX "/replay_main\\.cpp$")
endif()
set(sources ${targets} ${support} ../toolkit/tests/vt/transcript.cpp ../emulator/tests/screen/fed_screen.cpp)

add_executable(ttywire_fuzz ${sources})
ttywire_settings(ttywire_fuzz)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP fuzz)
target_include_directories(ttywire_fuzz PRIVATE . ../toolkit/tests ../emulator/tests ../harness/tests)
separate_arguments(engine UNIX_COMMAND "${TTYWIRE_FUZZ_ENGINE}")
target_link_libraries(ttywire_fuzz PRIVATE ttywire_suites ttywire_mcp ttywire_tmux ${engine})
if(NOT engine)
  target_compile_options(ttywire_fuzz PRIVATE -O0)  # A replay is over sooner than the optimiser would be.
endif()
foreach(target IN ITEMS ttywire_fuzz ttywire_toolkit ttywire_terminal ttywire_api ttywire_report ttywire_streams
                       ttywire_hosts ttywire_suites ttywire_mcp ttywire_tmux)
  target_compile_options(${target} PRIVATE ${TTYWIRE_FUZZ_INSTRUMENT})
endforeach()

foreach(source IN LISTS targets)
  cmake_path(GET source STEM name)
  set(program "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  set(seeds "${PROJECT_SOURCE_DIR}/corpus/fuzz/${name}")
  file(CREATE_LINK ttywire_fuzz "${program}" SYMBOLIC)
  if(TTYWIRE_FUZZ_ENGINE STREQUAL "-fsanitize=fuzzer")
    # A count of runs rather than a time, so that a busy machine tries the same inputs.
    add_test(NAME "fuzz: ${name} holds for its seeds and their mutations"
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run.sh" "${program}" - -seed=1 -runs=300)
  else()
    add_test(NAME "fuzz: ${name} holds for its seeds" COMMAND "${program}" "${seeds}")
  endif()
endforeach()
