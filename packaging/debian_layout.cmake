# Run by CPack on the staged files. Under /usr, Debian looks for these three in places of its own.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(share "${CPACK_TEMPORARY_DIRECTORY}/usr/share")
file(RENAME "${share}/doc/ttywire/LICENSE" "${share}/doc/ttywire/copyright")
if(EXISTS "${share}/man/man1/ttywire.1")
  file(RENAME "${share}/zsh/site-functions" "${share}/zsh/vendor-completions")
  execute_process(COMMAND gzip -9n "${share}/man/man1/ttywire.1" COMMAND_ERROR_IS_FATAL ANY)
endif()
