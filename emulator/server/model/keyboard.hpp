#pragma once

#include <string>
#include <string_view>

#include "ttywire/terminal.hpp"

/// The bytes that a child gets for what a client types. Text must be valid UTF-8.
namespace ttywire::server {

/// Each LF and each CR presses Return.
[[nodiscard]] std::string typed(std::string_view text);

/// Other controls than line breaks and tabs become spaces, so that the text cannot end its own brackets. Without
/// brackets those two do as well, since they would press Return and Tab.
[[nodiscard]] std::string pasted(std::string_view text, const ScreenState& screen);

/// For a name such as "enter" or "ctrl+shift+up", as xterm has it. Throws the Failure `invalid_params`.
[[nodiscard]] std::string pressed(std::string_view key, const ScreenState& screen);

}  // namespace ttywire::server
