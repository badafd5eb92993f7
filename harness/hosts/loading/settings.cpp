#include "hosts/loading/settings.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>

#include "base/ascii.hpp"
#include "hosts/loading/credentials.hpp"
#include "hosts/loading/field_rules.hpp"
#include "hosts/loading/hook_reader.hpp"
#include "hosts/template.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

namespace fs = std::filesystem;
using json::Type;
using json::Value;

std::string snake_case(std::string_view name) {
  std::string snake;
  for (const char c : name) snake.append(c >= 'A' && c <= 'Z' && !snake.empty() ? "_" : "").push_back(c);
  return lower_case(snake);
}

const Value& setting_of(const ConfigFile& file, const std::string& key) {
  static const Value none;
  const Value* value = key.empty() ? nullptr : find_dotted(file.root, key);
  return value != nullptr ? *value : none;
}

bool is_glob(const std::string& name) { return contains(name, "*"); }

/// `relative` begins in the folder of settings. Only `**` reaches into further folders.
bool fits_file_name(const std::string& name, const os::Path& relative) {
  if (!is_glob(name)) return relative == name;
  return !contains("/" + relative.string(), "/.") &&
         ::fnmatch(name.c_str(), relative.c_str(), contains(name, "**") ? 0 : FNM_PATHNAME) == 0;
}

/// The files at or below `path` that an entry of the host's "files" stands for.
std::vector<os::Path> files_named(const std::string& name, const os::Path& path, const SettingsPlace& place) {
  const os::Path start = (fs::absolute(path) / "").lexically_normal().parent_path().lexically_relative(place.folder);
  const auto fits = [&](const os::Path& below) { return fits_file_name(name, (start / below).lexically_normal()); };
  if (!fs::is_directory(path))
    return !place.base.empty() && fits_file_name(name, start) ? std::vector{path} : std::vector<os::Path>();

  const os::Path fixed = os::Path(name.substr(0, name.find('*'))).lexically_relative(start);
  if (!is_glob(name)) {
    return fits(fixed) && *fixed.begin() != ".." && is_present(path / fixed) ? std::vector{path / fixed}
                                                                             : std::vector<os::Path>();
  }
  std::vector<os::Path> found;
  std::error_code error;
  const os::Path top = start == "." ? path / fixed.parent_path() : path;
  for (fs::recursive_directory_iterator entry(top, fs::directory_options::skip_permission_denied, error), end;
       !error && entry != end; entry.increment(error)) {
    const os::Path& file = entry->path();
    if (file.filename() == "node_modules") entry.disable_recursion_pending();
    if (fits(file.lexically_relative(path)) && !is_credential(file)) found.push_back(file);
  }
  std::ranges::sort(found);
  return found;
}

class SettingsReader {
 public:
  SettingsReader(const Profile& profile, const os::Path& path)
      : profile_(profile), rules_(profile.settings), path_(path), place_(profile, path) {}

  HookSet read() && {
    bool is_known = fs::is_directory(path_);
    for (const auto& [name, scope] : rules_.files) {
      for (const os::Path& file : files_named(name, path_, place_)) {
        read_file(file, scope, is_glob(name));
        is_known = true;
      }
    }
    if (!is_known) {
      const bool has_glob = std::ranges::any_of(rules_.files, [](const auto& file) { return is_glob(file.first); });
      read_file(path_, SettingsScope::anywhere, has_glob && !path_.filename().string().starts_with("settings"));
    }

    if (!names_.empty()) set_.remarks.insert(set_.remarks.begin(), fmt::format("Read {}.", join(names_, " and ")));
    if (!stopped_by_.empty())
      drop_all(fmt::format("{} refuses {}", profile_.product, stopped_by_), "correct that file", true);
    apply_switches();
    disable_hooks();
    for (const ConfigFile& file : accepted_) read_environment(file);
    if (set_.manifest.empty()) set_.manifest = names_.empty() ? path_.string() : names_.front();
    const bool has_hooks = std::ranges::any_of(set_.groups, [](const HookGroup& group) { return !group.is_program; });
    if (has_hooks && !rules_.remark.empty()) set_.remarks.push_back(rules_.remark);
    return std::move(set_);
  }

 private:
  [[nodiscard]] ConfigFile load(const os::Path& path) const {
    return load_config(path, rules_.allows_comments ? Syntax::settings_with_comments : Syntax::settings);
  }

  /// Where a project's folder has a name of its own, the other is a home's even in a repository of dotfiles.
  [[nodiscard]] bool is_read(SettingsScope scope) const {
    const bool is_home = place_.is_home || (!rules_.project_folder.empty() && place_.name == rules_.folder);
    if (scope == SettingsScope::project) return !is_home;
    return scope == SettingsScope::anywhere ||
           (scope == SettingsScope::home && place_.name == rules_.folder && (is_home || !place_.is_repository));
  }

  [[nodiscard]] bool lists_hooks(const ConfigFile& file) const {
    return std::ranges::any_of(file.root.members(), [&](const json::Member& member) {
      return member.key == "hooks" || profile_.find_event(member.key) != nullptr;
    });
  }

  void read_file(const os::Path& path, SettingsScope scope, bool is_from_glob) {
    if (!is_read(scope)) {
      list_unread_file(path, scope);
      return;
    }
    const std::size_t first = set_.groups.size();
    const bool is_hooks_file = is_from_glob || path.filename() == os::Path(profile_.plugin.hooks_file()).filename();
    reader_.set_lenient(is_from_glob && rules_.has_lenient_globs);
    const bool stops_host = rules_.fault_stops_host && !is_hooks_file;
    const std::string effect = stops_host ? "does not start" : "runs no hook of that file";
    const std::string& name = names_.emplace_back(path.lexically_normal());
    try {
      ConfigFile file = is_from_glob ? load_config(path, Syntax::settings) : load(path);
      std::optional<Fault> fault;
      if (is_from_glob && !lists_hooks(file)) {
        names_.pop_back();  // It is data beside a hook's script.
        return;
      }
      if (is_hooks_file) {
        if (!file.root.members().empty())
          fault = reader_.read_hooks_file(name, file.root, profile_.hooks.has_top_level_events && !is_from_glob);
      } else {
        fault = reader_.read_wrapped(name, file.root);
        read_program(file);
        if (!fault) fault = first_fault(rules_.fields, file.root);
      }
      if (set_.manifest.empty() && set_.groups.size() > first) set_.manifest = name;
      if (!fault) {
        if (!is_hooks_file) accepted_.push_back(std::move(file));
        return;
      }
      reader_.refuse(first, name, *fault, effect);
    } catch (const DocumentError& error) {
      reader_.refuse(first, error, effect);
    }
    if (stops_host) stopped_by_ = name;
  }

  void list_unread_file(const os::Path& path, SettingsScope scope) {
    const auto usual =
        std::ranges::find(rules_.files, SettingsScope::anywhere, [](const auto& file) { return file.second; });
    try {
      const ConfigFile file = load(path);
      const Value& events = file.root.find("hooks") != nullptr ? file.root["hooks"] : file.root;
      const Fault fault{line_of(events),
                        scope == SettingsScope::project && rules_.project_folder.empty()
                            ? fmt::format("{} reads {} only in a project, not in the home folder", profile_.product,
                                          path.filename().string())
                            : fmt::format("{} does not read {}", profile_.product, file.name),
                        fmt::format("move its hooks to {}/{}", place_.name,
                                    usual == rules_.files.end() ? "" : replace_all(usual->first, "**", "*"))};
      if (reader_.list_unread(file.name, events, fault.cause, fault.fix) > 0) {
        reader_.report("manifest/ignored-hook", file.name, fault, Severity::warning);
      }
    } catch (const DocumentError&) {
      return;  // The host does not read it, so it may hold anything.
    }
  }

  void read_program(const ConfigFile& file) {
    const std::string& key = rules_.program_key;
    if (key.empty()) return;
    // In TOML, a line that is added at the end of the file belongs to the last table.
    for (const auto& [name, table] : file.root.members()) find_misplaced_program(file, table, name);
    const Value& words = file.root[key];
    if (words.items().empty()) return;
    Hook hook{.command = std::string(words.items()[0].string()),
              .args = std::vector<std::string>(),
              .file = file.name,
              .line = line_of(words)};
    for (const Value& word : std::span(words.items()).subspan(1)) hook.args->emplace_back(word.string());
    if (hook.command.empty() || contains(hook.command + join(*hook.args, ""), {"\0", 1})) {
      hook.drop("its program is empty or contains a NUL", "name a program");
      reader_.report("manifest/ignored-hook", file.name,
                     {hook.line, key + " cannot run: " + hook.why_not_run, hook.fix});
    }
    set_.groups.push_back({.event = key, .is_program = true, .hooks = {hook}, .file = file.name, .line = hook.line});
    if (place_.is_home) return;
    const std::string limit = fmt::format("{} reads \"{}\" only from ~/{}", profile_.product, key, rules_.folder);
    if (place_.is_repository) {
      reader_.report("manifest/ignored-hook", file.name,
                     {hook.line, limit + ", and ignores a project's",
                      "unless this file is installed there, move the key to the one that is"},
                     Severity::warning);
    } else {
      set_.remarks.push_back(limit + "; the file was checked as if it were there.");
    }
  }

  void find_misplaced_program(const ConfigFile& file, const Value& table, const std::string& name) {
    for (const auto& [key, value] : table.members()) {
      find_misplaced_program(file, value, fmt::format("{}.{}", abridge(name, 100), key));
      if (key != rules_.program_key || value.items().empty() || !value.items()[0].is(Type::string)) continue;
      const Fault fault{line_of(value),
                        fmt::format("\"{}\" is inside [{}], where {} does not look", key, name, profile_.product),
                        "move the line above the first table of the file"};
      Hook hook{.command = std::string(value.items()[0].string()), .file = file.name, .line = fault.line};
      hook.drop(fault.cause, fault.fix);
      set_.groups.push_back({.event = key, .is_program = true, .hooks = {hook}, .file = file.name, .line = fault.line});
      reader_.report("manifest/ignored-hook", file.name, fault);
    }
  }

  void drop_all(const std::string& why, const std::string& fix, bool with_program) {
    for (HookGroup& group : set_.groups) {
      if (group.is_program && !with_program) continue;
      for (Hook& hook : group.hooks) hook.drop(why, fix);
    }
  }

  void apply_switches() {
    for (const json::Member& off : rules_.off_when.members()) {
      const auto last = std::ranges::find_if(accepted_.rbegin(), accepted_.rend(), [&](const ConfigFile& file) {
        return !setting_of(file, off.key).is(Type::null);
      });
      if (last == accepted_.rend() || !json::equivalent(setting_of(*last, off.key), off.value)) continue;
      const Fault fault{line_of(setting_of(*last, off.key)),
                        fmt::format("\"{}\" is {}, which turns every hook off", off.key, json::write(off.value)),
                        fmt::format("remove \"{}\" from {}", off.key, last->name)};
      reader_.report("manifest/hooks-off", last->name, fault);
      drop_all(fault.cause, fault.fix, false);
    }
  }

  /// Hooks are turned off one by one in a list of names or commands, or in a table of states by their place.
  void disable_hooks() {
    struct Entry {
      const ConfigFile* file;
      std::size_t line;
    };
    std::map<std::string, Entry> by_name;
    std::map<std::string, Entry> by_place;
    for (const ConfigFile& file : accepted_) {
      for (const Value& name : setting_of(file, rules_.disabled_key).items()) {
        by_name.insert({std::string(name.string()), {&file, line_of(name)}});
      }
      for (const auto& [place, state] : setting_of(file, rules_.states_key).members()) {
        if (state["enabled"].spelling() == "false") by_place.insert({place, {&file, line_of(state["enabled"])}});
      }
    }
    const auto disable = [&](const auto& entries, const std::string& id, const std::string& key, const HookGroup& group,
                             Hook& hook) {
      const auto found = entries.find(id);
      if (found == entries.end() || !hook.why_not_run.empty()) return;
      const Entry& entry = found->second;
      hook.drop(fmt::format("\"{}\" turns it off", key), fmt::format("remove its entry from \"{}\"", key));
      reader_.report("manifest/hooks-off", entry.file->name,
                     {entry.line, fmt::format("\"{}\" turns off a {} hook", key, group.event), hook.fix});
      set_.findings.back().detail = hook.command;
    };
    for (HookGroup& group : set_.groups) {
      const std::string file = place_.folder / os::Path(group.file).filename();
      for (Hook& hook : group.hooks) {
        disable(by_name, hook.name.empty() ? hook.command : hook.name, rules_.disabled_key, group, hook);
        disable(by_place, fmt::format("{}:{}:{}:{}", file, snake_case(group.event), group.index, hook.index),
                rules_.states_key, group, hook);
      }
    }
  }

  void read_environment(const ConfigFile& file) {
    std::vector<std::string> withheld;
    for (const auto& [name, value] : setting_of(file, rules_.env_key).members()) {
      const std::string text(value.is(Type::string) ? value.string() : value.spelling());
      if (name.empty() || contains(name, "=") || contains(name + text, {"\0", 1})) continue;
      // The three folders keep a hook inside its case.
      if (is_secret_variable(name) || name == "HOME" || name == "PATH" || name == "TMPDIR") {
        withheld.push_back(name);
      } else {
        set_.environment[name] = text;
      }
    }
    if (withheld.empty()) return;
    set_.remarks.push_back(fmt::format("Hooks were not given {} from {}; --env sets a variable.",
                                       abridge(join(withheld, ", "), 200), file.name));
  }

  const Profile& profile_;
  const SettingsRules& rules_;
  const os::Path& path_;
  SettingsPlace place_;
  HookSet set_;
  HookReader reader_{profile_, set_, profile_.is_before(rules_.refuses_unknown_events_before)};
  std::vector<std::string> names_;    ///< Of the files that the host reads.
  std::vector<ConfigFile> accepted_;  ///< Those whose settings take effect.
  std::string stopped_by_;
};

}  // namespace

SettingsPlace::SettingsPlace(const Profile& profile, const os::Path& path) : name(profile.settings.folder) {
  // Links are not resolved: a folder that is a link into a dotfiles repository still belongs to its home.
  folder = (fs::is_directory(path) ? fs::absolute(path) / "" : fs::absolute(path)).lexically_normal().parent_path();
  const std::vector<std::string> names = profile.settings.folders();
  const auto is_own = [&](const os::Path& each) { return std::ranges::count(names, each.filename().string()) > 0; };
  // The path may be in a folder such as hooks/, from which the host reads files.
  for (const auto& [file, scope] : profile.settings.files) {
    const bool is_inside = scope != SettingsScope::nowhere && folder.filename() == os::Path(file).parent_path();
    if (is_inside && !is_own(folder) && is_own(folder.parent_path())) folder = folder.parent_path();
  }
  if (!is_own(folder)) return;
  name = folder.filename();
  base = folder.parent_path();
  std::error_code ignored;
  is_home = fs::equivalent(base, os::current_environment()["HOME"], ignored);
  is_repository = !is_home && is_present(base / ".git");
}

bool SettingsPlace::is_in_folder(const os::Path& relative) const {
  return !relative.empty() && *relative.begin() == name;
}

os::Path SettingsPlace::real(const os::Path& relative) const {
  if (!base.empty()) return base / relative;
  return (folder / (is_in_folder(relative) ? relative.lexically_relative(name) : relative)).lexically_normal();
}

HookSet read_settings(const Profile& profile, const os::Path& path) { return SettingsReader(profile, path).read(); }

}  // namespace ttywire
