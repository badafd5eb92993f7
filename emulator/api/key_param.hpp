#pragma once

#include <fmt/format.h>

#include "api/failure.hpp"
#include "core/keys/keyboard.hpp"
#include "system/files/text.hpp"

namespace ttywire::api {

/// The bytes for a key that a request names. Throws the Failure `invalid_params`.
[[nodiscard]] inline std::string pressed(std::string_view key, const ScreenState& screen) {
  keys::Pressed result = keys::press(key, screen);
  if (!result.bytes.empty()) return std::move(result.bytes);
  throw invalid_params(
      result.unmodifiable.empty()
          ? fmt::format("No key is named \"{}\"; examples are enter, up and ctrl-c", printable(abridge(key, 64)))
          : fmt::format("The key {} takes no modifiers", result.unmodifiable),
      Json::object({{"key", key}}));
}

}  // namespace ttywire::api
