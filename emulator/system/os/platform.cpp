#include "system/os/platform.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <filesystem>

#ifdef __linux__
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#else
#include <mach-o/dyld.h>
#include <sys/un.h>
#endif

namespace ttywire::os {

void close_from(int first) noexcept {
#ifdef __GLIBC__
  ::closefrom(first);
#else
#ifdef SYS_close_range
  if (::syscall(SYS_close_range, first, ~0U, 0) == 0) return;  // Linux has it from 5.9 on.
#endif
  for (int fd = first, end = ::getdtablesize(); fd < end; ++fd) ::close(fd);
#endif
}

#ifdef __linux__

std::string executable_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

void adopt_orphans() noexcept { ::prctl(PR_SET_CHILD_SUBREAPER, 1); }

Peer peer_of(int socket) {
  ucred credentials{};
  socklen_t size = sizeof credentials;
  if (::getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &credentials, &size) != 0) throw_errno("cannot identify a client");
  return {credentials.pid, credentials.uid};
}

Fd watch_for_read(const std::string& path) {
  Fd watcher(::inotify_init1(IN_CLOEXEC));
  return watcher && ::inotify_add_watch(watcher.get(), path.c_str(), IN_ACCESS) >= 0 ? std::move(watcher) : Fd();
}

#else

std::string executable_path() {
  std::string path(4096, '\0');
  auto size = static_cast<std::uint32_t>(path.size());
  _NSGetExecutablePath(path.data(), &size);
  return std::filesystem::canonical(path.c_str());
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

Fd watch_for_read(const std::string& /*path*/) { return {}; }

#endif

std::string network_counters() {
  std::string counters;
  for (const char* path : {"/proc/net/snmp", "/proc/net/snmp6"}) {
    const Fd file(::open(path, O_RDONLY | O_CLOEXEC));
    while (file && read_more(file.get(), counters)) {
    }
  }
  return counters;
}

}  // namespace ttywire::os
