#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "server/model/live_terminal.hpp"

namespace ttywire::server {

/// Knows whether a terminal's shell is at an empty prompt, and types commands there.
class ShellPrompt {
 public:
  using Clock = std::chrono::steady_clock;

  /// The time that a shell gets to show the effect of other input, or to draw a prompt whose end it does not mark.
  static constexpr std::chrono::milliseconds settling_time{100};

  enum class State : std::uint8_t {
    no_prompt,   ///< No shell has reported a prompt.
    running,     ///< A command runs.
    unanswered,  ///< A line was entered, and neither a command nor a new prompt has followed.
    has_draft,   ///< Something is typed at the prompt.
    settling,
    ready,
  };

  /// Call it once, before the rest. `expects_shell` says that the child is a shell with our emitter.
  void follow(LiveTerminal& terminal, bool expects_shell);

  [[nodiscard]] bool expects_shell() const noexcept { return expects_shell_; }
  [[nodiscard]] State state() const;
  /// Whether a block has the command that `enter` typed last. It can be false only if others have typed too.
  [[nodiscard]] bool ran_as_entered(const Block& block) const;
  /// Whether a prompt has come after that command, and has stayed for a while.
  [[nodiscard]] bool has_prompted_anew() const;

  /// Types the command and Return, such that the shell makes one block of it. Throws as `LiveTerminal::send` does,
  /// or the Failure `not_supported`.
  void enter(std::string_view command);

  // From the terminal's listener
  void on_hook(const shell::Hook& hook);
  void on_mark(const shell::Mark& mark);
  void on_prompt();
  void on_block_completed(const Block& block) { block_completed.emit(block); }

  /// Also for a prompt at which nothing ran.
  Signal<const Block&> block_completed;

 private:
  using Position = std::pair<std::uint64_t, unsigned>;

  [[nodiscard]] Position cursor() const;
  [[nodiscard]] bool has_draft() const;

  LiveTerminal* terminal_ = nullptr;
  bool expects_shell_ = false;
  std::string shell_;  ///< Its name, if it sends hooks.
  bool has_prompted_ = false;
  std::optional<Position> input_start_;  ///< Of this prompt.
  Clock::time_point prompt_time_;
  std::uint64_t input_at_prompt_ = 0;  ///< As in `LiveTerminal::LastInput`, as is the next.
  std::uint64_t own_input_ = 0;
  Clock::time_point own_input_time_;
  std::optional<std::string> entered_among_others_;
};

/// The command inside a line that `ShellPrompt::enter` wrapped in `eval`. Any other line is returned as it is.
[[nodiscard]] std::string command_of_shell_line(std::string_view line);

}  // namespace ttywire::server
