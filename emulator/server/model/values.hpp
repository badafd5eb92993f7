#pragma once

#include <string>
#include <string_view>

#include "support/json.hpp"

/// Values as the socket spells them.
namespace ttywire::server {

/// Random, in upper case.
[[nodiscard]] std::string new_uuid();
/// In upper case. Empty if `text` is not a UUID.
[[nodiscard]] std::string normalized_uuid(std::string_view text);

/// Seconds since 1970, to the microsecond.
[[nodiscard]] double unix_time();
/// ISO 8601 in UTC: "2026-10-02T09:15:00Z", or with milliseconds.
[[nodiscard]] std::string iso_time(double seconds, bool with_fraction = false);

/// `value` must be finite.
[[nodiscard]] json::Value json_number(double value);

/// In lower-case hex.
[[nodiscard]] std::string sha256(std::string_view bytes);

}  // namespace ttywire::server
