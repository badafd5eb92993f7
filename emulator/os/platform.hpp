#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

/// The calls that POSIX lacks. Nothing else in the project depends on Linux.
namespace ttywire::os {

[[nodiscard]] std::string executable_path();

/// Closes every descriptor from `first` up. Safe between fork and exec.
void close_from(int first) noexcept;

/// Makes orphaned descendants children of this process. Does nothing where the system cannot.
void adopt_orphans() noexcept;

struct ProcessEntry {
  pid_t pid = 0;
  std::string name;
};

/// The children of this process, zombies included. Empty where the system cannot tell.
[[nodiscard]] std::vector<ProcessEntry> children();

}  // namespace ttywire::os
