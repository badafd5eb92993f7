#include "cli/terminal_setup.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <optional>
#include <stdexcept>
#include <utility>

#include "suites/shell/launch.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/platform.hpp"
#include "terminals/terminals.hpp"

namespace ttywire::cli {
namespace {

/// The lines that read what the shell would have read by itself.
std::string user_start_up(ShellKind kind, const os::Environment& environment) {
  switch (kind) {
    case ShellKind::bash: return "if [[ -r ~/.bashrc ]]; then . ~/.bashrc; fi\n";
    case ShellKind::zsh: {
      const auto own = environment.find("ZDOTDIR");
      return (own == environment.end() ? "" : fmt::format("export ZDOTDIR={}\n", shell_quote(own->second))) +
             "if [[ -r ${ZDOTDIR:-~}/.zshenv ]]; then . ${ZDOTDIR:-~}/.zshenv; fi\n"
             "if [[ -r ${ZDOTDIR:-~}/.zshrc ]]; then . ${ZDOTDIR:-~}/.zshrc; fi\n";
    }
    case ShellKind::fish:
      return "for file in $__fish_config_dir/conf.d/*.fish $__fish_config_dir/config.fish\n"
             "  test -r $file; and source $file\nend\n";
    case ShellKind::pwsh: break;
  }
  return "if (Test-Path -LiteralPath $PROFILE) { . $PROFILE }\n";
}

}  // namespace

os::Environment client_environment(const std::string& socket_path, const os::Path& scratch) {
  const os::Path bin = absolute(scratch) / "bin";
  create_directory(bin);
  create_symlink(os::Path(os::executable_path()), bin / "ttywire");

  os::Environment environment = os::current_environment();
  std::string& path = environment["PATH"];
  path = fmt::format("{}:{}", bin.string(), path.empty() ? "/usr/bin:/bin" : path);
  environment["PROGRAMA_SOCKET_PATH"] = environment["PROGRAMA_SOCKET"] = socket_path;
  // These would name objects of a server that we run under.
  for (const char* name : {"PROGRAMA_WORKSPACE_ID", "PROGRAMA_TAB_ID", "PROGRAMA_SURFACE_ID", "PROGRAMA_PANEL_ID"}) {
    environment.erase(name);
  }
  return environment;
}

server::TerminalSettings terminal_settings(std::string shell, Pty::Size size, os::Environment environment,
                                           const os::Path& scratch) {
  // These describe the terminal that we run in, and would make programs write for that one.
  for (const char* name : {"TMUX", "TMUX_PANE", "STY", "COLUMNS", "LINES", "TERM_PROGRAM_VERSION"})
    environment.erase(name);
  for (const auto& [name, value] : terminals::warp().environment) environment[name] = value;
  environment["TERM_PROGRAM"] = "ttywire";
  environment["TERM"] = "xterm-256color";
  environment["COLORTERM"] = "truecolor";

  if (shell.empty()) shell = os::environment_variable("SHELL");
  if (shell.empty()) shell = os::find_program("bash", environment["PATH"]).value_or("sh");
  const std::optional<std::string> found = os::find_program(shell, environment["PATH"]);
  if (!found)
    throw std::runtime_error(fmt::format("cannot find the shell {}; name one with --shell", shell_quote(shell)));
  const std::string program = std::filesystem::absolute(*found);
  environment["SHELL"] = program;

  os::Command command{{program, "-i"}, environment};
  if (const std::optional<ShellKind> kind = known_shell(program)) {
    const std::string script = user_start_up(*kind, environment).append(shell_emitter(*kind));
    command = interactive_shell(program, script, scratch, std::move(environment));
  }
  command.directory = std::filesystem::current_path();
  return {std::move(command), program, size};
}

void add_tmux_shim(server::TerminalSettings& terminals, const std::string& socket_path, const os::Path& scratch) {
  if (contains(socket_path, ",")) {
    throw InputError("--tmux needs a socket whose path has no comma, since one ends the path in the variable TMUX");
  }
  const os::Path shim = scratch / "bin" / "tmux";
  os::replace_file(shim, fmt::format("#!/bin/sh\nexec {} tmux \"$@\"\n", shell_quote(os::executable_path())));
  permissions(shim, std::filesystem::perms::owner_all);
  terminals.shell.environment["TMUX"] = fmt::format("{},{},0", socket_path, ::getpid());
  terminals.sets_tmux_pane = true;
}

}  // namespace ttywire::cli
