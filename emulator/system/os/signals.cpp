#include "system/os/signals.hpp"

#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <string>

#include "system/os/fd.hpp"

namespace ttywire::os {
namespace {

/// Turns signals into something that poll can wait for. Never closed: a handler may run at any time.
struct SignalPipe {
  int reader = -1;
  int writer = -1;

  void open() {
    if (reader >= 0) return;
    auto ends = make_pipe();
    set_nonblocking(ends.first.get());
    set_nonblocking(ends.second.get());
    reader = ends.first.release();
    writer = ends.second.release();
  }

  void notify() const noexcept {
    const int saved = errno;
    std::string_view byte = "!";
    write_some(writer, byte);
    errno = saved;
  }
};

SignalPipe interrupt_pipe;  // Never drained, so that it stays readable for every thread.
SignalPipe wake_pipe;
std::atomic<int> interrupt_signal = 0;

void install_handler(int number, void (*handler)(int)) {
  struct sigaction action{};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  ::sigaction(number, &action, nullptr);
}

/// Returns the mask as it was.
sigset_t change_interrupt_mask(int how) {
  sigset_t interrupts;
  sigemptyset(&interrupts);
  for (const int number : interrupting_signals()) sigaddset(&interrupts, number);
  sigset_t previous;
  ::pthread_sigmask(how, &interrupts, &previous);
  return previous;
}

}  // namespace

std::vector<int> interrupting_signals() {
  struct sigaction hang_up{};
  ::sigaction(SIGHUP, nullptr, &hang_up);
  if (hang_up.sa_handler == SIG_IGN) return {SIGINT, SIGTERM};
  return {SIGINT, SIGTERM, SIGHUP};
}

void block_interrupts() { change_interrupt_mask(SIG_BLOCK); }

UnblockedInterrupts::UnblockedInterrupts() : previous_(change_interrupt_mask(SIG_UNBLOCK)) {}
UnblockedInterrupts::~UnblockedInterrupts() { ::pthread_sigmask(SIG_SETMASK, &previous_, nullptr); }

void catch_interrupts() {
  interrupt_pipe.open();
  for (const int number : interrupting_signals()) {
    install_handler(number, [](int caught) {
      interrupt_signal = caught;
      interrupt_pipe.notify();
    });
  }
}

void wake_on(std::initializer_list<int> signals) {
  wake_pipe.open();
  for (const int number : signals) install_handler(number, [](int) { wake_pipe.notify(); });
}

void poll_once(std::vector<pollfd>& descriptors, Deadline deadline, bool is_interruptible) {
  int timeout = -1;
  if (deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(*deadline - Clock::now()).count();
    timeout = static_cast<int>(std::clamp<decltype(timeout + left)>(left, 0, 3'600'000));
  }
  descriptors.push_back({is_interruptible ? interrupt_pipe.reader : -1, POLLIN, 0});
  descriptors.push_back({wake_pipe.reader, POLLIN, 0});
  if (::poll(descriptors.data(), static_cast<nfds_t>(descriptors.size()), timeout) < 0) {
    if (errno != EINTR) throw_errno("cannot poll");
    for (pollfd& entry : descriptors) entry.revents = 0;
  }
  if (std::string ignored; descriptors.back().revents != 0) read_some(wake_pipe.reader, ignored);
  descriptors.resize(descriptors.size() - 2);
  if (is_interruptible && interrupt_signal != 0) throw Interrupted{interrupt_signal};
}

}  // namespace ttywire::os
