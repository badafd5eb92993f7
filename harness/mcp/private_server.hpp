#pragma once

#include <sys/types.h>

#include <string>

#include "system/os/fd.hpp"

namespace ttywire::mcp {

/// A child `ttywire serve -- SCRIPT`. The script ends when our end of a socket pair closes, so the server stops and
/// cleans up even if this process is killed.
class PrivateServer {
 public:
  /// Returns once it listens. Throws std::runtime_error if it cannot start.
  PrivateServer();
  PrivateServer(const PrivateServer&) = delete;
  PrivateServer& operator=(const PrivateServer&) = delete;
  ~PrivateServer() { stop(); }

  [[nodiscard]] const std::string& socket() const noexcept { return socket_; }

 private:
  void stop() noexcept;

  os::Fd link_;
  pid_t pid_ = 0;
  std::string socket_;
};

}  // namespace ttywire::mcp
