#include "api/contract.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>

#include "api/embedded.hpp"
#include "system/files/document.hpp"

namespace ttywire::api {
namespace {

using json::Type;

constexpr std::string_view contract_folder = "emulator/api/contract/";
constexpr auto plain_type_names = std::to_array<std::string_view>(
    {"name", "text", "integer", "number", "boolean", "object", "string_map", "url", "directory", "file"});

void read_type(const Document& file, const Json& word, Param& param) {
  if (const auto found = std::ranges::find(plain_type_names, word.string()); found != plain_type_names.end()) {
    param.type = static_cast<ParamType>(found - plain_type_names.begin());
    return;
  }
  param.type = ParamType::handle;
  for (const Kind kind : {Kind::window, Kind::workspace, Kind::pane, Kind::surface}) {
    param.kind = kind;
    if (name(kind) == word.string()) return;
  }
  file.fail(word, "unknown type");
}

Param read_param(const Document& file, const json::Member& member) {
  const Json& spec = file.expect(member.value, Type::object, member.key);
  file.allow_only(spec, {"type", "doc", "alias", "default", "required", "list", "not_empty", "resolve", "min", "max",
                         "clamp", "max_bytes", "choices", "exact"});
  const auto flag = [&](std::string_view key) { return file.flag(spec, key); };
  const auto bound = [&](std::string_view key) -> std::optional<double> {
    const auto value = file.optional(spec, key, Type::number).integer();
    return value ? std::optional(static_cast<double>(*value)) : std::nullopt;
  };
  Param param{.name = member.key,
              .doc = file.text(spec, "doc"),
              .alias = file.text(spec, "alias"),
              .fallback = spec["default"],
              .required = flag("required"),
              .list = flag("list"),
              .not_empty = flag("not_empty"),
              .resolve = spec.find("resolve") == nullptr || flag("resolve"),
              .min = bound("min"),
              .max = bound("max"),
              .clamp = flag("clamp"),
              .max_bytes = file.optional(spec, "max_bytes", Type::number).unsigned_integer(),
              .choices = file.texts(spec, "choices"),
              .exact = flag("exact")};
  read_type(file, file.required(spec, "type", Type::string), param);
  if (param.name == "surface_id") param.alias = "tab_id";
  return param;
}

void add_targets(std::vector<Param>& params) {
  for (const Kind kind : {Kind::window, Kind::workspace, Kind::surface}) {
    const std::string key = std::string(name(kind)) + "_id";
    if (std::ranges::find(params, key, &Param::name) != params.end()) continue;
    params.push_back(
        {.name = key, .type = ParamType::handle, .kind = kind, .alias = kind == Kind::surface ? "tab_id" : ""});
  }
}

std::vector<std::string> expand_result(const std::vector<std::string>& words) {
  std::vector<std::string> keys;
  for (const std::string& word : words) {
    if (!word.starts_with('@')) {
      keys.push_back(word);
      continue;
    }
    const std::size_t end = std::min(word.find('?'), word.size());
    for (const char* suffix : {"_id", "_ref"}) keys.push_back(word.substr(1, end - 1) + suffix + word.substr(end));
  }
  return keys;
}

Method read_method(const Document& file, const json::Member& member) {
  const Json& spec = file.expect(member.value, Type::object, member.key);
  file.allow_only(spec, {"summary", "targets", "focus_intent", "params", "unused", "one_of", "result", "errors"});
  Method method{.name = member.key,
                .summary = std::string(file.required(spec, "summary", Type::string).string()),
                .unused = file.texts(spec, "unused"),
                .one_of = file.texts(spec, "one_of"),
                .result = expand_result(file.texts(spec, "result")),
                .errors = file.texts(spec, "errors"),
                .targets = file.flag(spec, "targets"),
                .focus_intent = file.flag(spec, "focus_intent")};
  for (const json::Member& param : file.optional(spec, "params", Type::object).members()) {
    method.params.push_back(read_param(file, param));
  }
  if (method.targets) add_targets(method.params);
  return method;
}

Family read_family(const Document& file) {
  file.allow_only(file.root(), {"schema", "family", "summary", "internal", "methods"});
  Family family{std::string(file.required(file.root(), "family", Type::string).string()),
                std::string(file.required(file.root(), "summary", Type::string).string())};
  for (const json::Member& method : file.required(file.root(), "methods", Type::object).members()) {
    family.methods.push_back(read_method(file, method));
  }
  return family;
}

/// The start of `text`, up to the brace that closes its first object.
std::string_view through_first_object(std::string_view text) {
  std::size_t depth = 0;
  bool is_in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\\') {
      ++at;
    } else if (text[at] == '"') {
      is_in_string = !is_in_string;
    } else if (!is_in_string && text[at] == '{') {
      ++depth;
    } else if (!is_in_string && text[at] == '}' && --depth == 0) {
      return text.substr(0, at + 1);
    }
  }
  return text;
}

}  // namespace

std::optional<Method> built_in_method(std::string_view name) {
  // Of all the keys that hold an object, only those of methods are indented by four spaces.
  const std::string key = "\n    \"" + std::string(name) + "\": {";
  for (const EmbeddedFile& embedded : contract_files()) {
    const void* found = ::memmem(embedded.text.data(), embedded.text.size(), key.data(), key.size());
    if (found == nullptr) continue;
    const std::string_view rest(static_cast<const char*>(found), embedded.text.data() + embedded.text.size());
    const Document entry(std::string(embedded.path), "{" + std::string(through_first_object(rest)) + "}");
    return read_method(entry, entry.root().members().front());
  }
  return std::nullopt;
}

Contract::Contract() {
  for (const EmbeddedFile& embedded : contract_files()) {
    const Document file(std::string(embedded.path), embedded.text);
    file.expect_schema(1);
    if (embedded.path.substr(contract_folder.size()) == "protocol.json") {
      protocol_ = file.root();
    } else if (file.flag(file.root(), "internal")) {
      std::ranges::move(read_family(file).methods, std::back_inserter(internal_methods_));
    } else {
      families_.push_back(read_family(file));
    }
  }
  for (const Family& family : families_) {
    for (const Method& method : family.methods) methods_.emplace(method.name, &method);
  }
}

const Method* Contract::find(std::string_view name) const {
  if (const auto found = methods_.find(name); found != methods_.end()) return found->second;
  const auto internal = std::ranges::find(internal_methods_, name, &Method::name);
  return internal == internal_methods_.end() ? nullptr : &*internal;
}

std::string_view type_name(const Param& param) noexcept {
  return param.type == ParamType::handle ? name(param.kind) : plain_type_names[static_cast<std::size_t>(param.type)];
}

}  // namespace ttywire::api
