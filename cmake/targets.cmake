# Where CMAKE_UNITY_BUILD is on, the files of one folder are compiled as one. With TTYWIRE_WHOLE_BATCHES those of a whole
# target are, which halves a clean build or lint and makes every rebuild slow.
function(ttywire_batch_sources target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${source}" generated)
    if(NOT generated)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${PROJECT_SOURCE_DIR}")
      string(MAKE_C_IDENTIFIER "${folder}" batch)
      if(TTYWIRE_WHOLE_BATCHES)
        set(batch all)
      endif()
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${batch})
    endif()
  endforeach()
endfunction()

# Settings that every target of ours shares. They are per target, so a parent project inherits none.
function(ttywire_settings target)
  ttywire_batch_sources(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wimplicit-fallthrough
    -Wno-missing-field-initializers  # Designated initialisers leave fields at their defaults on purpose.
    $<$<BOOL:${TTYWIRE_WERROR}>:-Werror>)
endfunction()

# For code that waits on other processes. There -O3 would gain nothing, and double the time of a first build.
function(ttywire_optimize_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endfunction()

# A static library of every .cpp file in the given folders.
function(ttywire_library target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${target} STATIC ${sources})
  ttywire_settings(${target})
endfunction()

# Builds the files that match the given patterns into `target`, as `namespace`::embedded_files().
function(ttywire_embed target namespace)
  file(GLOB_RECURSE files RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${ARGN})
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE paths)
  add_custom_command(OUTPUT embedded_files.cpp
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DFILES=${files}" -DSPACE=${namespace}
            -DOUTPUT=embedded_files.cpp -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    DEPENDS ${paths} ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
    VERBATIM)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded_files.cpp)
endfunction()
