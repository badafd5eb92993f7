#include "os/platform.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "os/fd.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#else
#include <mach-o/dyld.h>
#endif

namespace ttywire::os {

#ifdef __linux__

std::string executable_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

void close_from(int first) noexcept { ::closefrom(first); }

void adopt_orphans() noexcept { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }

// Scans /proc, since many kernels are built without /proc/PID/task/TID/children.
std::vector<ProcessEntry> children() {
  std::vector<ProcessEntry> found;
  const pid_t self = ::getpid();
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const auto pid = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    const Fd file(pid > 0 ? ::open((entry.path() / "stat").c_str(), O_RDONLY | O_CLOEXEC) : -1);
    std::string stat(256, '\0');  // "PID (NAME) S PARENT ...", where NAME may hold anything.
    if (!file || ::read(file.get(), stat.data(), stat.size() - 1) <= 0) continue;
    const std::size_t open = stat.find('(');
    const std::size_t close = stat.rfind(')');
    if (close != std::string::npos && std::strtol(&stat[close + 3], nullptr, 10) == self) {
      found.push_back({pid, stat.substr(open + 1, close - open - 1)});
    }
  }
  return found;
}

#else

std::string executable_path() {
  std::string path(4096, '\0');
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.c_str());
}

void close_from(int first) noexcept {
  for (int fd = first, end = ::getdtablesize(); fd < end; ++fd) ::close(fd);
}

void adopt_orphans() noexcept {}

std::vector<ProcessEntry> children() { return {}; }

#endif

}  // namespace ttywire::os
