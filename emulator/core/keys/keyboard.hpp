#pragma once

#include <string>
#include <string_view>

#include "core/keys/key_names.hpp"
#include "ttywire/terminal.hpp"

/// The bytes that a child gets for what is typed and pasted.
namespace ttywire::keys {

/// As xterm 379 sends it, where Alt sends ESC and Backspace sends DEL.
[[nodiscard]] std::string encode(const Chord& chord, const ScreenState& screen);

/// As xterm sends a paste, in which each line break presses Return. Other controls but tabs become spaces, so that the
/// text cannot end the bracketed paste.
[[nodiscard]] std::string encode_paste(std::string_view text, const ScreenState& screen);

// The rest is for the clients of the socket.

/// Each LF and each CR presses Return.
[[nodiscard]] std::string typed(std::string_view text);

/// As `encode_paste`, but it never presses Return or Tab: a line break is an LF, and without bracketed paste line
/// breaks and tabs become spaces.
[[nodiscard]] std::string pasted(std::string_view text, const ScreenState& screen);

struct Pressed {
  std::string bytes;              ///< Empty if there is no such key.
  std::string_view unmodifiable;  ///< The key's name, if it exists only without modifiers.
};

/// As `encode`, for a name such as "ctrl+shift+up". But the letters, the backslash, Return, Tab, Escape, Backspace and
/// Space have the bytes that release 0.1.0 gave them, whatever the modes.
[[nodiscard]] Pressed press(std::string_view key, const ScreenState& screen);

}  // namespace ttywire::keys
