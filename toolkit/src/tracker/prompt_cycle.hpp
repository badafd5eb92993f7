#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "tracker/block_list.hpp"
#include "tracker/block_text.hpp"
#include "ttywire/lifecycle/coordinator.hpp"
#include "ttywire/protocol/mark.hpp"

namespace ttywire {

/// Turns shell hooks, prompt marks and command starts into blocks. Each is planned by the coordinator before anything
/// changes, and every block ends in `finish_block`.
class PromptCycle {
 public:
  /// `grid` and `listener` must outlive it.
  PromptCycle(Tracker::Grid& grid, TerminalListener& listener, bool recovery);

  void on_hook(const shell::Hook& hook, ByteRange where);
  void on_mark(const shell::Mark& mark, ByteRange where);
  lifecycle::StartOutcome start_command(std::string_view command, lifecycle::StartKind kind);
  void terminate();
  void restore(std::span<const Block> blocks);
  void set_directory(std::string path);
  void set_time(lifecycle::Time now) noexcept { now_ = now; }

  [[nodiscard]] lifecycle::Phase phase() const noexcept { return coordinator_.phase(); }
  [[nodiscard]] const std::deque<Block>& finished() const noexcept { return finished_.all(); }
  [[nodiscard]] std::optional<Block> active() const;

 private:
  static constexpr std::int32_t interrupted = 130;  // 128 + SIGINT

  /// A shell's start-up: InitShell, a cycle, the user's rc files, Bootstrapped, and one more cycle.
  enum class StartUp : std::uint8_t { injecting, rc_files, announced, ready };

  /// An input and its data. The planner sees only `input`.
  struct Evidence {
    lifecycle::Input input;
    std::optional<std::string> command;
    bool in_band = false;
    std::optional<std::int32_t> exit_code;
    std::optional<std::string> next_id;  ///< Absent from marks, for which an id is made.
    const shell::PromptMetadata* prompt = nullptr;
    std::optional<std::uint64_t> session;
    bool is_mark = false;
    ByteRange where;
  };

  /// How an output mark started the block.
  enum class MarkedStart : std::uint8_t { none, with_command, after_input, in_prompt, without_prompt };

  /// What the shell's script has been seen to do.
  struct ScriptBehaviour {
    bool marks_output = false;
    bool marks_output_in_prompt = false;  ///< As a DEBUG trap can. Such a mark starts nothing.
  };

  struct Active {
    Block block;
    bool started = false;
    bool executing = false;
    bool got_precmd = false;
    bool started_by_mark = false;
    MarkedStart start = MarkedStart::none;
    /// The active block is only a placeholder after a finished one. A completion replaces it and does not finish it.
    bool is_placeholder = false;
  };

  lifecycle::Transition take(const Evidence& evidence);
  void take_completion(Evidence evidence, const shell::CompletionMetadata& completion);
  void take_preexec(Evidence evidence);
  void take_prompt_start(Evidence evidence);
  void take_output_start(Evidence evidence);
  void take_command_end(Evidence evidence);
  void retract_start(Evidence evidence);
  /// Corrects the active block if its output mark came only as it ended. Returns whether nothing ran.
  bool revise_late_start(std::optional<std::int32_t> exit_code);
  /// The command that an end mark completes where none has started, if there is one.
  [[nodiscard]] std::optional<std::string> unmarked_command(std::optional<std::int32_t> exit_code) const;
  [[nodiscard]] lifecycle::Snapshot snapshot() const;

  void apply(lifecycle::Action action, const Evidence& evidence);
  void start(const Evidence& evidence);
  void execute(const Evidence& evidence);
  void complete(const Evidence& evidence);
  void apply_prompt(const Evidence& evidence);
  void begin_epoch();
  void finish_block(std::optional<std::int32_t> exit_code);
  void finish_last_block();
  void open_block(std::optional<std::string> id);

  Tracker::Grid& grid_;
  TerminalListener& listener_;
  lifecycle::Coordinator coordinator_;
  lifecycle::Time now_{};
  BlockList finished_;
  BlockText text_;
  Active active_;
  ScriptBehaviour script_;
  StartUp start_up_ = StartUp::ready;  ///< A stream may begin in the middle of a session.
  std::uint64_t ids_made_ = 0;
  bool is_after_completed_pending_ = false;
  bool has_hooks_ = false;  ///< Once a shell sends hooks, its marks only divide the text.
  /// The shell with hooks was started from one that sends only marks, and which carries on when it ends.
  bool is_inside_marks_ = false;
  std::optional<std::string> directory_;
  std::optional<std::string> announced_command_;
  std::optional<shell::PromptMetadata> last_full_prompt_;
};

}  // namespace ttywire
