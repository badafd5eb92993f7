cmake_minimum_required(VERSION 3.25)
set(parent_version "${CMAKE_PROJECT_VERSION}")
project(ttywire VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Read, write and check the escape sequences of coding agents and shells")
if(NOT PROJECT_IS_TOP_LEVEL AND parent_version STREQUAL "")
  # project() has just given our version to a parent that has none.
  foreach(part "" _MAJOR _MINOR _PATCH _TWEAK)
    unset(CMAKE_PROJECT_VERSION${part} CACHE)
  endforeach()
endif()

option(TTYWIRE_PROGRAM "Build the emulator, the harness and the ttywire program" ${PROJECT_IS_TOP_LEVEL})
option(TTYWIRE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(TTYWIRE_STATIC_DEPENDENCIES "Link the program's libraries statically where possible" ON)
option(TTYWIRE_TESTS "Build the tests (needs Catch2 and rapidcheck)" OFF)
option(TTYWIRE_BENCH "Add the ttywire_bench target (needs libvterm and libtsm)" OFF)
option(TTYWIRE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
string(REGEX MATCH "-fsanitize=" TTYWIRE_SANITIZED "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${build_type}}")

include(cmake/targets.cmake)
if(TTYWIRE_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
endif()

add_subdirectory(toolkit)
if(TTYWIRE_PROGRAM)
  include(cmake/dependencies.cmake)
  add_subdirectory(emulator)
  add_subdirectory(adapters-ref)
  add_subdirectory(harness)
endif()

if(TTYWIRE_INSTALL)
  add_subdirectory(packaging)
endif()
