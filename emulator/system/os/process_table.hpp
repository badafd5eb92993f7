#pragma once

#include <sys/types.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "system/os/fd.hpp"

/// Other processes, of which POSIX tells nothing. Each answer is 0 or empty where the system cannot tell, or will not.
namespace ttywire::os {

struct ProcessEntry {
  pid_t pid = 0;
  std::string name;
  pid_t parent = 0;
  pid_t session = 0;
  dev_t terminal = 0;
  std::uint64_t start_time = 0;  ///< Tells it from a later process with the same pid.
};

[[nodiscard]] ProcessEntry process_entry(pid_t pid);
/// Zombies included, here and in `children`.
[[nodiscard]] std::vector<ProcessEntry> all_processes();
/// Of this process.
[[nodiscard]] std::vector<ProcessEntry> children();
[[nodiscard]] inline pid_t parent_of(pid_t pid) { return process_entry(pid).parent; }

/// The device of the terminal that belongs to the process which started this session. It looks no further up, where the
/// terminal could be another window's.
/// With more `sessions`, a starter that has no terminal is followed to the starter of its own session.
[[nodiscard]] std::string session_starter_terminal(unsigned sessions = 1);

/// The process's command line, with its program first. Empty arguments are left out.
[[nodiscard]] std::vector<std::string> process_arguments(pid_t pid);
/// From the environment with which the process began.
[[nodiscard]] std::string initial_variable(pid_t pid, std::string_view name);

using SocketId = std::uint64_t;
using ListeningSockets = std::map<SocketId, std::uint16_t>;
/// The port of each TCP socket that listens in this network namespace. Absent where the system cannot tell.
[[nodiscard]] std::optional<ListeningSockets> listening_sockets();
[[nodiscard]] std::vector<SocketId> sockets_of(pid_t pid);

/// Becomes readable once the process has ended. Not open if there is no such process.
[[nodiscard]] Fd watch_for_exit(pid_t pid);

/// Never reaches a later process that has got the same pid. Returns false if the process is gone, and throws
/// std::system_error if it may not be signalled.
bool send_signal(const ProcessEntry& process, int signal);

}  // namespace ttywire::os
