#pragma once

#include <sys/types.h>

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/client.hpp"
#include "api/contract.hpp"
#include "mcp/private_server.hpp"

namespace ttywire::mcp {

/// The longest wait for each step before a request is sent. Nothing else is served meanwhile.
inline constexpr std::chrono::milliseconds connect_limit{5000};

struct BackendOptions {
  std::string socket;  ///< If it is given, no other server is used.
  bool is_private = false;
  std::function<void(std::string_view)> log;
};

/// A request that awaits its response. Destroying it ends any wait that it began.
struct SentRequest {
  api::Client client;
  os::Deadline deadline;
};

/// The terminal server behind the tools. Its socket is chosen at the first call and then kept, because on another
/// server the refs that a model has learnt would name other terminals.
class Backend {
 public:
  explicit Backend(BackendOptions options) : options_(std::move(options)) {}

  /// Sends on a new connection, since the server answers each connection's requests one at a time.
  /// Throws api::Failure for a refused call, and std::runtime_error if the server cannot be reached.
  [[nodiscard]] SentRequest send(const api::Method& method, const api::Json& params);

 private:
  void choose_server();
  void use(const std::string& socket);
  void expect_same_server(const api::Client& client);
  [[nodiscard]] bool use_running_server();

  BackendOptions options_;
  std::optional<PrivateServer> private_server_;
  std::string socket_;
  pid_t server_pid_ = 0;  ///< 0 before the first call, and where the system does not tell.
  std::string callers_surface_;
};

}  // namespace ttywire::mcp
