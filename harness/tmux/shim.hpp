#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

/// Takes tmux's command line, and carries it out on a ttywire server.
namespace ttywire::tmux {

struct Console {
  std::function<void(std::string_view)> print;
  std::function<void(std::string_view)> warn;  ///< Gets one line, without a newline.
};

/// `words` are those after `tmux`. Throws std::runtime_error at the first command that fails.
void run_command_line(std::span<const std::string> words, const Console& console);

}  // namespace ttywire::tmux
