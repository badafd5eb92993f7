cmake_minimum_required(VERSION 3.25)
project(ttywire VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Read, write and check the escape sequences of coding agents and shells")

option(TTYWIRE_PROGRAM "Build the emulator, the harness and the ttywire program" ${PROJECT_IS_TOP_LEVEL})
option(TTYWIRE_TESTS "Build the tests (needs Catch2 and rapidcheck)" OFF)
option(TTYWIRE_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/targets.cmake)
if(TTYWIRE_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
endif()

add_subdirectory(toolkit)
if(TTYWIRE_PROGRAM)
  add_subdirectory(emulator)
  add_subdirectory(adapters-ref)
  add_subdirectory(harness)
endif()
