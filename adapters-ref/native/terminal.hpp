#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>

#include "ttywire/agent/gate.hpp"
#include "ttywire/vt/events.hpp"

/// The terminal that this process runs in.
namespace ttywire::native {

/// The most that Claude Code relays for a hook. Every route keeps to it, so an event is the same on each.
inline constexpr std::size_t max_sequence_bytes = 4096;

[[nodiscard]] vt::Multiplexer multiplexer_from_environment();
[[nodiscard]] agent::Gate gate_from_environment();

/// Calls `encode` with a byte budget, lowering it until the result is within `max_sequence_bytes` even after
/// `send_to_terminal` has wrapped it.
[[nodiscard]] std::string fit_to_terminal(const std::function<std::string(std::size_t max_bytes)>& encode);

/// Writes `sequence` to /dev/tty in one piece, wrapped for tmux or screen if TMUX or STY is set. Returns false if
/// /dev/tty does not open. A terminal that has stopped reading holds the caller up only briefly: the write then goes on
/// in the background. With `bell`, an unwrapped BEL follows.
bool send_to_terminal(std::string_view sequence, bool bell = false);

/// As `send_to_terminal`, for a hook in its own session: writes to the terminal of the process that started it.
/// With `via_helper`, that process is a helper without a terminal, and the process that started the helper counts.
bool send_to_host_terminal(std::string_view sequence, bool bell, bool via_helper);

}  // namespace ttywire::native
