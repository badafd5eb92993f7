#include "native/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "system/os/fd.hpp"
#include "system/os/platform.hpp"
#include "system/os/process.hpp"
#include "system/os/process_table.hpp"
#include "ttywire/vt/passthrough.hpp"

namespace ttywire::native {
namespace {

constexpr int caller_timeout_ms = 250;
constexpr unsigned writer_timeout_s = 30;

/// SIGALRM may have been inherited ignored or blocked.
void die_after(unsigned seconds) noexcept {
  std::signal(SIGALRM, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::alarm(seconds);
}

/// Only a blocking write keeps other writers out of the middle of a sequence, and it cannot be given up without leaving
/// half of one behind. So a child makes it, and is left to finish if the terminal is not reading. Later events
/// queue behind it at the terminal's write lock.
void write_without_stalling(const os::Fd& terminal, std::string_view bytes) {
  auto [done, alive] = os::make_pipe();
  const pid_t writer = ::fork();
  if (writer < 0) {
    os::write_all(terminal.get(), bytes);
    return;
  }
  if (writer == 0) {
    // A host waits for its pipes to close, so the child closes all descriptors but these two.
    ::dup2(terminal.get(), 0);
    ::dup2(alive.get(), 1);
    os::close_from(2);
    std::signal(SIGTTOU, SIG_IGN);  // Or `stty tostop` would suspend a background job, and its host with it.
    die_after(writer_timeout_s);
    os::write_all(0, bytes);
    ::_exit(0);
  }
  alive.close();
  pollfd ended{done.get(), POLLIN, 0};
  if (::poll(&ended, 1, caller_timeout_ms) > 0) ::waitpid(writer, nullptr, 0);
}

bool send_to_device(const char* path, std::string_view sequence, bool bell) {
  const os::Fd terminal(::open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC));
  if (!terminal) return false;
  write_without_stalling(terminal, vt::wrap(sequence, multiplexer_from_environment()) + (bell ? "\a" : ""));
  return true;
}

}  // namespace

vt::Multiplexer multiplexer_from_environment() {
  if (!os::environment_variable("TMUX").empty()) return vt::Multiplexer::tmux;
  return os::environment_variable("STY").empty() ? vt::Multiplexer::none : vt::Multiplexer::screen;
}

agent::Gate gate_from_environment() {
  return agent::gate({.protocol_version = os::environment_variable("WARP_CLI_AGENT_PROTOCOL_VERSION"),
                      .client_version = os::environment_variable("WARP_CLIENT_VERSION")});
}

std::string fit_to_terminal(const std::function<std::string(std::size_t max_bytes)>& encode) {
  for (std::size_t budget = max_sequence_bytes;;) {
    std::string sequence = encode(budget);
    const std::size_t wrapped = vt::wrap(sequence, multiplexer_from_environment()).size();
    if (wrapped <= max_sequence_bytes) return sequence;
    budget = sequence.size() * max_sequence_bytes / wrapped;
  }
}

bool send_to_terminal(std::string_view sequence, bool bell) { return send_to_device("/dev/tty", sequence, bell); }

bool send_to_host_terminal(std::string_view sequence, bool bell, bool via_helper) {
  return send_to_device(os::session_starter_terminal(via_helper ? 2 : 1).c_str(), sequence, bell);
}

}  // namespace ttywire::native
