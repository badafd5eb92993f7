#include "mcp/targets.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <set>
#include <string_view>
#include <vector>

#include "api/params.hpp"
#include "remote/assignments.hpp"
#include "system/os/process_table.hpp"

namespace ttywire::mcp {
namespace {

using api::Json;

std::vector<const Json*> surfaces_in(const Json& tree) {
  std::vector<const Json*> level{&tree};
  for (const char* list : {"windows", "workspaces", "panes", "surfaces"}) {
    std::vector<const Json*> below;
    for (const Json* node : level) {
      for (const Json& child : (*node)[list].items()) below.push_back(&child);
    }
    level = std::move(below);
  }
  return level;
}

std::set<dev_t> terminals_of_ancestors() {
  std::set<dev_t> terminals;
  for (auto process = os::process_entry(::getpid()); process.parent > 0; process = os::process_entry(process.parent)) {
    if (process.terminal != 0) terminals.insert(process.terminal);
  }
  return terminals;
}

/// Whether the method disturbs what runs in a terminal. A wait counts too: the caller's own screen shows the call, and
/// so would match its pattern.
bool needs_chosen_surface(std::string_view method) {
  constexpr auto others =
      std::to_array<std::string_view>({"agent.prompt", "review.send_comments", "surface.clear_history", "surface.close",
                                       "surface.resize", "surface.respawn", "surface.run", "surface.wait"});
  return method.starts_with("surface.send_") || std::ranges::count(others, method) > 0;
}

/// Whether the param `KIND_id` names the object of that kind in `location`.
bool names_part_of(const api::Params& params, const std::string& kind, const Json& location) {
  const std::string handle = params.text(kind + "_id");
  return !handle.empty() && (handle == location[kind + "_id"].string() || handle == location[kind + "_ref"].string());
}

bool has_several_surfaces(api::Client& client) {
  const Json tree = client.call("system.tree", Json::object({{"all_windows", true}}));
  return surfaces_in(tree).size() > 1;
}

void refuse_accidents(api::Client& client, const api::Params& params, const Json& own, bool is_private_server) {
  const std::string& method = params.method().name;
  for (const std::string kind : {"workspace", "window"}) {
    if (method == kind + ".close" && names_part_of(params, kind, own)) {
      throw api::invalid_params(fmt::format("You yourself run in that {}, so it was not closed", kind));
    }
  }
  // Nobody moves a private server's focus, so a read would show its first terminal, whichever was last typed into.
  const bool is_private_read = is_private_server && (method == "surface.read_text" || method == "surface.blocks");
  if (!needs_chosen_surface(method) && !is_private_read) return;
  if (!params.has("surface_id") && (!is_private_server || has_several_surfaces(client))) {
    throw api::invalid_params(
        "surface_id is required, so that the wrong terminal is not used. system_tree lists the terminals, and "
        "workspace_create opens one for you");
  }
  if (names_part_of(params, "surface", own)) {
    throw api::invalid_params(
        fmt::format("You yourself run in {}, so nothing was done. workspace_create opens another terminal. If you do "
                    "mean your own, give \"self\" as surface_id",
                    own["surface_ref"].string()));
  }
}

}  // namespace

std::string find_callers_surface(api::Client& client) {
  const Json tree = client.call(
      "system.tree",
      Json::object({{"all_windows", true}, {"caller", Json::object({{"surface_id", remote::own_surface()}})}}));
  if (const std::string_view id = tree["caller"]["surface_id"].string(); !id.empty()) return std::string(id);
  // Many MCP clients pass on only a few variables.
  const std::set<dev_t> terminals = terminals_of_ancestors();
  for (const Json* surface : surfaces_in(tree)) {
    const std::string path = fmt::format("/dev/{}", (*surface)["tty"].string());
    if (struct stat device{}; ::stat(path.c_str(), &device) == 0 && terminals.contains(device.st_rdev)) {
      return std::string((*surface)["id"].string());
    }
  }
  return "";
}

Json with_target(api::Client& client, const api::Method& method, Json params, const std::string& callers_surface,
                 bool is_private_server) {
  // Asked each time, since a surface can move or close.
  const Json caller = Json::object({{"surface_id", callers_surface}});
  const Json own =
      callers_surface.empty() ? Json() : client.call("system.identify", Json::object({{"caller", caller}}))["caller"];
  const bool means_self = params["surface_id"].string() == "self";
  if (means_self && own.is(json::Type::null)) {
    throw api::invalid_params("\"self\" names no terminal, since you do not run in one of this server's");
  }
  if (means_self) params.set("surface_id", callers_surface);

  const api::Params read(method, params);
  if (!means_self) refuse_accidents(client, read, own, is_private_server);
  if (own.is(json::Type::null)) return params;
  const auto is_given_handle = [&](const api::Param& param) {
    return param.type == api::ParamType::handle && read.has(param.name);
  };
  if (method.targets && std::ranges::none_of(method.params, is_given_handle)) params.set("surface_id", callers_surface);
  if (read.declares("caller") && !read.has("caller")) params.set("caller", caller);
  return params;
}

}  // namespace ttywire::mcp
