#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "base/json.hpp"
#include "ttywire/protocol/cli_agent.hpp"
#include "ttywire/protocol/notification.hpp"

/// Maps a host's hook calls to events. No I/O happens here or in a host's own file.
namespace ttywire::native {

/// The latest exchange of a conversation. What is not known is empty.
struct Turn {
  std::string prompt;
  std::string response;
};

struct HookCall {
  std::string_view event;
  const json::Value& input;
  std::function<Turn(std::string_view transcript_path)> read_turn;

  /// A text field of the input, trimmed by `prose`.
  [[nodiscard]] std::string_view text(std::string_view key) const noexcept;
};

struct Silence {
  std::string_view reason;  ///< A string literal, for TTYWIRE_DEBUG.

  bool operator==(const Silence&) const = default;
};
inline constexpr Silence unmapped_hook{"this hook has no event"};
inline constexpr Silence continued_turn{"stop_hook_active is set, so this turn's end was already announced"};
inline constexpr Silence background_work{"a background task is still running"};

/// The `type` of the JSON that Codex gives to its `notify` program, which stands in for a hook's name.
inline constexpr std::string_view codex_notify_type = "agent-turn-complete";

using Message = std::variant<Silence, cli_agent::Event, Notification>;

/// One host. To add another, define its Adapter in a file of its own, declare it below and list it in `adapters`.
struct Adapter {
  std::string_view name;            ///< HOST on the command line, and `agent` on the wire.
  std::string_view product;         ///< The title of a notification.
  std::string_view plugin_version;  ///< Equal to the version in the plugin's manifest.
  Message (*structured)(const HookCall&) = nullptr;
  Message (*plain)(const HookCall&) = nullptr;  ///< For a Warp that cannot show events. Optional.
  bool relays_sequences = false;                ///< The host writes out a hook's `terminalSequence`.
  bool uses_host_terminal = false;              ///< Hooks get no terminal, and only the host's own is left to write to.
  bool names_subagents = false;                 ///< A subagent's hooks have the session's id and an `agent_id`.
  bool reports_twice = false;                   ///< A second hook may report the same dialog or end of a turn.
  std::string_view empty_reply;                 ///< What stdout must hold when there is nothing to say.
  Turn (*read_turn)(std::string_view transcript_path) = nullptr;  ///< Optional.
  bool is_ignored_by_warp = false;  ///< Warp takes no events from it, so a status and a notification are sent.
  /// The host runs an idle hook right after every turn, however the turn ended. It relays no other hook's sequence.
  bool reports_idle = false;
  std::string_view (*guess_event)(const json::Value& input) = nullptr;  ///< For an input that names none. Optional.
  std::string_view hook_run_by_helper;  ///< The host starts this hook through a process that has no terminal.

  [[nodiscard]] cli_agent::Session session(const HookCall& call) const;
};

extern const Adapter claude;
extern const Adapter codex;
extern const Adapter copilot;
extern const Adapter gemini;
extern const Adapter qwen;

[[nodiscard]] std::span<const Adapter* const> adapters() noexcept;

/// Parses what a host wrote: a BOM is skipped, and bad UTF-8 becomes U+FFFD.
[[nodiscard]] json::Parsed parse_leniently(std::string_view text);

/// Without trailing newlines, which would otherwise count against the protocol's limits.
[[nodiscard]] std::string_view prose(std::string_view text) noexcept;

/// A Notification hook's input as an event named by its `notification_type`.
[[nodiscard]] cli_agent::Event notification_event(const cli_agent::Session& session, const HookCall& call);

}  // namespace ttywire::native
