#pragma once

#include <string>

#include "ttywire/protocol/shell_hook.hpp"

namespace ttywire::shell {

/// The hook's `value` object, as compact JSON.
[[nodiscard]] std::string value_json(const Hook& hook);

}  // namespace ttywire::shell
