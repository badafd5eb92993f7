# The program and what comes with it.
set(doc_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/ttywire)

install(TARGETS ttywire)
add_dependencies(ttywire_installable ttywire)

install(DIRECTORY ../adapters-ref DESTINATION ${CMAKE_INSTALL_DATADIR}/ttywire USE_SOURCE_PERMISSIONS
        REGEX "/adapters-ref/(native|tests|CMakeLists[.]txt)$" EXCLUDE)
install(FILES ../README.md DESTINATION ${doc_folder})
install(DIRECTORY ../docs DESTINATION ${doc_folder})

# The program holds code of these libraries, whose licences ask for their notices to go with it.
function(ttywire_install_notice path name)
  if(EXISTS ${path})
    file(REAL_PATH ${path} notice)
    install(FILES ${notice} DESTINATION ${doc_folder}/third-party RENAME ${name}.txt)
  endif()
endfunction()

foreach(package libasio-dev libc6-dev libcli11-dev libevent-dev libfmt-dev libre2-dev libssl-dev libtomlplusplus-dev
                nlohmann-json3-dev)
  ttywire_install_notice(/usr/share/doc/${package}/copyright ${package})
endforeach()
# Debian's notices for glibc and OpenSSL name these licences, but leave out their text.
foreach(licence LGPL-2.1 Apache-2.0)
  ttywire_install_notice(/usr/share/common-licenses/${licence} ${licence})
endforeach()

# Installs what `ttywire generate WHAT` prints.
function(ttywire_install_generated what folder name)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated.${what})
  add_custom_command(OUTPUT ${output} COMMAND ttywire generate ${what} > ${output} DEPENDS ttywire VERBATIM)
  add_custom_target(ttywire_generated_${what} ALL DEPENDS ${output})
  add_dependencies(ttywire_installable ttywire_generated_${what})
  install(FILES ${output} DESTINATION ${folder} RENAME ${name})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  ttywire_install_generated(man ${CMAKE_INSTALL_MANDIR}/man1 ttywire.1)
  ttywire_install_generated(bash ${CMAKE_INSTALL_DATADIR}/bash-completion/completions ttywire)
  ttywire_install_generated(fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d ttywire.fish)
  ttywire_install_generated(zsh ${CMAKE_INSTALL_DATADIR}/zsh/site-functions _ttywire)
endif()
