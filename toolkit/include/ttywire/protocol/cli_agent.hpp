#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ttywire/diagnostic.hpp"

/// The `warp://cli-agent` protocol: a JSON object in an OSC 777 notification. See docs/cli-agent.md.
namespace ttywire::cli_agent {

inline constexpr std::string_view title = "warp://cli-agent";
inline constexpr std::uint32_t protocol_version = 1;

/// Limits in code points. Text over the first two keeps its head and ends in `...`; the third is a plain cut.
inline constexpr std::size_t text_limit = 200;
inline constexpr std::size_t preview_limit = 120;
inline constexpr std::size_t fallback_preview_limit = 80;

enum class Kind : std::uint8_t {
  session_start,
  prompt_submit,
  tool_complete,
  permission_request,
  permission_replied,
  question_asked,
  idle_prompt,
  stop,
  stop_failure,
  unknown,  ///< Any other name. Receivers accept it and change nothing.
};

[[nodiscard]] std::string_view name(Kind kind) noexcept;
[[nodiscard]] Kind kind_named(std::string_view name) noexcept;

/// One event. Fields are written in this order, after `v`; an absent one is left out.
struct Event {
  std::optional<std::string> agent;
  std::string event;
  std::optional<std::string> session_id;
  std::optional<std::string> cwd;
  std::optional<std::string> project;
  std::optional<std::string> plugin_version;
  std::optional<std::string> query;
  std::optional<std::string> response;
  std::optional<std::string> error_type;
  std::optional<std::string> summary;
  std::optional<std::string> tool_name;
  std::optional<std::string> tool_input;  ///< JSON text. Decoding gives it compact, with its key order and numbers.
  std::optional<std::string> transcript_path;

  [[nodiscard]] Kind kind() const noexcept { return kind_named(event); }
  bool operator==(const Event&) const = default;
};

// Decoding

struct Decoded {
  std::optional<Event> event;           ///< Absent if a receiver drops the body.
  std::vector<Diagnostic> diagnostics;  ///< The one error that drops it, or else any warnings.
};

/// Reads the body of a notification titled `title`.
[[nodiscard]] Decoded decode(std::string_view body);

// Building

/// Makes the events of one session, with the protocol's truncations. Any bytes are accepted as text.
struct Session {
  std::string agent;
  std::string id;
  std::string cwd;

  /// The envelope alone, under any event name.
  [[nodiscard]] Event event(std::string_view name) const;

  [[nodiscard]] Event session_start(std::string_view plugin_version) const;
  [[nodiscard]] Event prompt_submit(std::string_view query) const;
  [[nodiscard]] Event tool_complete(std::string_view tool_name) const;
  /// `tool_input` is JSON text. Without a `preview`, the summary shows its `command` or file path, or else its head.
  [[nodiscard]] Event permission_request(std::string_view tool_name, std::string_view tool_input,
                                         std::optional<std::string_view> preview = std::nullopt) const;
  [[nodiscard]] Event permission_replied() const;
  /// An empty `summary` is left out.
  [[nodiscard]] Event question_asked(std::string_view tool_name, std::string_view summary = {}) const;
  /// An empty `summary` becomes "Input needed".
  [[nodiscard]] Event idle_prompt(std::string_view summary) const;
  [[nodiscard]] Event stop(std::string_view query, std::string_view response, std::string_view transcript_path) const;
  [[nodiscard]] Event stop_failure(std::string_view query, std::string_view response, std::string_view error_type,
                                   std::string_view transcript_path) const;
};

/// The last component of `cwd`, as `basename` gives it.
[[nodiscard]] std::string project_of(std::string_view cwd);

enum class Spelling : std::uint8_t {
  safe,     ///< Compact, with `;` and C1 controls escaped too, which some parsers mishandle.
  compact,  ///< What `jq -c` writes.
};

struct EncodeOptions {
  Spelling spelling = Spelling::safe;
  /// For the whole sequence. `tool_input` is shrunk to fit, then the other fields if that is not enough.
  std::size_t max_bytes = SIZE_MAX;
};

/// The whole OSC 777 sequence. Invalid UTF-8 becomes U+FFFD. Empty only if `max_bytes` holds no event at all.
[[nodiscard]] std::string encode(const Event& event, const EncodeOptions& options = {});

}  // namespace ttywire::cli_agent
