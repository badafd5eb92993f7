#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "report/result.hpp"
#include "ttywire/terminal.hpp"

namespace ttywire {

/// A stretch of a hook's output: one OSC string or multiplexer's wrapper, or all that lies between two of those.
struct Frame {
  bool is_string = false;
};

/// A hook's output from the first byte that would show on the screen.
struct StrayBytes {};

struct StatusQuery {};

/// A hook has run a desktop notifier or a sound player. The message's bytes are the command line.
struct NotifierCall {};

/// One thing that was written to the terminal, or that the terminal made of it.
struct Message {
  std::variant<Frame, StrayBytes, NotifierCall, Diagnostic, cli_agent::Event, Notification, program_status::Report,
               StatusQuery, Progress, Directory, shell::Hook, shell::Mark, shell::InBandOutput, Block>
      content;
  Route route = Route::tty;
  std::string bytes;       ///< With any wrappers. Empty for a block, and past the limit on what is kept.
  ByteRange where;         ///< In the stream that the terminal read. Empty for what never got that far.
  std::string_view shown;  ///< The status of the program, or else of the agent, that the terminal showed afterwards.
  std::string event;       ///< As in Sequence.

  template <class T>
  [[nodiscard]] const T* as() const noexcept {
    return std::get_if<T>(&content);
  }
};

using Messages = std::vector<Message>;

template <class T>
[[nodiscard]] std::vector<T> all_of_kind(const Messages& messages) {
  std::vector<T> found;
  for (const Message& message : messages) {
    if (const T* content = message.as<T>()) found.push_back(*content);
  }
  return found;
}

template <class T>
[[nodiscard]] bool has_kind(const Messages& messages) {
  return std::ranges::any_of(messages, [](const Message& message) { return message.as<T>() != nullptr; });
}

/// How many multiplexers `bytes` are wrapped for, and what is inside the wrappers.
struct Unwrapped {
  unsigned wrappers = 0;
  std::string bytes;
};

[[nodiscard]] Unwrapped unwrap(std::string bytes, unsigned most = 4);

/// The number of an OSC string, inside any wrappers.
[[nodiscard]] std::optional<unsigned> osc_number(const std::string& bytes);

/// Where the first OSC string of `bytes` ends, if it announces a new session. Otherwise 0.
[[nodiscard]] std::size_t session_start_end(std::string_view bytes);

/// A terminal, and the list of messages that it has been sent. Every kind of check reads a pty through one of these.
class Transcript final : private TerminalListener {
 public:
  /// Between two calls of `take`. A runaway program can send millions, and a report needs only enough to show that.
  static constexpr std::size_t max_messages_of_a_kind = 4096;

  explicit Transcript(const TerminalOptions& options = {.scrollback_lines = 0, .is_viewer = true})
      : terminal_(this, options) {}
  Transcript(const Transcript&) = delete;
  Transcript& operator=(const Transcript&) = delete;

  /// For the output of a program that owns the screen, cut anywhere.
  void feed(std::string_view bytes, Route route = Route::tty);
  /// For all that some hooks wrote by one route. It also lists frames and stray bytes. What went to stdout or stderr is
  /// only listed, and through tmux only what is wrapped once goes on to the terminal.
  void feed_hook_output(const Sequence& output, bool through_tmux);

  /// The messages since the last call.
  [[nodiscard]] Messages take();

  [[nodiscard]] Terminal& terminal() noexcept { return terminal_; }
  [[nodiscard]] const Terminal& terminal() const noexcept { return terminal_; }
  [[nodiscard]] std::string_view shown() const;

 private:
  using Content = decltype(Message::content);

  void add(Content content, std::string_view bytes, ByteRange where = {});
  void add(Content content, ByteRange where);

  void on_agent_event(const cli_agent::Event& event, std::string_view /*body*/, ByteRange where) override {
    add(event, where);
  }
  void on_notification(const Notification& notification, ByteRange where) override { add(notification, where); }
  void on_program_status(const program_status::Report& report, ByteRange where) override { add(report, where); }
  void on_status_query(vt::Terminator /*terminator*/, ByteRange where) override { add(StatusQuery{}, where); }
  void on_progress(const Progress& progress, ByteRange where) override { add(progress, where); }
  void on_directory(const Directory& directory, ByteRange where) override { add(directory, where); }
  void on_shell_hook(const shell::Hook& hook, ByteRange where) override { add(hook, where); }
  void on_mark(const shell::Mark& mark, ByteRange where) override { add(mark, where); }
  void on_in_band_output(const shell::InBandOutput& output, ByteRange where) override { add(output, where); }
  void on_diagnostic(const Diagnostic& diagnostic, ByteRange where) override { add(diagnostic, where); }
  void on_block_completed(const Block& block) override { add(block, ""); }

  Terminal terminal_;
  Messages messages_;
  std::array<std::size_t, std::variant_size_v<Content>> counts_{};
  std::size_t kept_bytes_ = 0;
  Route route_ = Route::tty;
  std::string event_;
  std::string recent_;  ///< The end of the terminal's stream, from which a message gets its bytes.
  std::uint64_t forgotten_ = 0;
};

}  // namespace ttywire
