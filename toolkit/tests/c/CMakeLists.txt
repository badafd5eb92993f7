# The checks of the C API that Catch2 cannot make.
set(headers "${PROJECT_SOURCE_DIR}/toolkit/include/ttywire/ttywire.h"
            "${PROJECT_SOURCE_DIR}/toolkit/include/ttywire/tracker.h"
            "${PROJECT_SOURCE_DIR}/emulator/include/ttywire/terminal.h")

foreach(standard IN ITEMS c99 c++11)
  string(REGEX REPLACE "[0-9]" "" language ${standard})
  list(TRANSFORM headers PREPEND "-x;${language};" OUTPUT_VARIABLE inputs)  # For g++, -x holds for one file only.
  add_test(NAME "C API: the headers are ${standard}"
           COMMAND "${CMAKE_CXX_COMPILER}" -std=${standard} -pedantic -Wall -Wextra -Werror
                   -fsyntax-only "-I${PROJECT_SOURCE_DIR}/toolkit/include" ${inputs})
endforeach()

if(NOT APPLE)
  add_test(NAME "C API: the shared library exports it and nothing else"
           COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh" $<TARGET_FILE:ttywire_shared> ${headers})
endif()

foreach(page IN ITEMS embedding own-grid terminal-api)
  add_test(NAME "the ${page} page quotes the examples as they are"
           COMMAND "${CMAKE_COMMAND}" "-DPAGE=${PROJECT_SOURCE_DIR}/docs/${page}.md"
                   -P "${CMAKE_CURRENT_SOURCE_DIR}/quotes.cmake")
endforeach()
