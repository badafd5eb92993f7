#include "arguments.hpp"

#include <algorithm>
#include <span>

#include "base/ascii.hpp"

namespace ttywire::wasm {
namespace {

std::string listed(std::span<const std::string_view> names) {
  std::string list;
  for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

}  // namespace

const json::Value& Arguments::value(std::string_view key) {
  known_.push_back(key);
  return (*object_)[key];
}

const json::Value* Arguments::typed(std::string_view key, json::Type type) {
  const json::Value& given = value(key);
  if (given.is(type)) return &given;
  if (!given.is(json::Type::null)) fail(std::string(key).append(" must be ").append(describe(type)));
  return nullptr;
}

std::optional<std::string> Arguments::text(std::string_view key) {
  const json::Value* const given = typed(key, json::Type::string);
  return given != nullptr ? std::optional<std::string>(given->string()) : std::nullopt;
}

std::string Arguments::required_text(std::string_view key) { return required(key, text(key)); }

std::optional<bool> Arguments::flag(std::string_view key) {
  const json::Value* const given = typed(key, json::Type::boolean);
  return given != nullptr ? std::optional(given->is_true()) : std::nullopt;
}

std::optional<std::int64_t> Arguments::integer(std::string_view key, std::int64_t least, std::int64_t most) {
  const json::Value& given = value(key);
  const std::optional<std::int64_t> read = given.integer();
  if (given.is(json::Type::null) || (read && *read >= least && *read <= most)) return read;
  fail(std::string(key) + " must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
  return std::nullopt;
}

std::optional<std::size_t> Arguments::index_in(std::string_view key, std::initializer_list<std::string_view> names) {
  const json::Value& given = value(key);
  if (const auto* const found = std::ranges::find(names, given.string()); found != names.end()) {
    return static_cast<std::size_t>(found - names.begin());
  }
  if (!given.is(json::Type::null)) fail(std::string(key) + " must be one of " + listed({names.begin(), names.size()}));
  return std::nullopt;
}

std::uint64_t Arguments::id(std::string_view key, const json::Value& given) {
  constexpr std::uint64_t max_safe_integer = (std::uint64_t{1} << 53U) - 1;
  const bool is_text = given.is(json::Type::string);
  const auto read = is_text ? parse_integer<std::uint64_t>(given.string()) : given.unsigned_integer();
  if (!read || (!is_text && *read > max_safe_integer)) {
    fail(std::string(key) + " must be a whole number of 64 bits. If it is 2 ** 53 or more, pass a string or a BigInt");
  }
  return read.value_or(0);
}

void Arguments::fail(std::string message) {
  if (error_.empty()) error_ = std::move(message);
}

bool Arguments::ok() {
  if (!object_->is(json::Type::object)) error_ = "the argument must be an object";
  for (const json::Member& member : object_->members()) {
    if (std::ranges::find(known_, member.key) != known_.end()) continue;
    // This replaces any earlier error, since a misspelt key explains a missing one.
    error_ = "unknown key " + json::quote(member.key) + "; the keys are " + listed(known_);
    break;
  }
  return error_.empty();
}

}  // namespace ttywire::wasm
