#include "transport/window.hpp"

#include <csignal>
#include <stdexcept>

#include "program.hpp"
#include "system/os/wait.hpp"
#include "terminals/terminals.hpp"

namespace ttywire::test {
namespace {

constexpr std::chrono::seconds window_hang_limit{60};

os::Command window_command(const Words& argv, const std::string& directory) {
  os::Command command{argv, environment_of({.environment = terminals::warp().environment}), directory};
  command.environment.insert({{"TERM", "xterm-256color"}, {"HOME", directory}, {"SHELL", "/bin/sh"}});
  return command;
}

}  // namespace

Window::Window(const Words& argv, const std::string& directory) : pty_(window_command(argv, directory), {}) {
  os::wake_on({SIGCHLD});
}

void Window::wait_until(const std::function<bool()>& condition) {
  const auto deadline = os::Clock::now() + window_hang_limit;
  const auto feed = [this](std::string_view bytes) {
    terminal.feed(bytes);
    os::write_all(pty_.fd(), terminal.take_input());
  };
  os::Channel output(feed, pty_.fd());
  output.read();
  os::wait({.channels = {&output},
            .until = condition,
            .child = [this] { return pty_.exit_status(); },
            .deadline = deadline});
  if (!condition()) throw std::runtime_error("waited in vain:\n" + join(terminal.screen(), "\n"));
}

void Window::wait_for_text(std::string_view text) {
  wait_until([&] { return contains(join(terminal.screen(), "\n"), text); });
}

int Window::wait_for_exit() {
  wait_until([&] { return pty_.exit_status().has_value(); });
  wait_until([] { return true; });  // It may have written more since the last read.
  return pty_.exit_status()->code;
}

void Window::press_enter() { os::write_all(pty_.fd(), "\r"); }

void Window::on_agent_event(const cli_agent::Event& event, std::string_view /*body*/, ByteRange /*where*/) {
  events.push_back(event);
}

void Window::on_diagnostic(const Diagnostic& diagnostic, ByteRange /*where*/) {
  broken_rules.push_back(diagnostic.rule->id);
}

}  // namespace ttywire::test
