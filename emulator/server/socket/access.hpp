#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "os/files.hpp"
#include "os/platform.hpp"

namespace ttywire::server {

enum class AccessMode : std::uint8_t { off, descendants, automation, password, allow_all };

/// As the protocol spells it: `descendants` is "programaOnly".
[[nodiscard]] std::string_view name(AccessMode mode) noexcept;
/// Takes the older spellings too, in any case.
[[nodiscard]] std::optional<AccessMode> access_mode_named(std::string_view word);

/// The lines, which are not JSON, that a peer gets before it is turned away.
inline constexpr std::string_view not_a_descendant =
    "ERROR: Access denied — only processes started inside Programa can connect";
inline constexpr std::string_view not_the_same_user =
    "ERROR: Access denied — only the user who started the server can connect";

/// One of those lines, or nothing if the peer may connect.
[[nodiscard]] std::string_view refusal(AccessMode mode, os::Peer peer);

/// PROGRAMA_SOCKET_PASSWORD, or else the first line of `file`. Empty if there is neither.
/// Throws std::runtime_error if other users can read the file.
[[nodiscard]] std::string configured_password(const os::Path& file);

/// Checks logins, and slows down guessing across connections.
class PasswordGate {
 public:
  using Time = std::chrono::steady_clock::time_point;

  /// In a row before a lockout, and on one connection before it is closed.
  static constexpr unsigned max_failures = 5;

  explicit PasswordGate(os::Path file) : file_(std::move(file)) {}

  /// Returns the proof that `admits` takes. Throws the Failure `auth_failed` or `auth_unconfigured`.
  [[nodiscard]] std::string log_in(std::string_view attempt, Time now);
  /// False once the password has changed.
  [[nodiscard]] bool admits(std::string_view proof) const;

 private:
  [[nodiscard]] std::string current_proof() const;

  os::Path file_;
  unsigned failures_ = 0;
  Time locked_until_;
};

}  // namespace ttywire::server
