#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "ttywire/tracker.hpp"

namespace ttywire {

/// Divides the grid's text among the active block's background, header and output, and tells the grid of the
/// boundaries. It reads only where one part ends, so printing costs nothing here.
class BlockText {
 public:
  /// The text after a marked prompt, without any right prompt or marked continuation prompts.
  struct Typed {
    std::string lines;  ///< Those that follow a marked prompt.
    std::string rest;   ///< Further input or else output, from the line feed before it.

    [[nodiscard]] std::string whole() const { return lines + rest; }
  };

  explicit BlockText(Tracker::Grid& grid) noexcept : grid_(&grid) {}

  /// The shell has said that a prompt comes next, or a mark has said where one starts or starts again.
  void begin_prompt(Block& block, bool is_marked);
  void begin_side_prompt(Block& block);
  void begin_input(Block& block);
  /// `block.command`, if it is known, distinguishes the echo from background output.
  void begin_output(Block& block);
  /// Ends the last part and starts over, for the next block. Abandoned input is all header, however many lines it has.
  void end(Block& block, bool may_be_abandoned);
  /// As `end`, for a copy of the block: nothing is used up.
  void preview(Block& block) const;
  /// Drops the text not yet assigned to a part. The text from here on is output, or else background.
  void restart(bool in_output);

  /// Removes the text not yet assigned to a part, and returns it.
  std::string take();

  /// Absent unless the prompt's end was marked, and no output has begun. Also absent once a long text has been asked
  /// for again and again, which no shell causes, so that a flood of marks costs linear time.
  [[nodiscard]] std::optional<Typed> typed() const;
  /// Whether the current part has no text so far.
  [[nodiscard]] bool is_blank() const;
  [[nodiscard]] bool is_in_prompt() const noexcept { return part_ == Part::prompt; }

 private:
  enum class Part : std::uint8_t { background, unmarked_prompt, prompt, input, continuation_prompt, output };

  using Reach = Tracker::Grid::Reach;
  using Boundary = Tracker::Grid::Boundary;

  [[nodiscard]] bool is_typing() const noexcept { return part_ == Part::input || part_ == Part::continuation_prompt; }
  void assign_rest(Block& block, bool has_run) const;

  Tracker::Grid* grid_;
  Part part_ = Part::background;
  unsigned input_column_ = 0;
  mutable std::size_t typed_bytes_read_ = 0;  ///< Since the input began.
  mutable bool is_read_too_often_ = false;
  std::string entered_;  ///< The lines typed before the last continuation prompt.
};

}  // namespace ttywire
