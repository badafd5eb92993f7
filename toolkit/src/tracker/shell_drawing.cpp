#include "tracker/shell_drawing.hpp"

#include <algorithm>

#include "base/utf8.hpp"

namespace ttywire::shell_drawing {
namespace {

/// Shells draw a right prompt after the end mark, and seldom mark it. It is recognised by its position: after the
/// widest gap of a line that just fills the `room` between the prompt and the margin.
std::string_view without_right_prompt(std::string_view line, std::size_t room, const Tracker::Grid& grid) {
  constexpr std::size_t max_indent = 2;
  constexpr std::string_view least_gap = "   ";
  if (line.find(least_gap) == std::string_view::npos) return line;
  if (const std::size_t width = grid.width(line); width > room || width + max_indent < room) return line;
  std::string_view widest;
  for (std::size_t at = line.find(least_gap); at != std::string_view::npos;) {
    const std::size_t end = line.find_first_not_of(' ', at);
    if (const std::string_view gap = line.substr(at, end - at); gap.size() > widest.size()) widest = gap;
    at = line.find(least_gap, end);
  }
  return line.substr(0, line.find(widest));
}

std::string_view without_last_columns(std::string_view text, std::size_t count, const Tracker::Grid& grid) {
  const std::size_t line_start = text.rfind('\n') + 1;
  std::size_t end = text.size();
  while (end > line_start && grid.width(text.substr(end)) < count) end = utf8::head_bytes(text, end - 1).size();
  return text.substr(0, end);
}

bool is_blank_from_cursor(const Tracker::Grid& grid) {
  using Reach = Tracker::Grid::Reach;
  return utf8::without_blank_end(grid.read(Reach::end_of_content).text) ==
         utf8::without_blank_end(grid.read(Reach::cursor).text);
}

}  // namespace

std::string typed_text(std::string_view drawn, unsigned column, const Tracker::Grid& grid) {
  drawn = utf8::without_blank_end(drawn);
  const std::string_view first = drawn.substr(0, drawn.find('\n'));
  const unsigned columns = grid.state().columns;
  const std::string start(without_right_prompt(first, columns - std::min(column, columns), grid));

  std::string unindented = start;
  for (std::string_view rest = drawn.substr(first.size()); !rest.empty();) {
    const std::string_view line = rest.substr(1, rest.find('\n', 1) - 1);
    if (line.find_first_not_of(' ') < column) return std::string(start).append(drawn.substr(first.size()));
    unindented.append("\n").append(line.substr(std::min<std::size_t>(column, line.size())));
    rest.remove_prefix(line.size() + 1);
  }
  return unindented;
}

std::string_view without_newline_marker(std::string_view text, const Tracker::Grid& grid) {
  constexpr unsigned max_marker_width = 16;
  text = utf8::without_blank_end(text);
  const auto [written, text_end] = grid.cursor_row();
  if (!text_end || grid.state().cursor_column != 0 || !is_blank_from_cursor(grid)) return text;
  if (written == 0) {  // fish erases its blanks, and has only these markers.
    for (const std::string_view marker : {"⏎", "¶"}) {
      if (text.ends_with(marker)) return utf8::without_blank_end(text.substr(0, text.size() - marker.size()));
    }
    return text;
  }
  // zsh's marker is the user's choice. With its blanks it is one row wide, so they end below the column where it began.
  if (*text_end <= written || *text_end - written > max_marker_width) return text;
  return utf8::without_blank_end(without_last_columns(text, *text_end - written, grid));
}

bool is_about_to_prompt(const Tracker::Grid& grid) {
  const Tracker::Grid::State state = grid.state();
  const unsigned written = grid.cursor_row().written;  // 0 without `cursor_row`, and then `columns` may be 0 too.
  return state.cursor_column == 0 && written > 0 && written == state.columns && is_blank_from_cursor(grid);
}

}  // namespace ttywire::shell_drawing
