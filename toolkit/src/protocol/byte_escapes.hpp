#pragma once

#include <string>
#include <string_view>

/// Escapes of the form `lead` and two hex digits: `%1b` in a URL, `\x1b` in OSC 633.
namespace ttywire {

/// A `lead` without its digits stays as it is. Where `lead` is `\x`, `\\` is a backslash.
[[nodiscard]] std::string unescape_bytes(std::string_view text, std::string_view lead);

/// Escapes spaces, controls, bad UTF-8 and the bytes that would be read as syntax.
[[nodiscard]] std::string escape_bytes(std::string_view text, std::string_view lead);

}  // namespace ttywire
