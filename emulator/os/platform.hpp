#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "os/fd.hpp"

/// The calls that POSIX lacks. Nothing else in the project depends on Linux.
namespace ttywire::os {

[[nodiscard]] std::string executable_path();

/// Closes every descriptor from `first` up. Safe between fork and exec.
void close_from(int first) noexcept;

/// Makes orphaned descendants children of this process. Does nothing where the system cannot.
void adopt_orphans() noexcept;

/// The device of the terminal that belongs to the process which started this session. Empty if that process has none,
/// or the system cannot tell. It looks no further up, where the terminal could be another window's.
[[nodiscard]] std::string session_starter_terminal();

/// Becomes readable once anyone has read the file. Not open where the system cannot tell.
[[nodiscard]] Fd watch_for_read(const std::string& path);

/// Becomes readable once the process has ended. Not open if there is no such process, or the system cannot tell.
[[nodiscard]] Fd watch_for_exit(pid_t pid);

struct Peer {
  pid_t pid = 0;  ///< 0 where the system cannot tell.
  uid_t user = 0;
};

/// Who connected the other end of a Unix socket. Throws std::system_error.
[[nodiscard]] Peer peer_of(int socket);

/// 0 if there is no such process, or the system cannot tell.
[[nodiscard]] pid_t parent_of(pid_t pid);

struct ProcessEntry {
  pid_t pid = 0;
  std::string name;
};

/// The children of this process, zombies included. Empty where the system cannot tell.
[[nodiscard]] std::vector<ProcessEntry> children();

}  // namespace ttywire::os
