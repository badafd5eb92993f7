#include "remote/assignments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/process.hpp"

namespace ttywire::remote {
namespace {

using api::Json;

Json parsed_argument(std::string_view text, std::string_view what) {
  json::Parsed parsed = json::parse(text);
  if (!parsed.value)
    throw InputError(fmt::format("{} is not JSON: {} at byte {}", what, parsed.error, parsed.error_offset));
  if (parsed.pruned) throw InputError(fmt::format("{} holds too many values, or nests too deep", what));
  return std::move(*parsed.value);
}

const api::Param& param_named(const api::Method& method, std::string_view key) {
  std::vector<std::string> names;
  for (const api::Param& param : method.params) {
    if (param.name == key || (!key.empty() && param.alias == key)) return param;
    names.push_back(param.name);
  }
  throw InputError(
      fmt::format("{} has no param {}; it takes {}", method.name, key, names.empty() ? "none" : join(names, ", ")));
}

Json assigned_value(const api::Param& param, std::string_view text, const Json& earlier) {
  if (param.type == api::ParamType::handle && param.kind == api::Kind::surface) text = surface_argument(text);
  if (param.type == api::ParamType::object || param.type == api::ParamType::string_map ||
      (param.list && text.starts_with('['))) {
    return parsed_argument(text, param.name);
  }
  // The server treats an empty id as absent, so an unset shell variable would target whatever has the focus.
  if (text.empty() && param.type == api::ParamType::handle) throw InputError(param.name + " is empty");
  if (!param.list) {
    if (!earlier.is(json::Type::null)) throw InputError(param.name + " is given twice");
    const bool is_path =
        (param.type == api::ParamType::directory || param.type == api::ParamType::file) && !text.empty();
    return is_path ? Json(std::filesystem::absolute(text).string()) : Json(text);
  }
  Json list = Json::array(earlier.items());
  list.items().emplace_back(text);
  return list;
}

}  // namespace

std::string_view own_surface() { return os::environment_variable("PROGRAMA_SURFACE_ID"); }

std::string_view surface_argument(std::string_view word) {
  if (word != "self") return word;
  if (own_surface().empty()) throw InputError("`self` works only inside a surface, and PROGRAMA_SURFACE_ID is not set");
  return own_surface();
}

Json read_assignments(const api::Method* method, std::span<const std::string> words) {
  if (words.size() == 1 && words[0].starts_with('{')) return parsed_argument(words[0], "the argument");
  Json params = Json::object();
  for (const std::string_view word : words) {
    const std::size_t equals = word.find('=');
    if (equals == std::string_view::npos) {
      throw InputError(
          fmt::format("{} is not key=value; put text that has spaces in quotes", shell_quote(abridge(word, 60))));
    }
    const std::string_view key = word.substr(0, equals);
    const std::string_view text = word.substr(equals + 1);
    const bool is_typed = method != nullptr && std::ranges::count(method->unused, key) == 0;
    params.set(key, is_typed ? assigned_value(param_named(*method, key), text, params[key]) : Json(text));
  }
  return params;
}

}  // namespace ttywire::remote
