#include "hosts/host_values.hpp"

#include <fmt/format.h>

#include "hosts/host.hpp"

namespace ttywire {

using json::Type;
using json::Value;

const Value& section_of(const Document& file, const Value& object, std::string_view key,
                        std::initializer_list<std::string_view> keys) {
  const Value& section = file.optional(object, key, Type::object);
  file.allow_only(section, keys);
  return section;
}

std::string required_version(const Document& file, const Value& object, std::string_view key) {
  const Value& version = file.required(object, key, Type::string);
  if (!version_numbers(version.string()))
    file.fail(version, fmt::format("\"{}\" must be numbers joined by dots, such as 1.2.3", key));
  return std::string(version.string());
}

std::string optional_version(const Document& file, const Value& object, std::string_view key) {
  return object.find(key) == nullptr ? "" : required_version(file, object, key);
}

std::int64_t count_of(const Document& file, const Value& value, std::string_view key) {
  const std::int64_t number = value.integer().value_or(-1);
  if (number < 0) file.fail(value, fmt::format("\"{}\" takes whole numbers from 0", key));
  return number;
}

std::optional<std::int64_t> optional_count(const Document& file, const Value& object, std::string_view key) {
  const Value* value = object.find(key);
  return value == nullptr ? std::nullopt : std::optional(count_of(file, *value, key));
}

const Value& placeholders_of(const Document& file, const Value& object) {
  const Value& placeholders = file.optional(object, "placeholders", Type::object);
  for (const auto& [text, value] : placeholders.members()) {
    if (text.empty()) file.fail(value, "a placeholder cannot be empty");
    file.expect(value, Type::string, "a placeholder's value");
  }
  return placeholders;
}

Value word_at(const Value& place, std::string_view word) {
  Value value = word;
  value.set_offset(place.offset());
  return value;
}

}  // namespace ttywire
