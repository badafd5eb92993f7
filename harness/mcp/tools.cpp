#include "mcp/tools.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <utility>

#include "api/params.hpp"
#include "api/reference.hpp"
#include "mcp/embedded.hpp"
#include "system/files/document.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"

namespace ttywire::mcp {
namespace {

using api::ParamType;

/// Their effect ends with their connection, and each tool call has a connection of its own.
constexpr auto connection_methods = std::to_array<std::string_view>(
    {"auth.login", "subscribe", "unsubscribe", "surface.attach", "notification.claim_banners"});

bool needs_lasting_connection(std::string_view method) { return std::ranges::count(connection_methods, method) > 0; }

const char* schema_type(ParamType type) {
  switch (type) {
    case ParamType::integer: return "integer";
    case ParamType::number: return "number";
    case ParamType::boolean: return "boolean";
    case ParamType::object:
    case ParamType::string_map: return "object";
    case ParamType::name:
    case ParamType::text:
    case ParamType::url:
    case ParamType::directory:
    case ParamType::file:
    case ParamType::handle: break;
  }
  return "string";
}

Json schema_of(const api::Param& param) {
  Json schema = Json::object({{"type", schema_type(param.type)}});
  if (!param.choices.empty()) schema.set("enum", Json::array({param.choices.begin(), param.choices.end()}));
  if (param.min) schema.set("minimum", json_number(*param.min));
  if (param.max) schema.set("maximum", json_number(*param.max));
  if (param.list) schema = Json::object({{"type", "array"}, {"items", schema}});
  if (!param.fallback.is(json::Type::null)) schema.set("default", param.fallback);
  if (!param.doc.empty()) schema.set("description", param.doc);
  return schema;
}

Json listing_of(const Tool& tool) {
  Json properties = Json::object();
  Json required = Json::array();
  for (const api::Param& param : tool.shown) {
    properties.set(param.name, schema_of(param));
    if (param.required) required.items().emplace_back(param.name);
  }
  return Json::object(
      {{"name", tool.name},
       {"description", tool.description},
       {"inputSchema", Json::object({{"type", "object"}, {"properties", properties}, {"required", required}})},
       {"annotations", Json::object({{"readOnlyHint", tool.is_read_only}})}});
}

Tool read_tool(const Document& file, const api::Method& method, const Json& entry) {
  Tool tool{.name = replace_all(method.name, ".", "_"),
            .description = std::string(entry["description"].string()),
            .method = &method,
            .defaults = entry["defaults"],
            .is_read_only = entry["read_only"].is_true()};
  for (const auto& [name, doc] : entry["params"].members()) {
    const auto found = std::ranges::find(method.params, name, &api::Param::name);
    if (found == method.params.end()) file.fail(doc, "the contract has no such param");
    api::Param& param = tool.shown.emplace_back(*found);
    if (name == "surface_id") param.doc = "The terminal, such as surface:2, from workspace_create or system_tree.";
    if (!doc.string().empty()) param.doc = doc.string();
    if (const Json* fallback = tool.defaults.find(name)) param.fallback = *fallback;
  }
  return tool;
}

/// Drops the nulls of `given`, replaces aliases, and makes paths absolute, since the server has another directory.
/// The error for an unknown key lists `offered`.
Json known_params(const api::Method& method, const Json& given, const std::vector<api::Param>& offered) {
  Json params = Json::object();
  for (const json::Member& member : given.members()) {
    const auto param = std::ranges::find_if(method.params, [&](const api::Param& known) {
      return known.name == member.key || (!known.alias.empty() && known.alias == member.key);
    });
    if (param == method.params.end()) {
      if (std::ranges::count(method.unused, member.key) > 0) continue;
      std::vector<std::string> names(offered.size());
      std::ranges::transform(offered, names.begin(), &api::Param::name);
      throw api::invalid_params(fmt::format("There is no argument {}; the arguments are: {}",
                                            json::quote(abridge(member.key, 64)),
                                            names.empty() ? "none" : join(names, ", ")));
    }
    if (member.value.is(json::Type::null)) continue;
    const bool is_path =
        (param->type == ParamType::directory || param->type == ParamType::file) && !member.value.string().empty();
    params.set(param->name, is_path ? Json(std::filesystem::absolute(member.value.string()).string()) : member.value);
  }
  // A server that we found may have been started anywhere.
  if (method.name == "workspace.create" && params.find("working_directory") == nullptr) {
    params.set("working_directory", std::filesystem::current_path().string());
  }
  return params;
}

}  // namespace

Tools::Tools()
    : calling_{.name = "call_method",
               .params = {{.name = "method", .doc = "Its name, such as surface.send_mouse.", .required = true},
                          {.name = "params", .type = ParamType::object, .doc = "As describe_method lists them."}}},
      describing_{.name = "describe_method",
                  .params = {{.name = "method", .doc = "Leave it out to list the names of all methods."}}} {
  const EmbeddedFile& embedded = mcp_files().front();
  const Document file(std::string(embedded.path), embedded.text);
  instructions_ = file.root()["instructions"].string();
  for (const auto& [name, entry] : file.root()["tools"].members()) {
    tools_.push_back(read_tool(file, method_named(name), entry));
  }
  tools_.push_back({.name = describing_.name,
                    .description = "Lists the methods that call_method can call, or gives one method's params, result "
                                   "and errors.",
                    .method = &describing_,
                    .shown = describing_.params,
                    .is_read_only = true});
  tools_.push_back({.name = calling_.name,
                    .description = "Calls any method of the terminal server, and returns its result. Use it for what "
                                   "the other tools lack: the mouse, pasting, split panes, git worktrees, listening "
                                   "ports, notifications and layouts. Call describe_method first.",
                    .method = &calling_,
                    .shown = calling_.params});
}

Json Tools::list() const {
  Json listed = Json::array();
  for (const Tool& tool : tools_) listed.items().push_back(listing_of(tool));
  return listed;
}

const Tool* Tools::find(std::string_view name) const {
  const auto found = std::ranges::find(tools_, name, &Tool::name);
  return found == tools_.end() ? nullptr : &*found;
}

MethodCall Tools::call_of(const Tool& tool, const Json& arguments) const {
  Json params = known_params(*tool.method, arguments, tool.shown);
  for (const auto& [key, value] : tool.defaults.members()) {
    if (params.find(key) == nullptr) params.set(key, value);
  }
  if (tool.method != &calling_ && tool.method != &describing_) return {tool.method, std::move(params)};

  const api::Params read(*tool.method, params);
  if (!read.has("method")) return {.answer = method_names()};
  const api::Method& method = method_named(read.text("method"));
  if (tool.method == &calling_) return {&method, known_params(method, read["params"], method.params)};
  return {.answer = api::method_reference(method) +
                    (method.targets ? "\nA target is a surface_id, a workspace_id or a window_id.\n" : "")};
}

const api::Method& Tools::method_named(std::string_view name) const {
  const api::Method* method = contract_.find(name);
  if (method == nullptr) {
    throw api::Failure("method_not_found", fmt::format("There is no method {}; describe_method lists them",
                                                       json::quote(abridge(name, 64))));
  }
  if (needs_lasting_connection(name)) {
    throw api::Failure("not_supported", fmt::format("{} needs a connection that stays open, and a tool call has none; "
                                                    "to watch a terminal, use surface_wait",
                                                    name));
  }
  return *method;
}

std::string Tools::method_names() const {
  std::string text;
  for (const api::Family& family : contract_.families()) {
    std::vector<std::string_view> names;
    for (const api::Method& method : family.methods) {
      if (!needs_lasting_connection(method.name)) names.push_back(method.name);
    }
    if (!names.empty()) text += fmt::format("{}: {}\n", family.name, join(names, ", "));
  }
  return text;
}

}  // namespace ttywire::mcp
