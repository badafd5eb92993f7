#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "system/files/document.hpp"
#include "system/os/files.hpp"

/// What a host file says of where hooks are configured, and of what the host accepts there. See docs/host-files.md.
namespace ttywire {

/// What a host accepts as one member of an object.
struct FieldRule {
  std::string key;  ///< With dots.
  bool is_required = false;
  std::vector<std::string> types;  ///< Empty if the value is a string that matches `regex`.
  std::string regex;
  std::string expected;  ///< For people.
};
using FieldRules = std::vector<FieldRule>;

/// How a manifest holds hooks itself: not at all, as a table of events, as a whole hooks file, or in either way.
enum class InlineHooks : std::uint8_t { none, bare, wrapped, either };

/// All empty if the host has no plugins.
struct PluginRules {
  std::vector<std::string> manifests;  ///< Each marks a folder as this host's plugin.
  std::string fallback_manifest;       ///< Read if those are missing. It belongs to another host.
  bool requires_manifest = false;
  bool has_generic_manifest_name = false;  ///< Other programs use the name of the first of `manifests` too.
  FieldRules manifest_fields;
  std::vector<std::string> hooks_files;  ///< The first one that exists is read.
  struct {
    InlineHooks form = InlineHooks::none;
    bool replaces_hooks_file = false;
    bool is_single_path = false;
    bool refuses_bad_path = false;
    std::string reports_repeated_file_before;  ///< A version.
    json::Value placeholders;
  } manifest_hooks;
  bool has_optional_dot_slash = false;
  std::string refuses_unknown_events_before;  ///< A version.
  std::string install_folder;                 ///< In the home.
  std::string option_placeholder;             ///< What comes before an option's name; a brace follows it.
  std::string option_variable;
  std::string marketplace_file;
  FieldRules marketplace_fields;

  [[nodiscard]] bool exists() const { return !manifests.empty(); }
  /// The usual names.
  [[nodiscard]] std::string manifest() const { return exists() ? manifests[0] : ""; }
  [[nodiscard]] std::string hooks_file() const { return exists() ? hooks_files[0] : ""; }

  /// The manifest in `folder` that marks it as this host's plugin. Empty if there is none.
  [[nodiscard]] os::Path own_manifest_in(const os::Path& folder) const;
  /// The file that the host reads there, or where it should be.
  [[nodiscard]] os::Path manifest_in(const os::Path& folder) const;
  [[nodiscard]] os::Path hooks_file_in(const os::Path& folder) const;
  /// A manifest that cannot be read counts, so that its fault is reported.
  [[nodiscard]] bool has_hooks_in(const os::Path& folder) const;
};

struct HookRules {
  std::chrono::milliseconds timeout_unit{};
  std::map<std::string, FieldRules, std::less<>> types;  ///< It has "command".
  FieldRules group_fields;
  std::vector<std::string> allowed_file_keys;  ///< Empty for any.
  std::vector<std::string> non_event_keys;     ///< Allowed beside the events.
  bool is_strict = false;                      ///< A bad entry loses its whole file,
  std::vector<std::string> strict_events;      ///< or does so only under these events.
  struct {
    std::string tool, command, path;
  } if_fields;           ///< The fields of the input that a hook's `if` is tried on.
  bool is_flat = false;  ///< An event lists its hooks, which need no group around them.
  bool is_type_optional = false;
  bool has_top_level_events = false;  ///< A hooks file may leave out the "hooks" around its events.
  std::string command_key;            ///< Where it is missing, "command" is read.
  std::string timeout_key;            ///< Where it is missing, "timeout" is read.
  std::optional<std::int64_t> milliseconds_from;
  std::optional<std::int64_t> file_version;
  std::string file_off_key;  ///< The key that turns off the hooks of its own file.
  bool refuses_empty_matcher = false;
};

/// Where the host reads a settings file of some name.
enum class SettingsScope : std::uint8_t { anywhere, project, home, nowhere };

struct SettingsRules {
  std::string folder;                                        ///< Empty if the host has no hooks in settings.
  std::vector<std::pair<std::string, SettingsScope>> files;  ///< A later one overrides an earlier one.
  FieldRules fields;
  bool allows_comments = false;
  bool fault_stops_host = false;
  std::string refuses_unknown_events_before;
  json::Value off_when;  ///< Keys, each with the value that turns hooks off.
  std::string env_key;
  std::string disabled_key;
  std::string states_key;
  std::string program_key;  ///< Also the name of the event for which the program runs.
  std::string remark;
  std::string project_folder;  ///< If a project's has another name than the home's.
  bool has_lenient_globs = false;

  [[nodiscard]] std::vector<std::string> folders() const;
};

/// Each takes the root of a host file, and throws DocumentError.
[[nodiscard]] PluginRules read_plugin_rules(const Document& file, const json::Value& root);
[[nodiscard]] HookRules read_hook_rules(const Document& file, const json::Value& root);
[[nodiscard]] SettingsRules read_settings_rules(const Document& file, const json::Value& root);

}  // namespace ttywire
