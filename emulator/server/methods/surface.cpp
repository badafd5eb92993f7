#include <algorithm>
#include <string>
#include <utility>

#include "server/methods/app.hpp"
#include "server/methods/arranging.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/methods/listing.hpp"
#include "server/services/notifications.hpp"

namespace ttywire::server {
namespace {

Json surfaces_of(const Workspace& workspace, Json (*item)(const Surface&, std::size_t)) {
  Json surfaces = Json::array();
  for (const Surface* surface : workspace.surfaces()) {
    surfaces.items().push_back(item(*surface, surfaces.items().size()));
  }
  return place_of(workspace).set("surfaces", std::move(surfaces));
}

Json surface_list(const Call& call) { return surfaces_of(call.workspace(), list_item); }

Json surface_health(const Call& call) {
  return surfaces_of(call.workspace(), [](const Surface& surface, std::size_t index) {
    return brief_item(surface, index).set("in_window", true);
  });
}

Json surface_current(const Call& call) {
  return full_place_of(call.surface()).set("surface_type", call.surface().type());
}

Json surface_create(const Call& call) {
  const Surface& created = call.session.create_surface(call.pane(), {call.surface().directory});
  return full_place_of(created).set("type", created.type());
}

Json surface_focus(const Call& call) {
  call.session.focus(call.surface());
  return place_of(call.surface());
}

Json surface_close(const Call& call) {
  Surface& surface = call.surface();
  Json result = place_of(surface);
  if (surface.workspace().surfaces().size() == 1) {
    throw Failure("invalid_state", surface.ref + " is the last surface of its workspace; use workspace.close", result);
  }
  call.session.close(surface);
  return result;
}

Pane& destination_pane(const Call& call, const Surface& moved) {
  if (const auto* anchor = named_anchor<Surface>(call)) return *anchor->pane;
  if (auto* pane = call.named<Pane>("pane_id")) return *pane;
  if (const auto* workspace = call.named<Workspace>("workspace_id")) return *workspace->focused;
  if (const auto* window = call.named<Window>("window_id")) return *window->selected->focused;
  return *moved.pane;
}

Json surface_move(const Call& call) {
  Surface& surface = *call.named<Surface>("surface_id");  // The other ids name where it goes, not where it is.
  Pane& to = destination_pane(call, surface);
  call.session.move(surface, to, wanted_index(call, to.surfaces, surface));
  return full_place_of(surface);
}

Json surface_reorder(const Call& call) {
  Surface& surface = call.surface();
  call.session.move(surface, *surface.pane, wanted_index(call, surface.pane->surfaces, surface));
  return full_place_of(surface);
}

Json surface_action(const Call& call) {
  Surface& surface = call.surface();
  Pane& pane = *surface.pane;
  const std::string action = call.params.text("action");
  Json result = full_place_of(surface).set("action", action);
  add_tab_ids(result, &surface);
  if (action == "pin" || action == "unpin") {
    surface.pinned = action == "pin";
    result.set("pinned", surface.pinned);
  } else if (action.ends_with("name")) {
    surface.custom_title = action == "rename" ? action_argument(call, "title") : "";
    result.set("title", surface.title());
  } else if (action.starts_with("mark_")) {
    call.app.notifications.set_read(surface, action == "mark_read");
  } else if (action.starts_with("close_")) {
    result.set("closed",
               close_around(call.session, pane.surfaces, surface, action != "close_right", action != "close_left"));
  } else if (action == "new_terminal_right") {
    Surface& created = call.session.create_surface(pane, {surface.directory});
    call.session.move(created, pane, index_of(pane.surfaces, surface) + 1);
    add_ids(result, "created_surface", &created);
  }
  call.session.changed.emit();
  return result;
}

Json surface_clear_history(const Call& call) {
  call.surface().terminal().clear();
  return place_of(call.surface());
}

Json surface_resolve_tty(const Call& call) {
  const std::string tty = call.params.text("tty");
  for (const Surface* surface : call.session.surfaces()) {
    if (surface->is_terminal() && tty_name(surface->terminal().device()) == tty_name(tty)) {
      return ids_of({&surface->workspace(), surface});
    }
  }
  for (const Surface* surface : call.session.surfaces()) {
    if (!surface->reported_tty.empty() && tty_name(surface->reported_tty) == tty_name(tty))
      return ids_of({&surface->workspace(), surface});
  }
  throw not_found("No terminal is on " + tty, Json::object({{"tty", tty}}));
}

Json surface_refresh(const Call& call) {
  const Workspace& workspace = call.workspace();
  return place_of(workspace).set("refreshed", std::ranges::count_if(workspace.surfaces(), &Surface::is_terminal));
}

Json surface_trigger_flash(const Call& call) { return place_of(call.surface()); }

}  // namespace

void add_surface_methods(Dispatcher& dispatcher) {
  dispatcher.add("surface.list", surface_list);
  dispatcher.add("surface.health", surface_health);
  dispatcher.add("surface.current", surface_current);
  dispatcher.add("surface.create", surface_create);
  dispatcher.add("surface.focus", surface_focus);
  dispatcher.add("surface.close", surface_close);
  dispatcher.add("surface.move", surface_move);
  dispatcher.add("surface.reorder", surface_reorder);
  dispatcher.add("surface.action", surface_action);
  dispatcher.add("tab.action", surface_action);
  dispatcher.add("surface.clear_history", surface_clear_history);
  dispatcher.add("surface.resolve_tty", surface_resolve_tty);
  dispatcher.add("surface.refresh", surface_refresh);
  dispatcher.add("surface.trigger_flash", surface_trigger_flash);
}

}  // namespace ttywire::server
