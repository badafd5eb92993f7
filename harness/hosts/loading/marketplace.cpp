#include "hosts/loading/marketplace.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/ascii.hpp"
#include "hosts/loading/field_rules.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Type;
using json::Value;

class MarketplaceReader {
 public:
  MarketplaceReader(const Profile& profile, const os::Path& folder, Subjects& subjects)
      : profile_(profile),
        folder_(folder),
        file_((folder / profile.plugin.marketplace_file).lexically_normal()),
        subjects_(subjects) {}

  void read() {
    try {
      const ConfigFile file = load_config(file_);
      if (const auto fault = first_fault(profile_.plugin.marketplace_fields, file.root)) report(*fault);
      for (const Value& entry : file.root["plugins"].items())
        read_entry(entry, file.root["metadata"]["pluginRoot"].string());
    } catch (const DocumentError& error) {
      report({error.line, error.cause, "make the file a JSON object"});
    }
    remark("are not in this folder", remote_);
    remark("have no hooks", without_hooks_);
    remark("have hooks in their entry of the marketplace, which ttywire does not read", with_own_hooks_);
  }

 private:
  void report(const Fault& fault) {
    subjects_.findings.push_back(
        {.rule = "manifest/marketplace", .message = fault.cause, .fix = fault.fix, .file = file_, .line = fault.line});
  }

  void remark(std::string_view what, const std::vector<std::string>& names) {
    if (names.empty()) return;
    subjects_.remarks.push_back(fmt::format("These plugins of {} were not checked, because they {}: {}.", file_, what,
                                            abridge(join(names, ", "), 400)));
  }

  void read_entry(const Value& entry, std::string_view plugin_root) {
    static const FieldRules rules{{"name", true, {"string"}, "", "a string"},
                                  {"source", true, {"string", "object"}, "", "a path or an object"}};
    if (const auto fault = first_fault(rules, entry)) {
      report({fault->line, "in a plugin's entry, " + fault->cause, fault->fix});
      return;
    }
    const std::string name(entry["name"].string());
    const bool is_local = entry["source"]["source"].string() == "local" ||
                          (profile_.plugin.has_optional_dot_slash && entry["source"]["type"].string() == "local");
    const Value& source = is_local ? entry["source"]["path"] : entry["source"];
    const std::string_view path = source.string();
    const bool is_relative = path.starts_with("./") || path == ".";
    const os::Path folder = (folder_ / (is_relative ? "" : plugin_root) / path / "").lexically_normal();
    const std::size_t line = line_of(entry["source"]);
    if (!names_.insert(name).second) {
      report({line_of(entry["name"]), fmt::format("two plugins are called {}", name), "give each plugin its own name"});
    } else if (source.is(Type::object)) {
      remote_.push_back(name);
    } else if ((!is_relative && plugin_root.empty() && !profile_.plugin.has_optional_dot_slash) ||
               path.starts_with('/') || plugin_root.starts_with('/') ||
               contains(fmt::format("/{}/{}/", plugin_root, path), "/../")) {
      report({line, fmt::format("the source of {} must begin with ./ and stay inside the marketplace", name),
              "write a local source like ./plugins/NAME, and a remote one as an object"});
    } else if (const os::Path below_root = (folder_ / plugin_root / path / "").lexically_normal();
               is_present(folder) || is_present(below_root)) {
      if (entry.find("hooks") != nullptr) with_own_hooks_.push_back(name);
      add_plugin(name, is_present(folder) ? folder : below_root, entry.find("hooks") != nullptr);
    } else {
      report({line, fmt::format("the source of {} leads to no folder", name),
              "give the plugin's path from the marketplace's top folder"});
      subjects_.findings.back().detail = fmt::format("there is no {}", folder.string());
    }
  }

  void add_plugin(const std::string& name, const os::Path& folder, bool is_remarked) {
    if (!profile_.plugin.has_hooks_in(folder)) {
      if (!is_remarked) without_hooks_.push_back(name);
      return;
    }
    if (!folders_.insert(folder).second) return;
    std::string id = name;
    std::ranges::replace_if(id, [](char c) { return !is_alphanumeric(c) && c != '_' && c != '-'; }, '_');
    subjects_.list.push_back(
        {id.empty() ? "_" : id, folder.has_filename() ? folder : folder.parent_path(), profile_.slug});
  }

  const Profile& profile_;
  const os::Path& folder_;
  std::string file_;
  Subjects& subjects_;
  std::set<std::string> names_;
  std::set<os::Path> folders_;
  std::vector<std::string> remote_, without_hooks_, with_own_hooks_;
};

}  // namespace

void read_marketplace(const Profile& profile, const os::Path& folder, Subjects& subjects) {
  MarketplaceReader(profile, folder, subjects).read();
}

}  // namespace ttywire
