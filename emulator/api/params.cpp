#include "api/params.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"

namespace ttywire::api {
namespace {

[[noreturn]] void refuse_param(const Param& param, std::string_view reason) {
  throw bad_param(param.name, fmt::format("{} {}", param.name, reason));
}

void expect_size_allowed(const Param& param, std::size_t bytes) {
  if (param.max_bytes && bytes > *param.max_bytes) {
    refuse_param(param, fmt::format("has {} bytes, and the limit is {}", bytes, *param.max_bytes));
  }
}

/// From a JSON number, or a string that spells one.
std::optional<double> finite_number(const Json& value) {
  const std::string spelling(value.is(json::Type::number) ? value.spelling() : utf8::trim(value.string()));
  if (spelling.empty() || spelling.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nullopt;
  char* end = nullptr;
  const double number = std::strtod(spelling.c_str(), &end);
  return *end == '\0' && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

Json checked_number(const Param& param, const Json& value) {
  constexpr double largest_exact = 9007199254740992.0;
  const bool is_integer = param.type == ParamType::integer;
  const std::optional<double> given = finite_number(value);
  if (!given || (is_integer && *given != std::trunc(*given))) {
    refuse_param(param, is_integer ? "must be an integer" : "must be a finite number");
  }
  const double low = param.min.value_or(-largest_exact);
  const double high = param.max.value_or(largest_exact);
  if (!param.clamp && *given < low) refuse_param(param, fmt::format("must be at least {}", low));
  if (!param.clamp && *given > high) refuse_param(param, fmt::format("must be at most {}", high));
  const double number = std::clamp(*given, low, high);
  return is_integer ? Json(static_cast<std::int64_t>(number)) : json_number(number);
}

Json checked_boolean(const Param& param, const Json& value) {
  if (value.is(json::Type::boolean)) return value;
  if (value.is(json::Type::number)) return finite_number(value) != 0.0;
  const std::optional<bool> word = boolean_word(value.string());
  if (!word) refuse_param(param, "must be true or false");
  return *word;
}

bool is_web_address(std::string_view text) {
  const std::size_t mark = text.find("://");
  if (mark == std::string_view::npos || mark + 3 == text.size()) return false;
  const std::string scheme = lower_case(text.substr(0, mark));
  return (scheme == "http" || scheme == "https") && utf8::find_control(text) == std::string_view::npos;
}

Json checked_string(const Param& param, const Json& value) {
  if (!value.is(json::Type::string))
    refuse_param(param, fmt::format("must be a string, not {}", describe(value.type())));
  const bool is_verbatim = param.type == ParamType::text;
  std::string text = utf8::repair(is_verbatim ? value.string() : utf8::trim(value.string()));
  if (text.empty() && !is_verbatim) return {};
  if (text.empty() && param.not_empty) refuse_param(param, "must not be empty");
  if (!is_verbatim && text.find('\0') != std::string::npos) refuse_param(param, "must not hold a NUL");
  expect_size_allowed(param, text.size());
  if (param.type == ParamType::url && !is_web_address(text)) refuse_param(param, "must be an http or https URL");
  if (param.type == ParamType::handle) {
    const std::optional<std::string> handle = normalized_handle(param.kind, text);
    if (!handle) refuse_param(param, fmt::format("must be a UUID, or a ref such as {}:1", name(param.kind)));
    return *handle;
  }
  if (param.choices.empty()) return text;
  if (!param.exact) text = lower_case(text);
  if (std::ranges::find(param.choices, text) == param.choices.end()) {
    refuse_param(param, "must be one of: " + join(param.choices, ", "));
  }
  return text;
}

Json checked_object(const Param& param, const Json& value) {
  if (!value.is(json::Type::object)) refuse_param(param, "must be an object");
  if (param.type == ParamType::object) return value;
  std::size_t bytes = 0;
  for (const auto& [key, entry] : value.members()) {
    bytes += key.size() + entry.string().size() + 2;  // As the system counts them: "KEY=VALUE" and a NUL.
    if (key.empty() || key.find_first_of(std::string_view("=\0", 2)) != std::string::npos) {
      refuse_param(param, fmt::format("cannot have a variable named \"{}\"", printable(abridge(key, 64))));
    }
    if (!entry.is(json::Type::string) || entry.string().find('\0') != std::string_view::npos) {
      refuse_param(param, fmt::format("must give {} a string without NUL", printable(abridge(key, 64))));
    }
  }
  expect_size_allowed(param, bytes);
  return value;
}

/// Null if it counts as absent.
Json checked_item(const Param& param, const Json& value) {
  switch (param.type) {
    case ParamType::integer:
    case ParamType::number: return checked_number(param, value);
    case ParamType::boolean: return checked_boolean(param, value);
    case ParamType::object:
    case ParamType::string_map: return checked_object(param, value);
    case ParamType::name:
    case ParamType::text:
    case ParamType::url:
    case ParamType::directory:
    case ParamType::file:
    case ParamType::handle: break;
  }
  return checked_string(param, value);
}

Json checked(const Param& param, const Json& value) {
  if (value.is(json::Type::null)) return {};
  if (!param.list) return checked_item(param, value);
  Json list = value.is(json::Type::array) ? value : Json::array({value});
  for (Json& item : list.items()) {
    item = checked_item(param, item);
    if (item.is(json::Type::null)) refuse_param(param, "must not hold an empty string");
  }
  if (param.not_empty && list.items().empty()) refuse_param(param, "must not be empty");
  return list;
}

}  // namespace

std::optional<bool> boolean_word(std::string_view word) {
  const std::string lower = lower_case(utf8::trim(word));
  if (lower == "1" || lower == "true" || lower == "yes" || lower == "on") return true;
  if (lower == "0" || lower == "false" || lower == "no" || lower == "off") return false;
  return std::nullopt;
}

Params::Params(const Method& method, const Json& given) : method_(&method) {
  for (const Param& param : method.params) {
    Json value = checked(param, given[param.name]);
    if (value.is(json::Type::null) && !param.alias.empty() && given.find(param.alias) != nullptr) {
      Param as_sent = param;  // An error names the key that the client used.
      as_sent.name = param.alias;
      value = checked(as_sent, given[param.alias]);
    }
    if (value.is(json::Type::null) && param.required) refuse_param(param, "is required");
    if (value.is(json::Type::null)) value = param.fallback;
    values_.set(param.name, std::move(value));
  }
  // A flag that is false does not count as given.
  const auto is_chosen = [this](const std::string& key) { return has(key) && (*this)[key].spelling() != "false"; };
  if (!method.one_of.empty() && std::ranges::count_if(method.one_of, is_chosen) != 1) {
    throw invalid_params("Give exactly one of: " + join(method.one_of, ", "));
  }
}

const Json& Params::operator[](std::string_view key) const {
  const Json* value = values_.find(key);
  if (value == nullptr) throw std::logic_error(fmt::format("the contract gives {} no {}", method_->name, key));
  return *value;
}

double Params::number(std::string_view key) const { return finite_number((*this)[key]).value_or(0); }

os::Environment Params::environment(std::string_view key) const {
  os::Environment variables;
  for (const auto& [variable, value] : (*this)[key].members()) variables[variable] = value.string();
  return variables;
}

}  // namespace ttywire::api
