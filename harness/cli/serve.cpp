#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/stream_options.hpp"
#include "server/server.hpp"
#include "shell/launch.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ttywire::cli {
namespace {

class ServeCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("--socket", "PATH", socket_, "Where to listen");
    arguments.text("--mode", "MODE", mode_, "Who may connect: programaOnly, automation, password, allowAll or off");
    arguments.text("--shell", "SHELL", shell_, "What terminals run (default: $SHELL)");
    arguments.list("--size", "COLUMNSxROWS", size_, "The size of a workspace (default: 120x40)");
    arguments.command(script_, "A script to run against the server, which stops when it ends");
  }

  int run() override {
    const std::optional<server::AccessMode> mode = server::access_mode_named(mode_);
    if (!mode) throw InputError(fmt::format("unknown mode {}", shell_quote(mode_)));
    if (socket_.empty()) throw InputError("name the socket with --socket");
    const os::TempDir scratch;
    server::Options options{std::filesystem::absolute(socket_), *mode, os::environment_variable("HOME")};
    os::Environment environment = os::current_environment();
    environment["PROGRAMA_SOCKET_PATH"] = environment["PROGRAMA_SOCKET"] = options.socket_path;
    std::optional<os::Command> script;
    if (!script_.empty()) script = os::Command{script_, environment};

    environment["TERM"] = "xterm-256color";
    const std::string shell = shell_.empty() ? environment["SHELL"] : shell_;
    options.terminals = {interactive_shell(shell, shell_emitter(shell_kind(shell)), scratch.path(), environment), shell,
                         size_argument(size_).value_or(Pty::Size{})};
    options.terminals.shell.directory = std::filesystem::current_path();
    return server::serve(options, script, [&] {
      if (!script) print(options.socket_path + "\n");
    });
  }

 private:
  std::string socket_;
  std::string mode_ = "programaOnly";
  std::string shell_;
  std::vector<std::string> size_;
  std::vector<std::string> script_;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<ServeCommand>(); }

}  // namespace ttywire::cli
