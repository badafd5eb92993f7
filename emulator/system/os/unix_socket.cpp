#include "system/os/unix_socket.hpp"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>

#include <cerrno>
#include <system_error>

namespace ttywire::os {
namespace {

Fd new_socket(const std::string& path) {
  Fd socket(::socket(AF_UNIX, SOCK_STREAM, 0));
  if (!socket) throw_errno("cannot make a socket for " + path);
  ::fcntl(socket.get(), F_SETFD, FD_CLOEXEC);
  return socket;
}

/// `operation` is `bind` or `connect`.
bool attach(int (*operation)(int, const sockaddr*, socklen_t), const Fd& socket, const std::string& path) {
  sockaddr_un address{};
  address.sun_family = AF_UNIX;
  if (constexpr std::size_t most = sizeof address.sun_path - 1; path.size() > most) {
    throw std::system_error(ENAMETOOLONG, std::generic_category(),
                            "the socket's path " + path + " is over the limit of " + std::to_string(most) + " bytes");
  }
  path.copy(address.sun_path, path.size());
  return operation(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

}  // namespace

Fd connect_to(const std::string& path, std::chrono::milliseconds limit) {
  Fd socket = new_socket(path);
  const timeval timeout{limit.count() / 1000, static_cast<suseconds_t>(limit.count() % 1000 * 1000)};
  ::setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof timeout);
  if (!attach(::connect, socket, path)) throw_errno("cannot connect to " + path);
  return socket;
}

bool is_listening(const std::string& path) {
  const Fd socket = new_socket(path);
  set_nonblocking(socket.get());
  if (attach(::connect, socket, path) || errno == EAGAIN) return true;
  if (errno != ECONNREFUSED && errno != ENOENT) throw_errno("cannot tell whether a server listens on " + path);
  return false;
}

Fd listen_on(const std::string& path, unsigned permissions) {
  Fd socket = new_socket(path);
  set_nonblocking(socket.get());
  // Nobody can connect before `listen`, and by then the permissions are set.
  if (!attach(::bind, socket, path) || ::chmod(path.c_str(), static_cast<mode_t>(permissions)) != 0 ||
      ::listen(socket.get(), SOMAXCONN) != 0) {
    throw_errno("cannot listen on " + path);
  }
  return socket;
}

Fd accept_from(int listener) {
  Fd connection(::accept(listener, nullptr, nullptr));
  if (connection) {
    ::fcntl(connection.get(), F_SETFD, FD_CLOEXEC);
    set_nonblocking(connection.get());
  }
  return connection;
}

}  // namespace ttywire::os
