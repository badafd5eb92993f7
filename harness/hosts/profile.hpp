#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ttywire {

enum class HostKind : std::uint8_t { claude, gemini, codex, opencode };

/// What holds for every version of a host. The fields from `manifest` on are for hosts whose hooks are processes.
struct Host {
  HostKind kind;
  std::string_view slug;  ///< In `--host` and in the `agent` field.
  std::string_view product;

  std::string_view manifest;
  std::string_view root_placeholder;
  bool pastes_root = false;  ///< Into the command's text. Otherwise the shell expands it.
  std::string_view shell;
  bool uses_sockets = false;  ///< For stdio, where `cat /dev/stdin` fails. Otherwise pipes.
  bool ends_input_with_newline = false;
  bool merges_equal_commands = false;
  std::chrono::milliseconds timeout_unit{1000};
  std::span<const std::string_view> events;
};

/// A host over a range of versions that treat hooks alike.
struct Profile {
  const Host* host = nullptr;
  std::string version;
  bool hooks_have_terminal = false;
  bool has_terminal_sequence = false;
  std::string_view dead_end;  ///< Set if the host offers no supported way to the terminal: says so.

  [[nodiscard]] bool is(HostKind kind) const noexcept { return host->kind == kind; }
  [[nodiscard]] std::string id() const;
  [[nodiscard]] std::string name() const;
};

[[nodiscard]] std::span<const Host> all_hosts() noexcept;

/// One for each way in which the host has behaved, oldest first.
[[nodiscard]] std::vector<Profile> profiles_of(const Host& host);

/// Reads NAME or NAME@VERSION. Throws InputError.
[[nodiscard]] Profile find_profile(std::string_view id);

}  // namespace ttywire
