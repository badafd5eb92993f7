#include "os/platform.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <filesystem>

#ifdef __linux__
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#else
#include <libproc.h>
#include <mach-o/dyld.h>
#include <sys/un.h>
#endif

namespace ttywire::os {

#ifdef __linux__

namespace {

struct ProcessStatus {
  std::string name;
  pid_t parent = 0;
  unsigned terminal = 0;
};

/// All empty if there is no such process.
ProcessStatus status_of(pid_t pid) {
  const Fd file(pid > 0 ? ::open(("/proc/" + std::to_string(pid) + "/stat").c_str(), O_RDONLY | O_CLOEXEC) : -1);
  std::string stat(256, '\0');  // "PID (NAME) S PARENT GROUP SESSION TERMINAL ...", where NAME may hold anything.
  if (!file || ::read(file.get(), stat.data(), stat.size() - 1) <= 0) return {};
  const std::size_t open = stat.find('(');
  const std::size_t close = stat.rfind(')');
  if (close == std::string::npos) return {};
  std::array<long, 4> numbers{};
  for (char* rest = &stat[close + 3]; long& number : numbers) number = std::strtol(rest, &rest, 10);
  return {stat.substr(open + 1, close - open - 1), static_cast<pid_t>(numbers[0]), static_cast<unsigned>(numbers[3])};
}

}  // namespace

std::string executable_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

void close_from(int first) noexcept { ::closefrom(first); }

void adopt_orphans() noexcept { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }

Peer peer_of(int socket) {
  ucred credentials{};
  socklen_t size = sizeof credentials;
  if (::getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &credentials, &size) != 0) throw_errno("cannot identify a client");
  return {credentials.pid, credentials.uid};
}

pid_t parent_of(pid_t pid) { return status_of(pid).parent; }

// Scans /proc, since many kernels are built without /proc/PID/task/TID/children.
std::vector<ProcessEntry> children() {
  std::vector<ProcessEntry> found;
  const pid_t self = ::getpid();
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
    const auto pid = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (ProcessStatus status = status_of(pid); status.parent == self) found.push_back({pid, std::move(status.name)});
  }
  return found;
}

Fd watch_for_read(const std::string& path) {
  Fd watcher(::inotify_init1(IN_CLOEXEC));
  return watcher && ::inotify_add_watch(watcher.get(), path.c_str(), IN_ACCESS) >= 0 ? std::move(watcher) : Fd();
}

Fd watch_for_exit(pid_t pid) { return Fd(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0))); }

std::string session_starter_terminal() {
  constexpr unsigned pty_major = 136;
  const auto device = static_cast<dev_t>(status_of(status_of(::getsid(0)).parent).terminal);
  return major(device) == pty_major ? "/dev/pts/" + std::to_string(minor(device)) : "";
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

Peer peer_of(int socket) {
  Peer peer;
  gid_t group = 0;
  if (::getpeereid(socket, &peer.user, &group) != 0) throw_errno("cannot identify a client");
  socklen_t size = sizeof peer.pid;
  ::getsockopt(socket, SOL_LOCAL, LOCAL_PEERPID, &peer.pid, &size);
  return peer;
}

pid_t parent_of(pid_t pid) {
  proc_bsdshortinfo info{};
  return ::proc_pidinfo(pid, PROC_PIDT_SHORTBSDINFO, 0, &info, sizeof info) > 0 ? static_cast<pid_t>(info.pbsi_ppid)
                                                                                : 0;
}

std::vector<ProcessEntry> children() { return {}; }

Fd watch_for_read(const std::string& /*path*/) { return {}; }

Fd watch_for_exit(pid_t /*pid*/) { return {}; }

std::string session_starter_terminal() { return {}; }

#endif

}  // namespace ttywire::os
