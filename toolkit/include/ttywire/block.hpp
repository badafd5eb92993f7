#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ttywire/lifecycle/coordinator.hpp"
#include "ttywire/protocol/decoder.hpp"
#include "ttywire/protocol/shell_hook.hpp"

namespace ttywire {

enum class BlockKind : std::uint8_t {
  command,
  in_band,    ///< Run by the terminal for itself.
  bootstrap,  ///< A shell's start-up.
};

/// One prompt, and the command that was run from it. Text is as the screen showed it: wrapped lines are joined, and
/// trailing blanks are gone.
struct Block {
  std::string id;  ///< From the shell, or "manual-N" if the shell gave no id.
  BlockKind kind = BlockKind::command;
  std::optional<std::uint64_t> session_id;
  std::optional<shell::PromptMetadata> prompt;
  std::optional<std::string> pwd;
  std::string background;  ///< Output that came before the command, while none was running.
  std::string header;      ///< The prompt and the echo of what was typed.
  std::optional<std::string> command;
  std::string output;
  bool is_truncated = false;              ///< The start of the output had left the scrollback.
  std::optional<std::int32_t> exit_code;  ///< Absent unless the shell reported one.
  bool finished = false;                  ///< From then on the block does not change.

  bool operator==(const Block&) const = default;
};

/// Also receives block events, each at most once per block. It must not change the terminal that called it.
class TerminalListener : public Listener {
 public:
  virtual void on_prompt(const Block& /*block*/) {}
  virtual void on_command_started(const Block& /*block*/) {}
  virtual void on_block_completed(const Block& /*block*/) {}
  /// Follows the next block's `on_prompt`, when the shell is ready again.
  virtual void on_after_block_completed(const Block& /*block*/) {}
  virtual void on_recovery(const lifecycle::RecoveryRecord& /*record*/, ByteRange /*where*/) {}
  /// A full reset (RIS, `ESC c`) has removed the status records and the progress bar.
  virtual void on_reset() {}
};

}  // namespace ttywire
