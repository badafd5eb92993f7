# Descriptors, files and processes. Apart from the rest so that the native adapter can use it alone.
ttywire_library(ttywire_os os)
target_include_directories(ttywire_os PUBLIC .)
