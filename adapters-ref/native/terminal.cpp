#include "native/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <string>

#include "os/fd.hpp"
#include "ttywire/vt/passthrough.hpp"

namespace ttywire::native {
namespace {

constexpr int caller_patience_ms = 250;
constexpr unsigned writer_patience_s = 30;

vt::Multiplexer multiplexer_from_environment() {
  if (!environment_variable("TMUX").empty()) return vt::Multiplexer::tmux;
  return environment_variable("STY").empty() ? vt::Multiplexer::none : vt::Multiplexer::screen;
}

/// Only a blocking write keeps other writers out of the middle of a sequence, and it cannot be given up without leaving
/// half of one behind. So a child makes it, and is left to finish if the terminal is not reading.
void write_without_stalling(const os::Fd& terminal, std::string_view bytes) {
  auto [done, alive] = os::make_pipe();
  const pid_t writer = ::fork();
  if (writer < 0) {
    os::write_all(terminal.get(), bytes);
    return;
  }
  if (writer == 0) {
    for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {  // A host waits for these to close.
      if (fd != terminal.get() && fd != alive.get()) ::close(fd);
    }
    std::signal(SIGTTOU, SIG_IGN);  // Or `stty tostop` would suspend a background job, and its host with it.
    ::alarm(writer_patience_s);
    os::write_all(terminal.get(), bytes);
    ::_exit(0);
  }
  alive.close();
  pollfd ended{done.get(), POLLIN, 0};
  if (::poll(&ended, 1, caller_patience_ms) > 0) ::waitpid(writer, nullptr, 0);
}

}  // namespace

std::string_view environment_variable(const char* name) noexcept {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

agent::Gate gate_from_environment() {
  return agent::gate({.protocol_version = environment_variable("WARP_CLI_AGENT_PROTOCOL_VERSION"),
                      .client_version = environment_variable("WARP_CLIENT_VERSION")});
}

std::string fit_to_terminal(const std::function<std::string(std::size_t max_bytes)>& encode) {
  for (std::size_t budget = max_sequence_bytes;;) {
    std::string sequence = encode(budget);
    const std::size_t wrapped = vt::wrap(sequence, multiplexer_from_environment()).size();
    if (wrapped <= max_sequence_bytes) return sequence;
    budget = sequence.size() * max_sequence_bytes / wrapped;
  }
}

bool send_to_terminal(std::string_view sequence) {
  const os::Fd terminal(::open("/dev/tty", O_WRONLY | O_NOCTTY | O_CLOEXEC));
  if (!terminal) return false;
  write_without_stalling(terminal, vt::wrap(sequence, multiplexer_from_environment()));
  return true;
}

}  // namespace ttywire::native
