// find_subjects and load_subject of hosts/adapter.hpp.
#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "hosts/adapter.hpp"
#include "hosts/loading/config_file.hpp"
#include "hosts/loading/likeness.hpp"
#include "hosts/loading/marketplace.hpp"
#include "hosts/loading/other_hosts.hpp"
#include "hosts/loading/plugin.hpp"
#include "hosts/loading/settings.hpp"
#include "hosts/module/module_adapter.hpp"
#include "hosts/module/module_files.hpp"
#include "hosts/module/module_likeness.hpp"
#include "hosts/process/hook_adapter.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

namespace fs = std::filesystem;
using Profiles = std::vector<const Profile*>;

Profiles newest_profiles() {
  Profiles profiles;
  for (const Host& host : builtin_outlines()) profiles.push_back(&host.newest());
  return profiles;
}

Profiles with_verification(Profiles profiles, bool is_verified) {
  std::erase_if(profiles, [&](const Profile* profile) { return profile->is_verified != is_verified; });
  return profiles;
}

/// Whether it comes before the first host of modules. Those hosts take whatever may be theirs.
bool has_precedence(const Profile& profile) {
  for (const Profile* each : newest_profiles()) {
    if (each->runtime == Runtime::module) break;
    if (each->slug == profile.slug) return true;
  }
  return false;
}

bool has_manifest(const Profile& profile, const os::Path& path) {
  return profile.runtime == Runtime::process && !profile.plugin.own_manifest_in(path).empty();
}

bool has_generic_manifest(const Profile& profile, const os::Path& path) {
  return profile.plugin.has_generic_manifest_name &&
         profile.plugin.own_manifest_in(path) == path / profile.plugin.manifest();
}

/// Of the hosts whose manifest is there, the one that the hooks fit best. Several hosts share the name plugin.json.
const Profile* best_manifest_host(const os::Path& path, bool needs_hooks) {
  const Profile* best = nullptr;
  std::tuple<bool, std::size_t, bool> best_fit;
  for (const Profile* profile : newest_profiles()) {
    if (!has_manifest(*profile, path)) continue;
    const bool is_generic = has_generic_manifest(*profile, path);
    if ((needs_hooks || is_generic) && !profile->plugin.has_hooks_in(path)) continue;
    const HookSet set = read_plugin(*profile, path);
    const std::tuple fit(names_host(*profile, set), known_events(*profile, set), !is_generic);
    if (best == nullptr || fit > best_fit) std::tie(best, best_fit) = std::pair(profile, fit);
  }
  return best;
}

const Profile* plugin_host(const os::Path& path) {
  for (const Profile* profile : newest_profiles()) {
    if (has_precedence(*profile) && has_manifest(*profile, path)) return profile;
  }
  const Profile* module = module_host(path);
  if (module != nullptr && module_likeness(*module, path) == Likeness::certain) return module;
  const Profile* process = best_manifest_host(path, true);
  return process != nullptr ? process : module;
}

/// Whether the plugin says for itself that it is this host's, as a plugin.json or a lone module does not.
bool declares_host(const Profile& profile, const os::Path& path) {
  if (profile.runtime == Runtime::module)
    return is_present(path / "package.json") && module_likeness(profile, path) == Likeness::certain;
  return !has_generic_manifest(profile, path) || names_host(profile, read_plugin(profile, path));
}

bool is_plugin_of(const Profile& profile, const os::Path& path) {
  const PluginRules& rules = profile.plugin;
  return profile.runtime == Runtime::module ||
         (rules.exists() && (is_present(rules.manifest_in(path)) || is_present(rules.hooks_file_in(path))));
}

/// A repository may keep its plugins a level or two down.
std::vector<std::string> plugins_below(const os::Path& folder, int depth) {
  std::vector<std::string> found;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (!entry.is_directory(ignored) || name.starts_with('.') || name == "node_modules") continue;
    if (plugin_host(entry.path()) != nullptr) {
      found.push_back(shell_quote(entry.path().lexically_normal().string()));
    } else if (depth > 1) {
      for (std::string& deeper : plugins_below(entry.path(), depth - 1)) found.push_back(std::move(deeper));
    }
  }
  std::ranges::sort(found);
  return found;
}

/// What was looked for, for the one host that was named or by example for all.
std::string what_is_missing(const Profiles& profiles) {
  const Profile& first = *profiles[0];
  if (first.runtime == Runtime::module) return fmt::format("it has no {} module", first.product);
  const std::string settings = "no settings with hooks in ";
  if (profiles.size() > 1) {
    return fmt::format("it has no manifest such as {}, no JavaScript plugin, and {}a folder such as {}",
                       first.plugin.manifest(), settings, first.settings.folder);
  }
  std::vector<std::string> missing;
  if (first.plugin.exists()) missing = {"no " + first.plugin.manifest(), "no " + first.plugin.hooks_file()};
  if (!first.settings.folder.empty()) missing.push_back(settings + join(first.settings.folders(), " or "));
  return missing.empty() ? R"(the host file has neither "plugin" nor "settings")" : "it has " + join(missing, ", ");
}

[[noreturn]] void refuse_path(const os::Path& path, const Profiles& profiles) {
  refuse_foreign_module(path);
  if (profiles[0]->plugin.exists() && is_present(path / profiles[0]->plugin.hooks_file()))
    throw InputError(
        fmt::format("{} has hooks but no manifest that tells its host; name one with --host", path.string()));
  std::string message = fmt::format("{} is not a plugin: {}", path.string(), what_is_missing(profiles));
  if (std::vector<std::string> nearby = plugins_below(path, 2); !nearby.empty()) {
    nearby.resize(std::min<std::size_t>(nearby.size(), 5));
    message += fmt::format("; try {}", join(nearby, " or "));
  } else if (profiles.size() > 1) {
    refuse_other_host(path, other_host_below(path));
    message += "; ttywire hosts lists the hosts, and --host-file describes another";
  }
  throw InputError(message);
}

bool ends_with_path(const os::Path& path, const std::string& ending) {
  return !ending.empty() && fs::absolute(path).lexically_normal().string().ends_with("/" + ending);
}

/// Whether the settings configure a hook, or are too broken to tell.
bool has_hooks(const HookSet& set) {
  return !set.findings.empty() ||
         std::ranges::any_of(set.groups, [](const HookGroup& group) { return !group.hooks.empty(); });
}

/// How one host reads settings that are not in a folder with its name.
struct LooseSettings {
  const Profile* profile = nullptr;
  HookSet set;
  std::size_t known = 0;  ///< Groups under its events.
  bool has_name = false;  ///< It has a file of that name.
};

/// Absent if they cannot be this host's.
std::optional<LooseSettings> read_loose_settings(const os::Path& path, const Profile& profile) {
  const bool is_folder = fs::is_directory(path);
  const auto& files = profile.settings.files;
  const os::Path hooks_file = profile.plugin.hooks_file();
  if (files.empty() ||
      (hooks_file.has_parent_path() && ends_with_path(is_folder ? path / hooks_file.filename() : path, hooks_file)) ||
      ends_with_path(path, profile.plugin.manifest())) {
    return std::nullopt;
  }
  const auto is_read = [&](const auto& file) {
    return file.second != SettingsScope::nowhere &&
           (is_folder ? is_present(path / file.first) : path.filename() == file.first);
  };
  const bool has_name = std::ranges::any_of(files, is_read);
  if (!has_name && (is_folder || (path.extension() == ".toml" && profile.settings.program_key.empty())))
    return std::nullopt;
  HookSet set = read_settings(profile, path);
  const std::size_t known = known_events(profile, set);
  if (known == 0 && (!has_name || is_folder || !has_hooks(set))) return std::nullopt;
  return LooseSettings{&profile, std::move(set), known, has_name};
}

/// Most later hosts copy the events of the first three. So a later host wins only if the hooks name it, or if the best
/// host so far knows none of their events.
bool fits_better(const LooseSettings& one, const std::optional<LooseSettings>& best) {
  if (!best) return true;
  const bool has_more = std::pair(one.known, one.has_name) > std::pair(best->known, best->has_name);
  if (has_precedence(*one.profile)) return has_more;
  if (one.known == 0 || names_host(*best->profile, best->set)) return one.known > 0 && best->known == 0;
  if (best->known == 0 || names_host(*one.profile, one.set)) return true;
  if (!one.profile->is_verified) return one.has_name && has_own_event(*one.profile, one.set);
  return has_more && !has_precedence(*best->profile);
}

/// Settings that are not in a folder with the host's name for it, as in a repository of dotfiles. The host is the one
/// that knows most of their events, and among equals one that has a file of that name.
const Profile* host_of_loose_settings(const os::Path& path, const Profiles& profiles) {
  if (!fs::is_directory(path) && path.extension() != ".json" && path.extension() != ".toml") return nullptr;
  const auto is_in_plugin = [&](const Profile* each) {
    return ends_with_path(path, each->plugin.hooks_file()) && os::Path(each->plugin.hooks_file()).has_parent_path() &&
           has_manifest(*each, fs::absolute(path).parent_path().parent_path());
  };
  if (std::ranges::any_of(profiles, is_in_plugin)) return nullptr;
  std::optional<LooseSettings> best;
  for (const Profile* profile : profiles) {
    std::optional<LooseSettings> one = read_loose_settings(path, *profile);
    const bool is_doubtful = one && profiles.size() > 1 && !profile->is_verified && !names_host(*profile, one->set) &&
                             !has_own_event(*profile, one->set);
    if (one && !is_doubtful && fits_better(*one, best)) best = std::move(one);
  }
  return best ? best->profile : nullptr;
}

/// `path` is a host's folder of settings, or a file in it.
const Profile* host_of_own_folder(const os::Path& path, const Profiles& profiles) {
  const auto found = std::ranges::find_if(profiles, [&](const Profile* profile) {
    return !profile->settings.folder.empty() && !SettingsPlace(*profile, path).base.empty() &&
           (fs::is_directory(path) || path.extension() == ".json" || path.extension() == ".toml");
  });
  return found == profiles.end() ? nullptr : *found;
}

std::vector<Subject> settings_below(const os::Path& path, const Profiles& profiles) {
  std::vector<Subject> found;
  for (const Profile* profile : profiles) {
    for (const std::string& name : profile->settings.folders()) {
      const os::Path folder = (path / name).lexically_normal();
      if (!is_present(folder / "") || !has_hooks(read_settings(*profile, folder))) continue;
      const bool is_second = !found.empty() && found.back().host == profile->slug;
      found.push_back({is_second ? profile->slug + name : profile->slug, folder, profile->slug, true});
    }
    const std::optional<os::Path> modules = plugins_folder_below(*profile, path);
    if (modules && std::ranges::count(found, profile->slug, &Subject::host) == 0)
      found.push_back({profile->slug, *modules, profile->slug, true});
  }
  return found;
}

/// `path` is a marketplace's folder or file.
std::optional<Subjects> marketplaces_at(const os::Path& path, const Profiles& profiles) {
  std::optional<Subjects> subjects;
  for (const Profile* profile : profiles) {
    const std::string& file = profile->plugin.marketplace_file;
    os::Path folder = path;
    if (ends_with_path(path, file)) {
      for (std::size_t parts = split(file, '/').size(); parts > 0; --parts) folder /= "..";
    } else if (file.empty() || !is_present(path / file)) {
      continue;
    }
    read_marketplace(*profile, folder.lexically_normal(), subjects ? *subjects : subjects.emplace());
  }
  if (!subjects) return subjects;
  for (std::set<std::string> names; Subject & subject : subjects->list) {
    if (names.contains(subject.name)) subject.name += "." + subject.host;
    if (names.contains(subject.name)) subject.name += fmt::format(".{}", names.size());
    names.insert(subject.name);
  }
  return subjects;
}

/// The marketplace of a host that is not verified is only mentioned beside that of one that is, apart from a plugin
/// that both list and that is written for the former.
std::optional<Subjects> preferred_marketplaces_at(const os::Path& path, const Profiles& profiles) {
  std::optional<Subjects> subjects = marketplaces_at(path, with_verification(profiles, true));
  if (!subjects) return marketplaces_at(path, with_verification(profiles, false));
  for (const Profile* profile : with_verification(profiles, false)) {
    const std::optional<Subjects> other = marketplaces_at(path, {profile});
    if (!other || other->list.empty()) continue;
    bool has_more = false;
    for (const Subject& plugin : other->list) {
      const auto same = std::ranges::find(subjects->list, plugin.path, &Subject::path);
      const bool is_own = same != subjects->list.end() && plugin_host(plugin.path) == profile;
      if (is_own) same->host = plugin.host;
      has_more |= !is_own;
    }
    if (has_more)
      subjects->remarks.push_back(fmt::format("For the plugins of {}, check {}.", profile->product,
                                              (path / profile->plugin.marketplace_file).lexically_normal().string()));
  }
  return subjects;
}

/// The settings of hosts that are not verified are only mentioned, unless there are no others.
Subjects preferred_settings(const std::vector<Subject>& all, const Profiles& profiles) {
  Subjects subjects;
  for (const Subject& subject : all) {
    const Profile& profile = **std::ranges::find(profiles, subject.host, &Profile::slug);
    if (profile.is_verified) {
      subjects.list.push_back(subject);
    } else {
      subjects.remarks.push_back(fmt::format("For the hooks of {}, check {}.", profile.product, subject.path.string()));
    }
  }
  return subjects.list.empty() ? Subjects{all} : subjects;
}

/// Returns `plugin`, or null where it is only a guess and something better is there. Throws InputError if `path` is
/// for a host that is not built in.
const Profile* confirmed_plugin(const Profile* plugin, const os::Path& path, bool has_other_hooks) {
  if (plugin != nullptr && declares_host(*plugin, path)) return plugin;
  const bool is_guess =
      plugin != nullptr && plugin->runtime == Runtime::module && module_likeness(*plugin, path) == Likeness::possible;
  const OtherHost other = other_host_of(path);
  if (has_other_hooks) return is_guess || !other.product.empty() ? nullptr : plugin;
  if (!other.product.empty()) refuse_foreign_module(path);
  refuse_other_host(path, other);
  if (is_guess) refuse_other_host(path, other_host_below(path));
  return plugin;
}

/// A plugin's own marketplace is read for its faults, and the other plugins of that are only mentioned.
Subjects plugin_subjects(const os::Path& path, const Profile& profile) {
  Subjects subjects{{{profile.slug, path, profile.slug}}};
  if (std::optional<Subjects> marketplace = marketplaces_at(path, {&profile})) {
    subjects.findings = std::move(marketplace->findings);
    if (std::ranges::any_of(marketplace->list,
                            [&](const Subject& other) { return !fs::equivalent(other.path, path); })) {
      subjects.remarks.push_back(fmt::format("For the other plugins of its marketplace, check {}.",
                                             (path / profile.plugin.marketplace_file).lexically_normal().string()));
    }
  }
  return subjects;
}

}  // namespace

Subjects find_subjects(const os::Path& path, const Profile* named) {
  if (std::error_code error; !fs::exists(fs::status(path, error))) {
    throw InputError(fmt::format("cannot read {}: {}", path.string(), error.message()));
  }
  const Profiles profiles = named != nullptr ? Profiles{named} : newest_profiles();
  const Profile* plugin = named != nullptr && is_plugin_of(*named, path) ? named : nullptr;
  if (named == nullptr) plugin = plugin_host(path);
  const std::vector<Subject> below = settings_below(path, profiles);

  // Any folder with one script in it looks like a module. A folder of settings, or the user's home, is none.
  const Profile* owner = host_of_own_folder(path, profiles);
  std::error_code ignored;
  if ((owner != nullptr || (!below.empty() && fs::equivalent(path, os::current_environment()["HOME"], ignored))) &&
      plugin != nullptr && (plugin->runtime == Runtime::module || !has_manifest(*plugin, path))) {
    plugin = nullptr;
  }

  if (named == nullptr && owner == nullptr)
    plugin = confirmed_plugin(plugin, path, !below.empty() || marketplaces_at(path, profiles));

  if (std::optional<Subjects> found =
          plugin != nullptr ? plugin_subjects(path, *plugin) : preferred_marketplaces_at(path, profiles)) {
    if (found->list.empty() && found->findings.empty()) {
      if (!below.empty()) return {below, {}, found->remarks};
      throw InputError(fmt::format("the marketplace {} has no plugin with hooks in its own folder", path.string()));
    }
    for (const Subject& settings : below) {
      found->remarks.push_back(
          fmt::format("For the hooks in this folder's settings, check {}.", settings.path.string()));
    }
    return *found;
  }
  if (!below.empty()) return preferred_settings(below, profiles);
  if (owner != nullptr && !has_hooks(read_settings(*owner, path))) {
    throw InputError(fmt::format("{} configures no hooks for {}", path.string(), owner->product));
  }
  if (owner == nullptr) owner = host_of_loose_settings(path, profiles);
  if (owner != nullptr) return {{{owner->slug, path, owner->slug, true}}};
  plugin = named == nullptr ? best_manifest_host(path, false) : nullptr;
  if (plugin == nullptr) refuse_path(path, profiles);
  return plugin_subjects(path, *plugin);
}

std::unique_ptr<Adapter> load_subject(const Profile& profile, const Subject& subject) {
  if (profile.runtime == Runtime::module) return load_module(profile, subject);
  return subject.is_settings ? load_hook_settings(profile, subject.path) : load_hook_plugin(profile, subject.path);
}

}  // namespace ttywire
