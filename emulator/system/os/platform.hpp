#pragma once

#include <sys/types.h>

#include <string>

#include "system/os/fd.hpp"

/// Calls that POSIX lacks. Those that concern other processes are in process_table.hpp.
namespace ttywire::os {

[[nodiscard]] std::string executable_path();

/// Closes every descriptor from `first` up. Safe between fork and exec.
void close_from(int first) noexcept;

/// Makes orphaned descendants children of this process. Does nothing where the system cannot.
void adopt_orphans() noexcept;

/// Becomes readable once anyone has read the file. Not open where the system cannot tell.
[[nodiscard]] Fd watch_for_read(const std::string& path);

struct Peer {
  pid_t pid = 0;  ///< 0 where the system cannot tell.
  uid_t user = 0;
};

/// Who connected the other end of a Unix socket. Throws std::system_error.
[[nodiscard]] Peer peer_of(int socket);

/// Changes whenever a process of this network namespace tries to send a packet. Empty where the system does not tell.
[[nodiscard]] std::string network_counters();

}  // namespace ttywire::os
