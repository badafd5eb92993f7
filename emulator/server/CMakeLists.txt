find_path(TTYWIRE_ASIO_INCLUDE_DIR asio/io_context.hpp REQUIRED)

ttywire_library(ttywire_server ${CMAKE_CURRENT_SOURCE_DIR})
ttywire_optimize_lightly(ttywire_server)
ttywire_embed(ttywire_server ttywire::server *.json)
target_include_directories(ttywire_server SYSTEM PRIVATE ${TTYWIRE_ASIO_INCLUDE_DIR})
target_link_libraries(ttywire_server
  PUBLIC ttywire_support ttywire_terminal ttywire_pty
  PRIVATE ttywire_re2 ttywire_crypto Threads::Threads)
