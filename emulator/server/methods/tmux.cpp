#include <algorithm>
#include <optional>
#include <string>
#include <utility>

#include "server/methods/app.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/options.hpp"
#include "server/services/tmux_store.hpp"

namespace ttywire::server {
namespace {

/// `launch`, with what the params change.
Launch requested_launch(const Call& call, Launch launch) {
  const api::Params& params = call.params;
  if (params.has("command") && params.has("argv")) throw invalid_params("Give command or argv, not both");
  if (params.has("command") || params.has("argv")) {
    launch.command = params.text("command");
    launch.argv.clear();
    for (const Json& word : params["argv"].items()) launch.argv.emplace_back(word.string());
  }
  const auto has_nul = [](const std::string& text) { return text.find('\0') != std::string::npos; };
  if (has_nul(launch.command) || std::ranges::any_of(launch.argv, has_nul)) {
    throw invalid_params("A command must not hold a NUL");
  }
  if (params.has("working_directory")) launch.directory = call.directory("working_directory");
  for (const auto& [name, value] : params.environment("env")) launch.environment[name] = value;
  return launch;
}

Json surface_respawn(const Call& call) {
  Surface& surface = call.surface();
  static_cast<void>(surface.terminal());
  call.session.respawn(surface, requested_launch(call, *surface.launch));
  return place_of(surface);
}

Json tmux_pane(const Session& session, const Surface& surface) {
  const Workspace& workspace = surface.workspace();
  const Frame frame = session.frame_of(*surface.pane);
  Json item = full_place_of(surface);
  item.set("window_current", session.current_window() == workspace.window);
  item.set("workspace_index", index_of(workspace.window->workspaces, workspace));
  item.set("workspace_title", workspace.title()).set("workspace_selected", workspace.window->selected == &workspace);
  item.set("title", surface.title()).set("focused", &workspace.focused_surface() == &surface);
  item.set("left", frame.column).set("top", frame.row).set("columns", frame.columns).set("rows", frame.rows);
  item.set("cell_width", cell_width).set("cell_height", cell_height);
  item.set("pid", surface.terminal().pid()).set("tty", surface.terminal().device());
  return item.set("directory", surface.directory);
}

Json tmux_state(const Call& call) {
  Json surfaces = Json::array();
  for (const Surface* surface : call.session.surfaces()) {
    if (surface->is_terminal()) surfaces.items().push_back(tmux_pane(call.session, *surface));
  }
  Json values = Json::array();
  for (const TmuxStore::Value& value : call.app.tmux.values()) {
    values.items().push_back(Json::object({{"owner", value.owner}, {"name", value.name}, {"value", value.text}}));
  }
  return Json::object({{"socket_path", call.app.options.socket_path},
                       {"columns", call.session.area().columns},
                       {"rows", call.session.area().rows},
                       {"surfaces", std::move(surfaces)},
                       {"values", std::move(values)}});
}

bool is_split(const Call& call) {
  const std::string place = call.params.text("place");
  return place != "window" && place != "workspace";
}

Surface& spawn_in_place(const Call& call, const Launch& launch) {
  const std::string place = call.params.text("place");
  if (!is_split(call)) {
    Window* window = place == "window" ? nullptr : &call.window();
    return call.session.create_workspace(window, launch, call.params.text("title")).focused_surface();
  }
  Pane& pane = *call.surface().pane;
  if (pane.workspace->panes.size() >= Workspace::max_panes) return call.session.create_surface(pane, launch);
  const Direction side = direction_named(place);
  const Frame frame = call.session.frame_of(pane);
  const double whole = std::max(is_sideways(side) ? frame.columns : frame.rows, 1U);
  return call.session.split(pane, side, launch, call.params.has("cells") ? call.params.number("cells") / whole : 0.5);
}

Json tmux_spawn(const Call& call) {
  Surface& surface = spawn_in_place(call, requested_launch(call, {}));
  try {
    for (const auto& [name, value] : call.params.environment("window_values")) {
      call.app.tmux.set(surface.window().ref, name, value);
    }
  } catch (const Failure&) {
    call.session.close(surface);
    throw;
  }
  if (call.params.flag("focus")) {
    is_split(call) ? call.session.select(surface) : call.session.focus(surface);
  }
  return place_of(surface).set("state", tmux_state(call));
}

Json tmux_select(const Call& call) {
  Surface& surface = call.surface();
  call.session.select(call.params.flag("last") ? *surface.workspace().last_pane().selected : surface);
  return Json::object();
}

Json tmux_set(const Call& call) {
  const api::Params& params = call.params;
  call.app.tmux.set(params.text("owner"), params.text("name"),
                    params.has("value") ? std::optional(params.text("value")) : std::nullopt);
  return Json::object();
}

Handle tmux_wait_for(const Call& call, const Reply& reply) {
  const std::string channel = call.params.text("channel");
  const std::string action = call.params.text("action");
  const auto answer = [reply] { reply.succeed(Json::object()); };
  if (action == "wait") return call.app.tmux.wait(channel, answer);
  if (action == "lock") return call.app.tmux.lock(channel, answer);
  if (action == "signal") call.app.tmux.signal(channel);
  if (action == "unlock") call.app.tmux.unlock(channel);
  answer();
  return {};
}

}  // namespace

void add_tmux_methods(Dispatcher& dispatcher) {
  dispatcher.add("surface.respawn", surface_respawn);
  dispatcher.add("tmux.select", tmux_select);
  dispatcher.add("tmux.set", tmux_set);
  dispatcher.add("tmux.spawn", tmux_spawn);
  dispatcher.add("tmux.state", tmux_state);
  dispatcher.add("tmux.wait_for", tmux_wait_for);
}

}  // namespace ttywire::server
