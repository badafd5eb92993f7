#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

#include "system/files/document.hpp"

/// Reads the kinds of value that several sections of a host file have. Each function throws DocumentError.
namespace ttywire {

/// A member that is an object with no other keys than these, or null if it is absent.
const json::Value& section_of(const Document& file, const json::Value& object, std::string_view key,
                              std::initializer_list<std::string_view> keys);

[[nodiscard]] std::string required_version(const Document& file, const json::Value& object, std::string_view key);
/// Empty if the member is absent.
[[nodiscard]] std::string optional_version(const Document& file, const json::Value& object, std::string_view key);

/// A whole number from 0, which belongs to `key`.
[[nodiscard]] std::int64_t count_of(const Document& file, const json::Value& value, std::string_view key);
[[nodiscard]] std::optional<std::int64_t> optional_count(const Document& file, const json::Value& object,
                                                         std::string_view key);

[[nodiscard]] const json::Value& placeholders_of(const Document& file, const json::Value& object);

/// Makes a value of a key, or of a part of a string, so that an error in it is reported at the line of `place`.
[[nodiscard]] json::Value word_at(const json::Value& place, std::string_view word);

}  // namespace ttywire
