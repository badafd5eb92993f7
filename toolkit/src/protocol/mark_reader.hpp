#pragma once

#include <optional>
#include <string_view>

#include "ttywire/protocol/mark.hpp"

namespace ttywire::shell {

/// `payload` follows the OSC's number. Absent for a letter or property that bounds no block, which is no fault.
[[nodiscard]] std::optional<Mark> decode_mark(MarkFamily family, std::string_view payload);

}  // namespace ttywire::shell
