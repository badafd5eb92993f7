#include <unistd.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "mcp/stdio_server.hpp"
#include "system/files/errors.hpp"

namespace ttywire::cli {
namespace {

class McpCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.list("--socket", "PATH", sockets_,
                   "Use the server at this socket (default: the one that `ctl` finds, or else a private one)");
    arguments.flag("--private", is_private_, "Always start a private server, and leave a running one alone");
  }

  int run() override {
    if (sockets_.size() + (is_private_ ? 1U : 0U) > 1) throw InputError("give either one --socket, or --private");
    if (!sockets_.empty() && sockets_[0].empty()) throw InputError("--socket is empty");
    if (::isatty(STDIN_FILENO) != 0) hint("waiting for an MCP client on stdin; register this command with your agent");
    mcp::serve_stdio(
        {.version = TTYWIRE_VERSION,
         .backend = {.socket = sockets_.empty() ? "" : sockets_[0], .is_private = is_private_, .log = complain},
         .write = print});
    return exit_clean;
  }

 private:
  std::vector<std::string> sockets_;  ///< A list, so that an empty value differs from an absent flag.
  bool is_private_ = false;
};

}  // namespace

std::unique_ptr<Command> mcp_command() { return std::make_unique<McpCommand>(); }

}  // namespace ttywire::cli
