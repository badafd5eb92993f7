# Defines ttywire::toolkit and ttywire::shared, and ttywire::terminal if it was installed and utf8proc is found.
# The components have the same names.
include("${CMAKE_CURRENT_LIST_DIR}/ttywire-targets.cmake")

if(NOT TARGET ttywire::terminal AND EXISTS "${CMAKE_CURRENT_LIST_DIR}/ttywire-terminal-targets.cmake")
  find_library(ttywire_UTF8PROC_LIBRARY utf8proc)
  mark_as_advanced(ttywire_UTF8PROC_LIBRARY)
  if(ttywire_UTF8PROC_LIBRARY)
    include("${CMAKE_CURRENT_LIST_DIR}/ttywire-terminal-targets.cmake")
    set_property(TARGET ttywire::terminal APPEND PROPERTY INTERFACE_LINK_LIBRARIES "${ttywire_UTF8PROC_LIBRARY}")
  endif()
endif()

foreach(ttywire_component IN LISTS ttywire_FIND_COMPONENTS)
  if(TARGET ttywire::${ttywire_component})
    set(ttywire_${ttywire_component}_FOUND TRUE)
  elseif(ttywire_FIND_REQUIRED_${ttywire_component})
    set(ttywire_FOUND FALSE)
    set(ttywire_NOT_FOUND_MESSAGE
        "${ttywire_component} is missing. The components are toolkit, shared and terminal, which needs utf8proc.")
  endif()
endforeach()
unset(ttywire_component)
