#include "server/model/live_terminal.hpp"

#include <fmt/core.h>

#include "server/model/failure.hpp"

namespace ttywire::server {
namespace {

/// One read for each turn of the loop, so that a flood cannot starve the clients.
constexpr std::size_t chunk_bytes = 4096;
/// More than a pty holds. A process that the child left behind could otherwise write for ever.
constexpr std::size_t max_chunks_after_exit = 256;

std::string_view last_lines_of(std::string_view text, std::size_t count) {
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] == '\n' && --count == 0) return text.substr(at + 1);
  }
  return text;
}

}  // namespace

LiveTerminal::LiveTerminal(Loop& loop, const os::Command& command, Pty::Size size, TerminalListener& listener)
    : pty_(command, size),
      child_side_(pty_.hold_open()),
      device_(pty_.device()),
      size_(size),
      core_(&listener, {.columns = size.columns, .rows = size.rows, .is_viewer = true}),
      watch_(loop, pty_.fd()),
      exit_(loop.on_exit(pty_.pid(), [this](os::ExitStatus status) { finish(status); })) {
  pty_.disown();
  watch_.when_readable([this] { read_output(); });
}

std::string LiveTerminal::text(std::optional<std::size_t> last_lines) const {
  if (!last_lines) return core_.visible_text();
  // Blank rows down to the cursor count as lines there, and not here.
  std::string text = core_.history(*last_lines > SIZE_MAX - size_.rows ? SIZE_MAX : *last_lines + size_.rows);
  text.erase(text.find_last_not_of(" \n") + 1);
  if (core_.screen_state().alternate_screen) {
    if (const std::string shown = core_.visible_text(); !shown.empty()) text.append(text.empty() ? "" : "\n") += shown;
  }
  return std::string(last_lines_of(text, *last_lines));
}

void LiveTerminal::send(std::string_view bytes) {
  if (input_.size() + bytes.size() > max_unread_input) {
    throw Failure(
        "unavailable",
        fmt::format("The program has not read the last {} bytes of its input; nothing was sent", input_.size()));
  }
  input_.append(bytes);
  write_input();
}

void LiveTerminal::resize(Pty::Size size) {
  if (size.columns == size_.columns && size.rows == size_.rows) return;
  size_ = size;
  core_.resize(size.columns, size.rows);
  pty_.resize(size);
  changed.emit({});
}

void LiveTerminal::clear() {
  core_.clear();
  changed.emit({});
}

void LiveTerminal::read_output() {
  show_next_chunk();
  watch_.when_readable([this] { read_output(); });
}

bool LiveTerminal::show_next_chunk() {
  std::string chunk;
  if (os::read_some(pty_.fd(), chunk, chunk_bytes).value_or(0) == 0) return false;
  core_.feed(chunk);
  // A program that asks and never reads goes unanswered.
  if (const std::string answers = core_.take_input(); !answers.empty() && input_.size() < max_unread_input / 2) {
    input_.append(answers);
    write_input();
  }
  changed.emit(chunk);
  return true;
}

void LiveTerminal::write_input() {
  input_.write_to(pty_.fd());
  if (!input_.empty()) watch_.when_writable([this] { write_input(); });
}

void LiveTerminal::finish(os::ExitStatus status) {
  exit_status_ = status;
  for (std::size_t count = 0; count < max_chunks_after_exit && show_next_chunk();) ++count;
  exited.emit();
}

}  // namespace ttywire::server
