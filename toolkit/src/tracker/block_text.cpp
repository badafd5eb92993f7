#include "tracker/block_text.hpp"

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"
#include "tracker/shell_drawing.hpp"

namespace ttywire {
namespace {

/// Limits a block's background and header, which grow each time a shell redraws its prompt.
constexpr std::size_t max_side_text = std::size_t{1} << 20U;

/// How much `typed` reads for one prompt: this many times the text, and this many bytes more.
constexpr std::size_t max_typed_reads = 16;
constexpr std::size_t free_typed_bytes = std::size_t{64} << 10U;

void add_background(Block& block, std::string_view text) {
  text = utf8::without_blank_end(text);
  text.remove_prefix(std::min(text.find_first_not_of('\n'), text.size()));
  if (text.empty()) return;
  if (block.background.size() > max_side_text) {
    block.is_truncated = true;
    return;
  }
  block.background.append(block.background.empty() ? "" : "\n").append(text);
}

void add_header(Block& block, std::string_view text) {
  if (block.header.size() <= max_side_text) block.header += text;
}

std::string_view complete_lines(std::string_view text) { return text.substr(0, text.rfind('\n') + 1); }

}  // namespace

std::string BlockText::take() {
  std::string text = grid_->read(Reach::cursor).text;
  grid_->move_anchor_to_cursor();
  return text;
}

void BlockText::begin_prompt(Block& block, bool is_marked) {
  if (part_ == Part::output) return;  // The prompt of a nested shell that sends no hooks.
  if (!is_marked && part_ != Part::background) return;
  const std::string text = take();
  add_background(block, std::exchange(entered_, {}));
  // On a redraw, the unfinished line is what was being typed, and the shell draws that again.
  const bool is_redraw = part_ == Part::prompt || is_typing();
  add_background(block, is_redraw ? complete_lines(text) : shell_drawing::without_newline_marker(text, *grid_));
  block.header.clear();
  const bool is_same_start = part_ == Part::unmarked_prompt && text.empty();
  part_ = is_marked ? Part::prompt : Part::unmarked_prompt;
  if (!is_same_start) grid_->on_boundary(Boundary::prompt_start);
}

void BlockText::begin_side_prompt(Block& block) {
  if (!is_typing() || grid_->state().cursor_column != 0) return;  // A right prompt, or a line of the primary one.
  const std::string text = take();
  const std::string_view lines = complete_lines(text);
  add_header(block, lines);
  if (!lines.empty() && entered_.size() <= max_side_text) {
    entered_ += shell_drawing::typed_text(lines, input_column_, *grid_) + '\n';
  }
  part_ = Part::continuation_prompt;
}

void BlockText::begin_input(Block& block) {
  if (part_ == Part::output || part_ == Part::input) return;
  add_header(block, take());
  input_column_ = grid_->state().cursor_column;
  if (std::exchange(part_, Part::input) == Part::continuation_prompt) return;
  typed_bytes_read_ = 0;
  is_read_too_often_ = false;
  grid_->on_boundary(Boundary::command_start);
}

void BlockText::begin_output(Block& block) {
  if (part_ == Part::output) return;
  const std::string text = take();
  std::string_view echo = utf8::without_blank_end(text);
  const std::string_view command = block.command ? utf8::without_blank_end(*block.command) : std::string_view();
  const std::string_view first_line = echo.substr(0, echo.find('\n'));
  if (!command.empty() && echo.ends_with(command) && part_ == Part::input) {
    const std::string_view before = complete_lines(echo.substr(0, echo.size() - command.size()));
    add_background(block, before);
    echo.remove_prefix(before.size());
  } else if (!echo.ends_with(command) && first_line.ends_with(command)) {
    // The start was reported late, and the command has printed already.
    block.output = echo.substr(first_line.size() + 1);
    echo = first_line;
  }
  add_header(block, echo);
  part_ = Part::output;
  grid_->on_boundary(Boundary::output_start);
}

void BlockText::end(Block& block, bool may_be_abandoned) {
  // The terminal echoes Ctrl-C on a line of its own only while a command runs.
  const auto input = may_be_abandoned ? typed() : std::nullopt;
  assign_rest(block, !input || input->rest.ends_with("\n^C"));
  restart(false);
  grid_->on_boundary(Boundary::end);
}

void BlockText::preview(Block& block) const { assign_rest(block, false); }

void BlockText::restart(bool in_output) {
  grid_->move_anchor_to_cursor();
  entered_.clear();
  part_ = in_output ? Part::output : Part::background;
}

std::optional<BlockText::Typed> BlockText::typed() const {
  if (!is_typing() || is_read_too_often_) return std::nullopt;
  const std::string drawn = grid_->read(Reach::cursor).text;
  const std::size_t size = entered_.size() + drawn.size();
  typed_bytes_read_ += size;
  is_read_too_often_ = typed_bytes_read_ > (max_typed_reads * size) + free_typed_bytes;
  const std::string latest = shell_drawing::typed_text(drawn, input_column_, *grid_);
  const std::size_t line_end = std::min(latest.find('\n'), latest.size());
  return Typed{entered_ + latest.substr(0, line_end), latest.substr(line_end)};
}

bool BlockText::is_blank() const { return utf8::without_blank_end(grid_->read(Reach::end_of_content).text).empty(); }

void BlockText::assign_rest(Block& block, bool has_run) const {
  Tracker::Grid::Excerpt excerpt = grid_->read(Reach::end_of_content);
  block.is_truncated |= excerpt.is_truncated;
  std::string_view text = shell_drawing::without_newline_marker(excerpt.text, *grid_);
  if (part_ == Part::background && !has_run) {
    add_background(block, text);
    return;
  }
  if (part_ != Part::output && !has_run) {
    add_header(block, text);
    return;
  }
  // Where nothing marked the start of the output, the first line after a marked prompt is the echo. With no marks
  // either, all of it counts as output: better the prompt in there than output lost.
  if (is_typing() || part_ == Part::prompt) {
    const std::string_view echo = text.substr(0, text.find('\n'));
    add_header(block, echo);
    text.remove_prefix(std::min(echo.size() + 1, text.size()));
  }
  if (block.output.empty() && text.data() == excerpt.text.data()) {  // It may be megabytes, so it is not copied.
    excerpt.text.resize(text.size());
    block.output = std::move(excerpt.text);
    return;
  }
  block.output.append(block.output.empty() || text.empty() ? "" : "\n").append(text);
}

}  // namespace ttywire
