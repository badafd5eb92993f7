#include "server/model/screen_text.hpp"

#include <algorithm>
#include <cstdint>

namespace ttywire::server {
namespace {

/// At least `count` lines, if there are as many. `history` counts the blank rows down to the cursor too.
std::string history_down_to_its_text(const Terminal& core, std::size_t count) {
  for (std::size_t spare = 1;; spare *= 16) {
    std::string text = core.history(count > SIZE_MAX - spare ? SIZE_MAX : count + spare);
    const std::size_t end = text.find_last_not_of(" \n") + 1;
    const auto breaks = std::ranges::count(std::string_view(text).substr(end), '\n');
    if (static_cast<std::size_t>(breaks) >= spare + (end > 0 ? 1 : 0)) continue;
    text.erase(end);
    return text;
  }
}

}  // namespace

std::string last_lines(const Terminal& core, std::size_t count) {
  std::string text = history_down_to_its_text(core, count);
  if (core.screen_state().alternate_screen) {
    if (const std::string shown = core.visible_text(); !shown.empty()) text.append(text.empty() ? "" : "\n") += shown;
  }
  return std::string(last_lines(text, count));
}

std::string_view last_lines(std::string_view text, std::size_t count) noexcept {
  for (std::size_t at = text.size(); at-- > 0;) {
    if (text[at] == '\n' && --count == 0) return text.substr(at + 1);
  }
  return text;
}

}  // namespace ttywire::server
