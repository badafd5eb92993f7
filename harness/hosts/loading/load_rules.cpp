#include "hosts/loading/load_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "hosts/host_values.hpp"
#include "hosts/loading/config_file.hpp"
#include "hosts/loading/field_rules.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Type;
using json::Value;

/// Files are looked for, and made, under such names, so they must not lead out of their folder.
std::string inner_path(const Document& file, const Value& at, std::string_view path) {
  if (path.empty() || path.starts_with('/') || contains(path, "..") || contains(path, {"\0", 1})) {
    file.fail(at, "this must be a relative path without \"..\"");
  }
  return std::string(path);
}

std::string path_member(const Document& file, const Value& object, std::string_view key) {
  return inner_path(file, object[key], file.required(object, key, Type::string).string());
}

std::string optional_path(const Document& file, const Value& object, std::string_view key) {
  return object.find(key) == nullptr ? "" : path_member(file, object, key);
}

std::vector<std::string> path_list(const Document& file, const Value& object, std::string_view key) {
  std::vector<std::string> paths;
  for (const Value& each : file.required(object, key, Type::array).items())
    paths.push_back(inner_path(file, each, file.expect(each, Type::string, "a path").string()));
  if (paths.empty()) file.fail(object[key], fmt::format("\"{}\" needs at least one path", key));
  return paths;
}

/// Empty if none of them is there.
os::Path first_present(const os::Path& folder, const std::vector<std::string>& names) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return is_present(folder / name); });
  return found == names.end() ? os::Path() : folder / *found;
}

}  // namespace

os::Path PluginRules::own_manifest_in(const os::Path& folder) const { return first_present(folder, manifests); }

os::Path PluginRules::manifest_in(const os::Path& folder) const {
  if (os::Path own = own_manifest_in(folder); !own.empty()) return own;
  return folder /
         (fallback_manifest.empty() || !is_present(folder / fallback_manifest) ? manifest() : fallback_manifest);
}

os::Path PluginRules::hooks_file_in(const os::Path& folder) const {
  const os::Path found = first_present(folder, hooks_files);
  return found.empty() ? folder / hooks_file() : found;
}

bool PluginRules::has_hooks_in(const os::Path& folder) const {
  if (is_present(hooks_file_in(folder))) return true;
  try {
    return is_present(manifest_in(folder)) && load_config(manifest_in(folder)).root.find("hooks") != nullptr;
  } catch (const DocumentError&) {
    return true;
  }
}

std::vector<std::string> SettingsRules::folders() const {
  std::vector<std::string> names{folder, project_folder};
  std::erase(names, "");
  return names;
}

PluginRules read_plugin_rules(const Document& file, const Value& root) {
  const Value& plugin = section_of(file, root, "plugin",
                                   {"manifests", "fallback_manifest", "requires_manifest", "generic_manifest_name",
                                    "manifest_fields", "hooks_files", "manifest_hooks", "optional_dot_slash",
                                    "refuses_unknown_events_before", "install_folder", "options", "marketplace"});
  if (plugin.is(Type::null)) return {};
  const Value& options = section_of(file, plugin, "options", {"placeholder", "variable"});
  const Value& marketplace = section_of(file, plugin, "marketplace", {"file", "fields"});
  PluginRules rules{.manifests = path_list(file, plugin, "manifests"),
                    .fallback_manifest = optional_path(file, plugin, "fallback_manifest"),
                    .requires_manifest = file.flag(plugin, "requires_manifest"),
                    .has_generic_manifest_name = file.flag(plugin, "generic_manifest_name"),
                    .manifest_fields = read_field_rules(file, plugin, "manifest_fields"),
                    .hooks_files = path_list(file, plugin, "hooks_files"),
                    .has_optional_dot_slash = file.flag(plugin, "optional_dot_slash"),
                    .refuses_unknown_events_before = optional_version(file, plugin, "refuses_unknown_events_before"),
                    .install_folder = optional_path(file, plugin, "install_folder"),
                    .option_placeholder = file.text(options, "placeholder"),
                    .option_variable = file.text(options, "variable"),
                    .marketplace_file = marketplace.is(Type::null) ? "" : path_member(file, marketplace, "file"),
                    .marketplace_fields = read_field_rules(file, marketplace, "fields")};
  const Value& hooks = section_of(file, plugin, "manifest_hooks",
                                  {"form", "replaces_hooks_file", "single_path", "refuses_bad_path",
                                   "reports_repeated_file_before", "placeholders"});
  if (hooks.is(Type::null)) return rules;
  using enum InlineHooks;
  rules.manifest_hooks = {file.choice<InlineHooks>(file.required(hooks, "form", Type::string), "\"form\"",
                                                   {{"bare", bare}, {"wrapped", wrapped}, {"either", either}}),
                          file.flag(hooks, "replaces_hooks_file"),
                          file.flag(hooks, "single_path"),
                          file.flag(hooks, "refuses_bad_path"),
                          optional_version(file, hooks, "reports_repeated_file_before"),
                          placeholders_of(file, hooks)};
  return rules;
}

HookRules read_hook_rules(const Document& file, const Value& root) {
  const Value& hooks =
      section_of(file, root, "hooks",
                 {"timeout_unit", "types", "group_fields", "allowed_file_keys", "non_event_keys", "strict", "if_fields",
                  "flat", "optional_type", "top_level_events", "command_key", "timeout_key", "milliseconds_from",
                  "file_version", "file_off_key", "refuses_empty_matcher"});
  const Value& filter = section_of(file, hooks, "if_fields", {"tool", "command", "path"});
  const bool is_switch = hooks["strict"].is(Type::boolean);
  HookRules rules{.timeout_unit = std::chrono::seconds(1),
                  .group_fields = read_field_rules(file, hooks, "group_fields"),
                  .allowed_file_keys = file.texts(hooks, "allowed_file_keys"),
                  .non_event_keys = file.texts(hooks, "non_event_keys"),
                  .is_strict = hooks["strict"].is_true(),
                  .strict_events = is_switch ? std::vector<std::string>() : file.texts(hooks, "strict"),
                  .if_fields = {file.text(filter, "tool"), file.text(filter, "command"), file.text(filter, "path")},
                  .is_flat = file.flag(hooks, "flat"),
                  .is_type_optional = file.flag(hooks, "optional_type"),
                  .has_top_level_events = file.flag(hooks, "top_level_events"),
                  .command_key = file.text(hooks, "command_key", "command"),
                  .timeout_key = file.text(hooks, "timeout_key", "timeout"),
                  .milliseconds_from = optional_count(file, hooks, "milliseconds_from"),
                  .file_version = optional_count(file, hooks, "file_version"),
                  .file_off_key = file.text(hooks, "file_off_key"),
                  .refuses_empty_matcher = file.flag(hooks, "refuses_empty_matcher")};
  if (const Value* unit = hooks.find("timeout_unit")) {
    rules.timeout_unit = std::chrono::milliseconds(
        file.choice<int>(*unit, "\"timeout_unit\"", {{"seconds", 1000}, {"milliseconds", 1}}));
  }
  for (const json::Member& type : file.optional(hooks, "types", Type::object).members())
    rules.types[type.key] = read_field_rules(file, hooks["types"], type.key);
  rules.types.try_emplace("command");
  return rules;
}

SettingsRules read_settings_rules(const Document& file, const Value& root) {
  const Value& settings = section_of(
      file, root, "settings",
      {"folder", "files", "fields", "allows_comments", "fault_stops_host", "refuses_unknown_events_before", "off_when",
       "env_key", "disabled_key", "states_key", "program_key", "remark", "project_folder", "lenient_globs"});
  if (settings.is(Type::null)) return {};
  SettingsRules rules{
      .folder = path_member(file, settings, "folder"),
      .fields = read_field_rules(file, settings, "fields"),
      .allows_comments = file.flag(settings, "allows_comments"),
      .fault_stops_host = file.flag(settings, "fault_stops_host"),
      .refuses_unknown_events_before = optional_version(file, settings, "refuses_unknown_events_before"),
      .off_when = file.optional(settings, "off_when", Type::object),
      .env_key = file.text(settings, "env_key"),
      .disabled_key = file.text(settings, "disabled_key"),
      .states_key = file.text(settings, "states_key"),
      .program_key = file.text(settings, "program_key"),
      .remark = file.text(settings, "remark"),
      .project_folder = optional_path(file, settings, "project_folder"),
      .has_lenient_globs = file.flag(settings, "lenient_globs")};
  for (const char* key : {"folder", "project_folder"}) {
    if (contains(settings[key].string(), "/"))
      file.fail(settings[key], fmt::format("\"{}\" must be one name, without a slash", key));
  }
  for (const auto& [name, scope] : file.required(settings, "files", Type::object).members()) {
    using enum SettingsScope;
    rules.files.emplace_back(inner_path(file, scope, name),
                             file.choice<SettingsScope>(
                                 scope, fmt::format("\"{}\"", name),
                                 {{"anywhere", anywhere}, {"project", project}, {"home", home}, {"nowhere", nowhere}}));
  }
  return rules;
}

}  // namespace ttywire
