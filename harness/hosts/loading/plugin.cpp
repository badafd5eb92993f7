#include "hosts/loading/plugin.hpp"

#include <fmt/format.h>

#include <set>

#include "hosts/loading/field_rules.hpp"
#include "hosts/loading/hook_reader.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Type;
using json::Value;

class PluginReader {
 public:
  PluginReader(const Profile& profile, const os::Path& folder)
      : profile_(profile),
        rules_(profile.plugin),
        own_(profile.plugin.manifest_hooks),
        folder_(folder),
        usual_(rules_.hooks_file_in(folder).lexically_normal()) {}

  HookSet read() && {
    const os::Path path = rules_.manifest_in(folder_).lexically_normal();
    set_.manifest = is_present(path) ? path : usual_;
    if (is_present(path)) {
      read_manifest(path);
    } else if (rules_.requires_manifest) {
      refusal_ = {0, "the file is missing", "add the manifest"};
    }

    if (is_replaced_ && !files_.contains(usual_)) {
      ignore_file(usual_,
                  {replaced_line_,
                   fmt::format("the manifest's \"hooks\" replaces {}", usual_.lexically_relative(below("")).string()),
                   own_.is_single_path ? "keep all hooks in one place"
                                       : fmt::format("list ./{} in \"hooks\" too", rules_.hooks_file())});
    } else if (is_present(usual_) || (set_.groups.empty() && set_.findings.empty() && files_.empty() && !refusal_)) {
      read_file(usual_);
    }
    if (refusal_) reader_.refuse(0, path, *refusal_, "does not load the plugin");
    return std::move(set_);
  }

 private:
  [[nodiscard]] os::Path below(std::string_view name) const { return (folder_ / name).lexically_normal(); }

  void read_manifest(const os::Path& path) {
    try {
      const ConfigFile manifest = load_config(path);
      refusal_ = first_fault(rules_.manifest_fields, manifest.root);
      if (const Value& hooks = manifest.root["hooks"]; own_.is_single_path && hooks.is(Type::array)) {
        const Fault fault{line_of(hooks), fmt::format("{} takes no list as the manifest's \"hooks\"", profile_.product),
                          "name one file, as a string"};
        const bool names_usual = hooks.items().size() == 1 && below(hooks.items()[0].string()) == usual_;
        reader_.report("manifest/ignored-hook", set_.manifest, fault,
                       names_usual ? Severity::warning : Severity::error);
        return;
      }
      for (const Value& entry : one_or_many(manifest.root["hooks"])) {
        if (entry.is(Type::string)) {
          read_named(entry);
        } else {
          read_inline(entry);
        }
      }
    } catch (const DocumentError& error) {
      refusal_ = {error.line, error.cause, "make the manifest a JSON object"};
    }
  }

  [[nodiscard]] Fault unread_entry(const Value& entry) const {
    return {line_of(entry),
            fmt::format("{} reads only {}, and not the manifest's \"hooks\"", profile_.product, rules_.hooks_file()),
            fmt::format("move these hooks to {}", rules_.hooks_file())};
  }

  void read_named(const Value& entry) {
    const std::string_view name = entry.string();
    const os::Path path = below(name);
    const bool leaves = name.starts_with('/') || contains(fmt::format("/{}/", name), "/../");
    if (own_.form == InlineHooks::none) {
      if (path != usual_ && !leaves) ignore_file(path, unread_entry(entry));
    } else if (own_.is_single_path && !leaves && !is_present(path) && is_present(usual_)) {
      reader_.report("manifest/invalid", set_.manifest,
                     {line_of(entry),
                      fmt::format("the plugin has no file {}, so its usual hooks file is read", abridge(name, 100)),
                      "correct the path"},
                     Severity::warning);
    } else if (leaves || (!name.starts_with("./") && !own_.is_single_path && !rules_.has_optional_dot_slash)) {
      const Fault fault{line_of(entry), "a path in \"hooks\" must begin with ./ and stay inside the plugin",
                        leaves ? "move the file into the plugin" : fmt::format("write it as ./{}", abridge(name, 100))};
      if (path != usual_ && !leaves) list_file(path, fault);
      if (own_.refuses_bad_path) {
        refusal_ = refusal_.value_or(fault);
      } else {
        reader_.report("manifest/ignored-hook", set_.manifest, fault,
                       path == usual_ ? Severity::warning : Severity::error);
      }
    } else {
      if (path == usual_ && profile_.is_before(own_.reports_repeated_file_before)) {
        reader_.report("manifest/invalid", set_.manifest,
                       {line_of(entry),
                        fmt::format("before {}, {} lists a plugin as failed if its manifest names {} again",
                                    own_.reports_repeated_file_before, profile_.product, rules_.hooks_file()),
                        "remove that path from the manifest; the file is loaded anyway"},
                       Severity::warning);
      }
      read_file(path);
      note_own_hooks(entry);
    }
  }

  void read_inline(const Value& entry) {
    const bool is_wrapped = entry.find("hooks") != nullptr;
    std::optional<Fault> ignored;
    if (own_.form == InlineHooks::none) {
      ignored = unread_entry(entry);
    } else if (is_wrapped && own_.form == InlineHooks::bare) {
      ignored = {line_of(entry),
                 fmt::format("{} does not look inside a second \"hooks\" key of a manifest", profile_.product),
                 R"(write it as "hooks": {EVENT: [...]})"};
    } else if (!is_wrapped && own_.form == InlineHooks::wrapped) {
      ignored = {line_of(entry),
                 fmt::format("{} wants a manifest's hooks inside a second \"hooks\" key", profile_.product),
                 R"(write it as "hooks": {"hooks": {EVENT: [...]}})"};
    }
    if (ignored) {
      const bool is_lost =
          reader_.list_unread(set_.manifest, is_wrapped ? entry["hooks"] : entry, ignored->cause, ignored->fix) > 0;
      if (is_lost) reader_.report("manifest/ignored-hook", set_.manifest, *ignored);
      return;
    }
    const std::size_t first = set_.groups.size();
    const auto fault =
        is_wrapped ? reader_.read_hooks_file(set_.manifest, entry) : reader_.read_events(set_.manifest, entry);
    if (fault) reader_.refuse(first, set_.manifest, *fault, "runs none of these hooks");
    for (HookGroup& group : std::span(set_.groups).subspan(first)) {
      for (Hook& hook : group.hooks) {
        for (const auto& [text, value] : own_.placeholders.members())
          hook.command = replace_all(hook.command, text, value.string());
      }
    }
    note_own_hooks(entry);
  }

  void note_own_hooks(const Value& entry) {
    is_replaced_ = own_.replaces_hooks_file;
    replaced_line_ = line_of(entry);
  }

  void read_file(const os::Path& path) {
    if (!files_.insert(path).second) return;
    const std::size_t first = set_.groups.size();
    const std::string effect = "runs no hook of that file";
    try {
      const ConfigFile file = load_config(path);
      if (const auto fault = reader_.read_hooks_file(file.name, file.root, profile_.hooks.has_top_level_events))
        reader_.refuse(first, file.name, *fault, effect);
    } catch (const DocumentError& error) {
      reader_.refuse(first, error, effect);
    }
  }

  /// Lists the hooks of a file that the host does not read, and returns whether it has any.
  bool list_file(const os::Path& path, const Fault& fault) {
    try {
      if (!files_.insert(path).second) return false;
      const ConfigFile file = load_config(path);
      const bool is_bare = profile_.hooks.has_top_level_events && file.root.find("hooks") == nullptr;
      return reader_.list_unread(file.name, is_bare ? file.root : file.root["hooks"], fault.cause, fault.fix) > 0;
    } catch (const DocumentError&) {
      return false;
    }
  }

  /// A plugin for several hosts may keep another host's hooks in the usual file, so losing that one is a warning.
  void ignore_file(const os::Path& path, const Fault& fault) {
    if (!list_file(path, fault)) return;
    reader_.report("manifest/ignored-hook", set_.manifest, fault, path == usual_ ? Severity::warning : Severity::error);
  }

  const Profile& profile_;
  const PluginRules& rules_;
  const decltype(PluginRules::manifest_hooks)& own_;
  const os::Path& folder_;
  os::Path usual_;
  HookSet set_;
  HookReader reader_{profile_, set_, profile_.is_before(rules_.refuses_unknown_events_before)};
  std::set<os::Path> files_;
  std::optional<Fault> refusal_;  ///< Of the manifest, and so of the whole plugin.
  bool is_replaced_ = false;
  std::size_t replaced_line_ = 0;
};

}  // namespace

HookSet read_plugin(const Profile& profile, const os::Path& folder) { return PluginReader(profile, folder).read(); }

}  // namespace ttywire
