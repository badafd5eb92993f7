#pragma once

#include <string>
#include <string_view>

namespace ttywire {

/// Any bytes as one line of XML or HTML, for an element or a quoted attribute. XML 1.0 has no way to write most
/// controls, so they are spelt out as `printable` does.
[[nodiscard]] std::string markup(std::string_view bytes);
/// As `markup`, but line feeds stay.
[[nodiscard]] std::string markup_lines(std::string_view bytes);

/// Leaves only letters, digits and `-._~@/` as they are, so that it serves for a URI's path and for a file's name.
[[nodiscard]] std::string percent_encoded(std::string_view bytes);

}  // namespace ttywire
