#include <fmt/format.h>

#include <filesystem>
#include <system_error>

#include "api/default_path.hpp"
#include "api/params.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/stream_options.hpp"
#include "cli/terminal_setup.hpp"
#include "server/server.hpp"
#include "suites/shell/launch.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/kept_folder.hpp"
#include "system/os/signals.hpp"

namespace ttywire::cli {
namespace {

using server::AccessMode;

AccessMode mode_argument(std::string_view word, std::string_view origin) {
  const std::optional<AccessMode> mode = server::access_mode_named(word);
  if (mode) return *mode;
  throw InputError(
      fmt::format("{}: {} is not one of programaOnly, automation, password, allowAll, off", origin, shell_quote(word)));
}

/// The variables override the flag, and switching off beats any mode.
AccessMode effective_mode(const std::string& flag) {
  const AccessMode asked = flag.empty() ? AccessMode::descendants : mode_argument(flag, "--mode");
  AccessMode mode = asked;
  if (const std::string_view word = os::environment_variable("PROGRAMA_SOCKET_MODE"); !word.empty()) {
    mode = mode_argument(word, "PROGRAMA_SOCKET_MODE");
  }
  if (const std::string_view word = os::environment_variable("PROGRAMA_SOCKET_ENABLE"); !word.empty()) {
    const std::optional<bool> is_enabled = api::boolean_word(word);
    if (!is_enabled)
      throw InputError(fmt::format("PROGRAMA_SOCKET_ENABLE: {} is neither on nor off", shell_quote(word)));
    if (!*is_enabled) mode = AccessMode::off;
    if (*is_enabled && mode == AccessMode::off) mode = AccessMode::descendants;
  }
  if (mode != asked && !flag.empty()) {
    complain(fmt::format("the mode is {}, since PROGRAMA_SOCKET_MODE and PROGRAMA_SOCKET_ENABLE override --mode",
                         name(mode)));
  }
  return mode;
}

void announce_server(const server::Options& options) {
  if (options.mode == AccessMode::off) {
    complain("running with no socket, since the mode is off");
    return;
  }
  print(printable(options.socket_path) + "\n");
  hint(options.mode == AccessMode::descendants
           ? "listening, but only to processes in its own terminals; with --mode automation, `ttywire ctl` works "
             "anywhere"
           : "listening; try `ttywire ctl tree` in another terminal, and press Ctrl-C here to stop");
}

class ServeCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.text("--socket", "PATH", socket_,
                   "Where to listen (default: $XDG_RUNTIME_DIR/ttywire/control.sock; with COMMAND, a new socket)");
    arguments.text("--mode", "MODE", mode_,
                   "Who may connect: programaOnly (the default: processes that it started), automation (all your "
                   "processes), password, allowAll or off");
    arguments.text("--shell", "SHELL", shell_, "The shell that each terminal runs (default: $SHELL)");
    arguments.list("--size", "COLUMNSxROWS", size_, "The size of a terminal that is not split (default: 120x40)");
    arguments.count("--scrollback", "ROWS", scrollback_, 1'000'000,
                    "How many rows of scrollback each terminal keeps (default: 10000)");
    arguments.text("--log-dir", "DIR", log_folder_, "Save each terminal's whole output as DIR/SURFACE_ID.cast");
    arguments.flag("--checksums", checksums_,
                   "Answer screen checksum queries (DECRQCRA), which let a program read its screen");
    arguments.flag("--tmux", tmux_, "Put `ttywire tmux` on each terminal's PATH as `tmux`, for Claude Code's teams");
    arguments.command(script_, "Run this command against the server, then stop and exit with its status");
  }

  int run() override {
    os::block_interrupts();  // Except while the server handles them: one would leave the scratch folder behind.
    os::KeptFolder scratch;
    server::Options options{.mode = effective_mode(mode_), .home = os::home_folder()};
    if (socket_.empty())
      socket_ = script_.empty() ? api::default_socket_path(true) : (scratch.path() / "socket").string();
    options.socket_path = std::filesystem::absolute(socket_);
    const os::Environment environment = client_environment(options.socket_path, scratch.path());
    options.terminals =
        terminal_settings(shell_, size_argument(size_).value_or(Pty::Size{}), environment, scratch.path());
    options.terminals.checksums = checksums_;
    if (tmux_) add_tmux_shim(options.terminals, options.socket_path, scratch.path());
    scratch.remember();
    options.terminals.prepare = [&scratch] { scratch.restore(); };
    options.terminals.has_emitter = known_shell(options.terminals.command_shell).has_value();
    if (scrollback_ > 0) options.terminals.scrollback_rows = scrollback_;
    if (!log_folder_.empty()) {
      std::error_code error;
      std::filesystem::create_directories(log_folder_, error);
      if (error) throw std::system_error(error, "--log-dir: cannot make " + log_folder_);
      options.terminals.log_folder = std::filesystem::absolute(log_folder_);
    }

    const os::Path password_file = api::password_file(options.home);
    if (options.mode == AccessMode::password && api::configured_password(password_file).empty()) {
      complain(fmt::format("nobody can log in yet: write a password to {} with mode 600", password_file.string()));
    }
    if (script_.empty()) return server::serve(options, std::nullopt, [&] { announce_server(options); });
    return server::serve(options, os::Command{script_, environment}, [] {});
  }

 private:
  std::string socket_;
  std::string mode_;
  std::string shell_;
  std::vector<std::string> size_;
  unsigned scrollback_ = 0;
  std::string log_folder_;
  bool checksums_ = false;
  bool tmux_ = false;
  std::vector<std::string> script_;
};

}  // namespace

std::unique_ptr<Command> serve_command() { return std::make_unique<ServeCommand>(); }

}  // namespace ttywire::cli
