#pragma once

#include <string>
#include <string_view>

#include "ttywire/vt/events.hpp"

namespace ttywire::vt {

/// The bytes that make `multiplexer` hand `sequence` to the terminal outside it. tmux 3.3 and later also need
/// `allow-passthrough on`.
///
/// screen keeps only the low byte of each character, which turns U+011B into ESC. So it is given everything outside
/// ASCII as `\uXXXX`: the same text inside a JSON string, and visible escapes anywhere else.
[[nodiscard]] std::string wrap(std::string_view sequence, Multiplexer multiplexer);

}  // namespace ttywire::vt
