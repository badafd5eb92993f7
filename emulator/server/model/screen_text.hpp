#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "ttywire/terminal.hpp"

namespace ttywire::server {

/// That many last lines, at least one, of the scrollback and the screen. The alternate screen follows the primary one.
/// Wrapped lines are joined, and blank lines at the end are left out.
[[nodiscard]] std::string last_lines(const Terminal& core, std::size_t count);
/// The same of any text.
[[nodiscard]] std::string_view last_lines(std::string_view text, std::size_t count) noexcept;

}  // namespace ttywire::server
