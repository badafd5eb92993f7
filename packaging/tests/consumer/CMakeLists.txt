cmake_minimum_required(VERSION 3.25)
project(consumer C CXX)

find_package(ttywire ${WANTED_VERSION} REQUIRED COMPONENTS ${WANTED_COMPONENTS})

add_executable(toolkit toolkit.cpp)
target_link_libraries(toolkit PRIVATE ttywire::toolkit)

foreach(library toolkit shared)
  add_executable(version_${library} version.c)
  target_link_libraries(version_${library} PRIVATE ttywire::${library})
endforeach()

if(TARGET ttywire::terminal)
  add_executable(terminal terminal.cpp)
  target_link_libraries(terminal PRIVATE ttywire::terminal)
endif()
