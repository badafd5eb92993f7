#pragma once

#include <string>

#include "os/files.hpp"
#include "server/model/session.hpp"
#include "server/socket/access.hpp"

namespace ttywire::server {

struct Options {
  std::string socket_path;  ///< Absolute.
  AccessMode mode = AccessMode::descendants;
  os::Path home;  ///< The user's, below which every file that the server keeps or reads lies.
  TerminalSettings terminals;
};

/// Where the protocol's other servers and clients keep the user's settings too.
[[nodiscard]] inline os::Path config_folder(const os::Path& home) { return home / ".config" / "programa"; }
[[nodiscard]] inline os::Path password_file(const os::Path& home) {
  return config_folder(home) / "socket-control-password";
}

}  // namespace ttywire::server
