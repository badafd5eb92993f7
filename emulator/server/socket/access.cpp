#include "server/socket/access.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "os/process.hpp"
#include "os/process_table.hpp"
#include "server/model/failure.hpp"
#include "server/model/values.hpp"
#include "support/ascii.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace ttywire::server {
namespace {

/// The first of each mode is its name.
constexpr auto mode_spellings = std::to_array<std::pair<std::string_view, AccessMode>>({
    {"off", AccessMode::off},
    {"programaOnly", AccessMode::descendants},
    {"cmuxOnly", AccessMode::descendants},
    {"automation", AccessMode::automation},
    {"notifications", AccessMode::automation},
    {"password", AccessMode::password},
    {"allowAll", AccessMode::allow_all},
    {"openAccess", AccessMode::allow_all},
    {"fullOpenAccess", AccessMode::allow_all},
    {"full", AccessMode::allow_all},
});

constexpr std::size_t max_password_file_bytes = 4096;
constexpr std::chrono::seconds longest_lockout{60};

bool descends_from_us(pid_t pid) {
  const pid_t self = ::getpid();
  while (pid > 0 && pid != self) pid = os::parent_of(pid);
  return pid == self;
}

}  // namespace

std::string_view name(AccessMode mode) noexcept {
  return std::ranges::find(mode_spellings, mode, &std::pair<std::string_view, AccessMode>::second)->first;
}

std::optional<AccessMode> access_mode_named(std::string_view word) {
  for (const auto& [spelling, mode] : mode_spellings) {
    if (lower_case(spelling) == lower_case(utf8::trim(word))) return mode;
  }
  return std::nullopt;
}

std::string_view refusal(AccessMode mode, os::Peer peer) {
  if (mode == AccessMode::allow_all) return {};
  if (mode == AccessMode::descendants) return descends_from_us(peer.pid) ? "" : not_a_descendant;
  return peer.user == ::geteuid() ? "" : not_the_same_user;
}

std::string configured_password(const os::Path& file) {
  if (const std::string_view given = os::environment_variable("PROGRAMA_SOCKET_PASSWORD"); !given.empty()) {
    return std::string(given);
  }
  using std::filesystem::perms;
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(file, ignored);
  if (!is_regular_file(status)) return {};
  if ((status.permissions() & (perms::group_all | perms::others_all)) != perms::none) {
    throw std::runtime_error(
        fmt::format("other users can reach the password; run: chmod 600 {}", shell_quote(file.string())));
  }
  const std::string text(utf8::without_bom(os::read_file(file, max_password_file_bytes)));
  return text.substr(0, text.find_first_of("\r\n"));
}

/// Digests are compared, so the time that it takes says nothing about the password.
std::string PasswordGate::current_proof() const {
  try {
    const std::string password = configured_password(file_);
    if (!password.empty()) return sha256(password);
  } catch (const std::runtime_error& error) {
    throw Failure("auth_unconfigured", error.what());
  }
  throw Failure("auth_unconfigured",
                "The server has no password: set PROGRAMA_SOCKET_PASSWORD for it, or write one to " + file_.string());
}

std::string PasswordGate::log_in(std::string_view attempt, Time now) {
  std::string proof = current_proof();
  if (now < locked_until_) {
    const auto left = std::chrono::ceil<std::chrono::seconds>(locked_until_ - now);
    throw Failure("auth_failed", fmt::format("Too many failed logins; try again in {} s", left.count()));
  }
  if (sha256(attempt) == proof) {
    failures_ = 0;
    return proof;
  }
  if (++failures_ >= max_failures) {
    locked_until_ = now + std::min(std::chrono::seconds(1U << std::min(failures_ - max_failures, 6U)), longest_lockout);
  }
  throw Failure("auth_failed", "Wrong password");
}

bool PasswordGate::admits(std::string_view proof) const {
  try {
    return !proof.empty() && proof == current_proof();
  } catch (const Failure&) {
    return false;  // The next login says why.
  }
}

}  // namespace ttywire::server
