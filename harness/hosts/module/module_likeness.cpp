#include "hosts/module/module_likeness.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/ascii.hpp"
#include "hosts/module/module_files.hpp"
#include "hosts/module/module_shape.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

constexpr std::size_t max_package_file = std::size_t{64} << 20U;

/// The npm scopes of hosts whose plugins look like those of a built-in one.
constexpr auto foreign_scopes =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"@ampcode/", "Amp"}, {"@oh-my-pi/", "oh-my-pi"}});

std::string package_text(const os::Path& folder) {
  std::error_code ignored;
  const os::Path file = folder / "package.json";
  return std::filesystem::exists(file, ignored) ? os::read_file(file, max_package_file) : "";
}

bool imports_pi(const ModuleShape& shape) {
  return contains(shape.source, "@earendil-works/pi-") || contains(shape.source, "@mariozechner/pi-");
}

/// Empty unless the module is written against the package of a host that is not built in, and of no other.
std::string_view foreign_product(const ModuleShape& shape) {
  if (imports_pi(shape) || contains(shape.source, "@opencode")) return {};
  for (const auto& [scope, product] : foreign_scopes) {
    if (contains(shape.source, scope)) return product;
  }
  return {};
}

bool is_for_opencode2(const ModuleShape& shape) {
  return shape.default_keys.contains("setup") || shape.default_keys.contains("effect") ||
         contains(shape.source, "@opencode/plugin");
}

/// It has the form of a plugin, and not of one for OpenCode.
bool has_other_interface(const ModuleShape& shape) {
  if (shape.default_keys.contains("server") || contains(shape.source, "@opencode")) return false;
  return shape.subscribes || shape.default_keys.contains("register") || !foreign_product(shape).empty();
}

Likeness opencode1_likeness(const ModuleShape& shape, const std::string& package, const os::Path& file, bool is_named) {
  if (has_other_interface(shape)) return Likeness::none;
  const bool has_first_form = shape.default_keys.contains("server") ||
                              (shape.default_keys.empty() && contains(shape.source, "@opencode-ai/plugin"));
  if (is_for_opencode2(shape) && !has_first_form) return Likeness::none;
  const std::string source = lower_case(shape.source);
  if (contains(package, "opencode")) return Likeness::certain;
  // Loading a file runs it, and a script that exports nothing, such as one that builds a project, is no plugin.
  if (!is_named && !(package.empty() && file.stem() == "index") && !contains(source, "export")) return Likeness::none;
  if (contains(source, "opencode")) return Likeness::certain;
  return is_named ? Likeness::likely : Likeness::possible;
}

bool is_for_pi(const Profile& profile, const ModuleShape& shape) {
  if (!foreign_product(shape).empty()) return false;
  const auto is_subscribed = [&](const EventRules& event) {
    const auto is_quoted = [&](char quote) {
      return contains(shape.source, fmt::format(".on({0}{1}{0}", quote, event.name));
    };
    return contains(event.name, "_") && (is_quoted('"') || is_quoted('\''));
  };
  return imports_pi(shape) || (shape.default_keys.empty() && std::ranges::any_of(profile.events, is_subscribed));
}

Likeness part_likeness(const Profile& profile, const ModulePart& part, const os::Path& path,
                       const std::string& package) {
  const ModuleShape shape = shape_of(part.file);
  switch (profile.module.kind) {
    case ModuleInterface::opencode1: return opencode1_likeness(shape, package, part.file, is_module_file(path));
    case ModuleInterface::opencode2: return is_for_opencode2(shape) ? Likeness::certain : Likeness::none;
    case ModuleInterface::pi: break;
  }
  return is_for_pi(profile, shape) ? Likeness::certain : Likeness::none;
}

/// Whether the path itself says that it is meant for this host, whatever its modules hold.
bool is_declared(const Profile& profile, const os::Path& path, const std::string& package) {
  if (profile.module.kind != ModuleInterface::pi) return false;
  const json::Value manifest = json::parse(package).value.value_or(json::Value());
  return !manifest["pi"]["extensions"].items().empty() ||
         plugins_folder_at(profile, is_module_file(path) ? std::filesystem::absolute(path).parent_path() : path);
}

}  // namespace

Likeness module_likeness(const Profile& profile, const os::Path& path) {
  if (profile.runtime != Runtime::module) return Likeness::none;
  Likeness best = Likeness::none;
  try {
    const std::string package = package_text(path);
    if (is_declared(profile, path, package)) return Likeness::certain;
    std::error_code ignored;
    if (package.empty() && std::filesystem::exists(path / "hooks", ignored)) return best;
    if (profile.module.kind == ModuleInterface::opencode1 && contains(package, "opencode")) best = Likeness::unbuilt;
    const ModuleFiles files = find_module_files(profile, path);
    if (!files.parts.empty()) best = Likeness::none;
    for (const ModulePart& part : files.parts) best = std::max(best, part_likeness(profile, part, path, package));
    if (profile.module.kind == ModuleInterface::opencode2 && !files.findings.empty() && files.parts.empty())
      return Likeness::certain;
    return best;
  } catch (const std::exception&) {
    return best;
  }
}

const Profile* module_host(const os::Path& path) {
  const Profile* best = nullptr;
  Likeness best_likeness = Likeness::none;
  for (const Host& host : builtin_outlines()) {
    const Likeness likeness = module_likeness(host.newest(), path);
    if (likeness > best_likeness) std::tie(best, best_likeness) = std::pair(&host.newest(), likeness);
  }
  return best;
}

std::vector<std::string> hosts_by_shape(const std::string& slug, const os::Path& path) {
  std::vector<std::string> names;
  for (const Host& host : builtin_outlines()) {
    const Profile& profile = host.newest();
    if (profile.slug == slug && !path.empty() && module_likeness(profile, path) >= Likeness::possible)
      names.push_back(profile.host_name());
  }
  return names.empty() ? std::vector{slug} : names;
}

void refuse_foreign_module(const os::Path& path) {
  std::vector<ModuleShape> shapes;
  try {
    for (const ModulePart& part : find_module_files(Profile{}, path).parts) shapes.push_back(shape_of(part.file));
  } catch (const std::exception&) {
    return;
  }
  if (shapes.empty() || !has_other_interface(shapes[0]) || module_host(path) != nullptr) return;
  const std::string_view product = foreign_product(shapes[0]);
  throw InputError(fmt::format(
      "{} is a plugin for {}that ttywire does not know; if that host loads plugins as pi or OpenCode does, describe it "
      "with --host-file",
      path.string(), product.empty() ? "a host " : fmt::format("{}, a host ", product)));
}

}  // namespace ttywire
