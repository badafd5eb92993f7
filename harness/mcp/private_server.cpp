#include "mcp/private_server.hpp"

#include <sys/wait.h>

#include <stdexcept>
#include <utility>

#include "system/os/platform.hpp"
#include "system/os/process.hpp"

namespace ttywire::mcp {

PrivateServer::PrivateServer() {
  os::Command command{{os::executable_path(), "serve", "--mode", "automation", "--", "/bin/sh", "-c",
                       R"(printf '%s\0' "$PROGRAMA_SOCKET_PATH"; read -r nothing)"},
                      os::current_environment()};
  // These are meant for the user's own server, and could make this one refuse us.
  for (const char* name : {"PROGRAMA_SOCKET_MODE", "PROGRAMA_SOCKET_ENABLE"}) command.environment.erase(name);

  auto [ours, theirs] = os::make_socket_pair();
  link_ = std::move(ours);
  // It gets a session of its own, so that it can still clean up after a SIGKILL to our process group.
  pid_ = os::spawn(command, {theirs.get(), theirs.get(), -1}, true);
  theirs.close();
  while (!socket_.ends_with('\0')) {
    if (os::read_more(link_.get(), socket_)) continue;
    stop();
    throw std::runtime_error("a private server could not start; the cause is on the stderr of `ttywire mcp`");
  }
  socket_.pop_back();
}

void PrivateServer::stop() noexcept {
  link_.close();
  ::waitpid(pid_, nullptr, 0);
}

}  // namespace ttywire::mcp
