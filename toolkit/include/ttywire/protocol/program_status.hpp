#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ttywire/diagnostic.hpp"
#include "ttywire/vt/events.hpp"

/// The Program Status Protocol, OSC 7501. See docs/program-status.md.
namespace ttywire::program_status {

// Limits in bytes. A report that passes any of them is dropped whole.
inline constexpr std::size_t max_sequence_bytes = 4096;
inline constexpr std::size_t max_title_bytes = 192;  ///< Before base64, as is the next.
inline constexpr std::size_t max_message_bytes = 2048;

/// `clear` is a command, and never the state of a record.
enum class State : std::uint8_t { idle, working, blocked, done, error, clear };
/// What a blocked program needs from its user.
enum class Kind : std::uint8_t { permission, question, auth };

[[nodiscard]] std::string_view name(State state) noexcept;
[[nodiscard]] std::string_view name(Kind kind) noexcept;

/// Whether the program has yet to finish what it began.
[[nodiscard]] constexpr bool is_active(State state) noexcept {
  return state == State::working || state == State::blocked;
}

/// An empty text is an absent one.
struct Report {
  State state = State::idle;
  std::string id;                    ///< Names joined by `/`. Empty for the root.
  std::optional<Kind> kind;          ///< Only while blocked.
  std::optional<unsigned> progress;  ///< 0 to 100, and only while active.
  std::string app;
  std::string title;  ///< This and `message` are valid UTF-8 without controls.
  std::string message;

  bool operator==(const Report&) const = default;
};

struct Decoded {
  std::optional<Report> report;         ///< Absent if a terminal must drop it.
  std::vector<Diagnostic> diagnostics;  ///< Then exactly one error; otherwise none. They never quote a message.
};

/// `body` follows `7501;`. The terminator counts towards the size of the sequence.
[[nodiscard]] Decoded decode(std::string_view body, vt::Terminator terminator = vt::Terminator::st);

/// Texts are cleaned and cut to their limits, and a value that a terminal would ignore is left out.
/// Empty if the id is bad, since without it the report would replace the root or clear every record.
[[nodiscard]] std::string encode(const Report& report);

/// Asks whether the terminal speaks the protocol.
inline constexpr std::string_view query = "\x1b]7501;?\x1b\\";

/// The answer to a query that ended with `terminator`. It is never itself a query, so an echo cannot loop.
[[nodiscard]] std::string reply(vt::Terminator terminator);

}  // namespace ttywire::program_status
