#pragma once

#include <string>
#include <vector>

#include "core/terminal/frame_buffer.hpp"
#include "system/os/wait.hpp"
#include "system/pty/pty.hpp"
#include "ttywire/terminal.hpp"
#include "ttywire/vt/parser.hpp"

namespace ttywire {

/// The terminal on which a real agent draws and reads keys. The agent's controlling terminal is another, so that what a
/// hook writes to /dev/tty is never mixed up with the agent's own titles and notifications.
class AgentScreen {
 public:
  AgentScreen() = default;
  AgentScreen(const AgentScreen&) = delete;
  AgentScreen& operator=(const AgentScreen&) = delete;

  [[nodiscard]] std::string device() const { return pty_.device(); }
  [[nodiscard]] os::Channel& channel() noexcept { return channel_; }

  void feed(std::string_view bytes);
  void paste(std::string_view text);
  /// Throws InputError if there is no key of this name.
  void press(const std::string& key);

  /// The rows, each ended by a newline. A synchronized frame shows only once it has ended.
  [[nodiscard]] const std::string& text() const;
  /// Stops waiting for the rest of a synchronized frame.
  void end_frame();
  /// The same, if the frame has been open for too long.
  void end_overdue_frame();
  /// The OSC strings and bells since the last call, with any wrappers.
  [[nodiscard]] std::vector<std::string> take_strings() { return std::exchange(strings_, {}); }

 private:
  void draw();

  Pty pty_{Pty::Size{}};
  os::Fd held_open_ = pty_.hold_open();
  os::Channel channel_{[this](std::string_view bytes) { feed(bytes); }, pty_.fd()};
  Terminal terminal_{nullptr, {.scrollback_lines = 0}};
  FrameBuffer frames_;
  os::Clock::time_point frame_began_;
  vt::Parser parser_;
  std::string unfinished_;  ///< The end of the stream, from where a string may have begun.
  std::vector<std::string> strings_;
  mutable std::optional<std::string> text_;
};

}  // namespace ttywire
