#include "system/os/process_table.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <utility>

#ifdef __linux__
#include <linux/inet_diag.h>
#include <linux/netlink.h>
#include <linux/sock_diag.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#else
#include <libproc.h>
#endif

namespace ttywire::os {

std::vector<ProcessEntry> children() {
  std::vector<ProcessEntry> found = all_processes();
  std::erase_if(found, [self = ::getpid()](const ProcessEntry& entry) { return entry.parent != self; });
  return found;
}

#ifdef __linux__

namespace {

std::string proc_path(pid_t pid, const char* name) { return "/proc/" + std::to_string(pid) + '/' + name; }

/// A process may go at any time, so a failure only ends the text.
std::string proc_text(const std::string& path) {
  const Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  std::string text;
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; file && (count = ::read(file.get(), buffer.data(), buffer.size())) > 0;) {
    text.append(buffer.data(), static_cast<std::size_t>(count));
  }
  return text;
}

std::vector<std::filesystem::path> proc_listing(const std::string& path) {
  std::vector<std::filesystem::path> paths;
  std::error_code failed;
  for (std::filesystem::directory_iterator at(path, failed), end; at != end; at.increment(failed)) {
    paths.push_back(at->path());
  }
  return paths;
}

/// Empty pieces are left out.
std::vector<std::string_view> proc_fields(std::string_view text, char separator) {
  std::vector<std::string_view> fields;
  for (std::size_t begin = 0; (begin = text.find_first_not_of(separator, begin)) != std::string_view::npos;) {
    begin += fields.emplace_back(text.substr(begin, text.find(separator, begin) - begin)).size();
  }
  return fields;
}

template <class Number>
Number leading_number(std::string_view text) {
  return static_cast<Number>(std::strtoull(std::string(text).c_str(), nullptr, 10));
}

bool add_listening_sockets(std::uint8_t family, ListeningSockets& sockets) {
  struct Request {
    nlmsghdr header;
    inet_diag_req_v2 filter;
  };
  const Request request{
      {.nlmsg_len = sizeof(Request), .nlmsg_type = SOCK_DIAG_BY_FAMILY, .nlmsg_flags = NLM_F_REQUEST | NLM_F_DUMP},
      {.sdiag_family = family, .sdiag_protocol = IPPROTO_TCP, .idiag_states = 1U << TCP_LISTEN}};
  // The kernel answers within each call, so there is never anything to wait for.
  const Fd kernel(::socket(AF_NETLINK, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, NETLINK_SOCK_DIAG));
  if (!kernel || ::send(kernel.get(), &request, sizeof request, 0) < 0) return false;
  std::array<char, 32768> buffer{};
  for (ssize_t size = 0; (size = ::recv(kernel.get(), buffer.data(), buffer.size(), 0)) > 0;) {
    nlmsghdr header{};
    for (const char* at = buffer.data(); at < buffer.data() + size; at += NLMSG_ALIGN(header.nlmsg_len)) {
      std::memcpy(&header, at, sizeof header);
      if (header.nlmsg_type != SOCK_DIAG_BY_FAMILY) {
        int error = 0;  // Both NLMSG_DONE and NLMSG_ERROR begin with one.
        std::memcpy(&error, at + sizeof header, sizeof error);
        return error == 0;
      }
      inet_diag_msg found{};
      std::memcpy(&found, at + sizeof header, sizeof found);
      sockets[found.idiag_inode] = ntohs(found.id.idiag_sport);
    }
  }
  return false;
}

}  // namespace

ProcessEntry process_entry(pid_t pid) {
  const std::string stat = proc_text(proc_path(pid, "stat"));  // "PID (NAME) STATE ...", where NAME may hold anything.
  const std::size_t open = stat.find('(');
  const std::size_t close = stat.rfind(')');
  const std::vector<std::string_view> fields = proc_fields(std::string_view(stat).substr(close + 1), ' ');
  if (close == std::string::npos || fields.size() < 20) return {};
  return {.pid = pid,
          .name = stat.substr(open + 1, close - open - 1),
          .parent = leading_number<pid_t>(fields[1]),
          .session = leading_number<pid_t>(fields[3]),
          .terminal = leading_number<unsigned>(fields[4]),
          .start_time = leading_number<std::uint64_t>(fields[19])};
}

// Many kernels are built without /proc/PID/task/TID/children, so there is no shorter way to descendants.
std::vector<ProcessEntry> all_processes() {
  std::vector<ProcessEntry> found;
  for (const std::filesystem::path& path : proc_listing("/proc")) {
    const auto pid = leading_number<pid_t>(path.filename().native());
    if (pid == 0) continue;
    if (ProcessEntry entry = process_entry(pid); entry.pid != 0) found.push_back(std::move(entry));
  }
  return found;
}

std::string session_starter_terminal(unsigned sessions) {
  constexpr unsigned pty_major = 136;
  ProcessEntry starter = process_entry(parent_of(::getsid(0)));
  for (; sessions > 1 && starter.terminal == 0; --sessions) starter = process_entry(parent_of(starter.session));
  const dev_t device = starter.terminal;
  return major(device) == pty_major ? "/dev/pts/" + std::to_string(minor(device)) : "";
}

std::vector<std::string> process_arguments(pid_t pid) {
  const std::string line = proc_text(proc_path(pid, "cmdline"));
  const std::vector<std::string_view> words = proc_fields(line, '\0');
  return {words.begin(), words.end()};
}

std::string initial_variable(pid_t pid, std::string_view name) {
  const std::string environment = proc_text(proc_path(pid, "environ"));
  const std::string prefix = std::string(name) + '=';
  for (const std::string_view entry : proc_fields(environment, '\0')) {
    if (entry.starts_with(prefix)) return std::string(entry.substr(prefix.size()));
  }
  return {};
}

// /proc/net/tcp has the same, but each reading walks the table of connections, which takes milliseconds even if empty.
std::optional<ListeningSockets> listening_sockets() {
  ListeningSockets sockets;
  if (!add_listening_sockets(AF_INET, sockets)) return std::nullopt;
  add_listening_sockets(AF_INET6, sockets);  // A kernel may lack it.
  return sockets;
}

std::vector<SocketId> sockets_of(pid_t pid) {
  constexpr std::string_view prefix = "socket:[";
  std::vector<SocketId> sockets;
  for (const std::filesystem::path& link : proc_listing(proc_path(pid, "fd"))) {
    std::error_code closed;
    const std::string target = std::filesystem::read_symlink(link, closed);
    if (target.starts_with(prefix)) sockets.push_back(leading_number<SocketId>(target.substr(prefix.size())));
  }
  return sockets;
}

Fd watch_for_exit(pid_t pid) { return Fd(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0))); }

bool send_signal(const ProcessEntry& process, int signal) {
  // A pidfd stays with its process, so if the start time is right after it was opened, it has the right one.
  const Fd pidfd = watch_for_exit(process.pid);
  const ProcessEntry now = process_entry(process.pid);
  if (now.pid == 0 || now.start_time != process.start_time) return false;
  const long result =
      pidfd ? ::syscall(SYS_pidfd_send_signal, pidfd.get(), signal, nullptr, 0) : ::kill(process.pid, signal);
  if (result != 0 && errno != ESRCH) throw_errno("cannot signal process " + std::to_string(process.pid));
  return result == 0;
}

#else

ProcessEntry process_entry(pid_t pid) {
  proc_bsdshortinfo info{};
  if (::proc_pidinfo(pid, PROC_PIDT_SHORTBSDINFO, 0, &info, sizeof info) <= 0) return {};
  return {.pid = pid, .parent = static_cast<pid_t>(info.pbsi_ppid)};
}

std::vector<ProcessEntry> all_processes() { return {}; }
std::string session_starter_terminal(unsigned /*sessions*/) { return {}; }
std::vector<std::string> process_arguments(pid_t /*pid*/) { return {}; }
std::string initial_variable(pid_t /*pid*/, std::string_view /*name*/) { return {}; }
std::optional<ListeningSockets> listening_sockets() { return std::nullopt; }
std::vector<SocketId> sockets_of(pid_t /*pid*/) { return {}; }
Fd watch_for_exit(pid_t /*pid*/) { return {}; }
bool send_signal(const ProcessEntry& /*process*/, int /*signal*/) { return false; }

#endif

}  // namespace ttywire::os
