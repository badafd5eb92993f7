# Holds this build to every release that has a folder here. See docs/releases.md.
if(TTYWIRE_SANITIZED)
  message(STATUS "Skipping the release tests: a sanitizer changes no name, format or layout")
  return()
endif()

function(ttywire_release_test name script)
  add_test(NAME release/${name}
           COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${PROJECT_BINARY_DIR} ${PROJECT_SOURCE_DIR} ${ARGN})
  set_tests_properties(release/${name} PROPERTIES LABELS release TIMEOUT 300 SKIP_RETURN_CODE 77
                       ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER}")
endfunction()

# Each recorded file names a part. One test covers that part in all releases.
file(GLOB parts CONFIGURE_DEPENDS [0-9]*/*.txt [0-9]*/*.xml [0-9]*/stored/[a-z]*)
list(TRANSFORM parts REPLACE ".*/([^/.]+)[^/]*$" "\\1")
list(REMOVE_DUPLICATES parts)
if(NOT TTYWIRE_INSTALL)
  list(REMOVE_ITEM parts installed-files)
endif()

foreach(part IN LISTS parts)
  ttywire_release_test(${part} check.mjs ${part})
endforeach()
ttywire_release_test(self-test self_test.mjs)
