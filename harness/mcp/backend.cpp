#include "mcp/backend.hpp"

#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "mcp/targets.hpp"
#include "remote/connect.hpp"
#include "system/os/platform.hpp"
#include "system/os/process.hpp"
#include "system/os/unix_socket.hpp"

namespace ttywire::mcp {

SentRequest Backend::send(const api::Method& method, const api::Json& params) {
  if (socket_.empty()) choose_server();
  if (private_server_ && !os::is_listening(socket_)) {
    throw std::runtime_error("the private server has ended, and its terminals with it; restart `ttywire mcp`");
  }
  api::Client client = remote::connect(socket_, "", connect_limit);
  client.call("system.ping");  // A suspended server fails here, and not after the call's own, longer timeout.
  expect_same_server(client);
  const api::Json targeted = with_target(client, method, params, callers_surface_, private_server_.has_value());
  const api::AnswerLimit limit = remote::answer_limit(&method, targeted);
  client.set_answer_limit(limit);
  client.send(method.name, targeted);
  return {std::move(client), limit ? os::Deadline(os::Clock::now() + *limit) : std::nullopt};
}

void Backend::choose_server() {
  if (!options_.socket.empty()) {
    use(options_.socket);
  } else if (options_.is_private || !use_running_server()) {
    socket_ = private_server_.emplace().socket();
  }
  options_.log(fmt::format("using {} server at {}", private_server_ ? "a private" : "the", socket_));
}

void Backend::use(const std::string& socket) {
  api::Client client = remote::connect(socket, "", connect_limit);
  callers_surface_ = find_callers_surface(client);
  socket_ = socket;
}

/// Fails only once for each restart, since the model then knows of it.
void Backend::expect_same_server(const api::Client& client) {
  const pid_t previous = std::exchange(server_pid_, os::peer_of(client.fd()).pid);
  if (previous == 0 || previous == server_pid_) return;
  callers_surface_.clear();  // We were running before the new server had any terminal.
  throw api::Failure("server_restarted",
                     "The server has been restarted, so your terminals are gone, and their refs may now name other "
                     "terminals. Nothing was done. system_tree lists what exists");
}

bool Backend::use_running_server() {
  const std::string socket = remote::configured_socket();
  if (!os::is_listening(socket)) return false;
  try {
    use(socket);
    return true;
  } catch (const api::AccessDenied& denied) {
    options_.log(fmt::format("not using the server at {}: {}", socket, denied.what()));
    return false;
  }
}

}  // namespace ttywire::mcp
