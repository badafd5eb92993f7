# Settings that every target of ours shares. They are per target, so a parent project inherits none.
function(ttywire_settings target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wimplicit-fallthrough
    -Wno-missing-field-initializers  # Designated initialisers leave fields at their defaults on purpose.
    $<$<BOOL:${TTYWIRE_WERROR}>:-Werror>)
endfunction()

# A static library of every .cpp file in the given folders.
function(ttywire_library target)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  add_library(${target} STATIC ${sources})
  ttywire_settings(${target})
endfunction()
