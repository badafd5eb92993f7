#include <fmt/format.h>

#include <utility>

#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/methods/listing.hpp"
#include "server/model/values.hpp"
#include "system/files/json_output.hpp"

namespace ttywire::server {
namespace {

Json pane_with_geometry(const Pane& pane, Frame frame) {
  Json item = list_item(pane);
  item.set("pixel_frame", Json::object({{"x", frame.column * cell_width},
                                        {"y", frame.row * cell_height},
                                        {"width", frame.columns * cell_width},
                                        {"height", frame.rows * cell_height}}));
  if (!pane.selected->is_terminal()) return item;
  const Pty::Size size = pane.selected->terminal().size();
  item.set("columns", size.columns).set("rows", size.rows);
  item.set("cell_width_px", cell_width).set("cell_height_px", cell_height);
  return item.set("cell_width", cell_width).set("cell_height", cell_height);
}

Json pane_list(const Call& call) {
  const Workspace& workspace = call.workspace();
  Json panes = Json::array();
  for (const auto& pane : workspace.panes) {
    panes.items().push_back(pane_with_geometry(*pane, call.session.frame_of(*pane)));
  }
  const Frame area = call.session.area();
  return place_of(workspace)
      .set("container_frame", Json::object({{"width", area.columns * cell_width}, {"height", area.rows * cell_height}}))
      .set("panes", std::move(panes));
}

Json pane_surfaces(const Call& call) {
  const Pane& pane = call.pane();
  Json surfaces = Json::array();
  for (const auto& surface : pane.surfaces) {
    surfaces.items().push_back(brief_item(*surface, surfaces.items().size())
                                   .set("title", surface->title())
                                   .set("selected", pane.selected == surface.get()));
  }
  return place_of(pane).set("surfaces", std::move(surfaces));
}

/// Also surface.split, which alone has `focus`.
Json pane_create(const Call& call) {
  const Surface& source = call.surface();
  Surface& created =
      call.session.split(*source.pane, direction_named(call.params.text("direction")), Launch{source.directory});
  if (call.params.declares("focus") && call.params.flag("focus")) call.session.focus(created);
  return full_place_of(created).set("type", created.type());
}

Json pane_focus(const Call& call) {
  call.session.focus(*call.pane().selected);
  return place_of(call.pane());
}

Json pane_last(const Call& call) {
  const Workspace& workspace = call.workspace();
  if (workspace.panes.size() == 1) throw not_found(workspace.ref + " has no other pane");
  Surface& surface = *workspace.last_pane().selected;
  call.session.focus(surface);
  return full_place_of(surface);
}

Json pane_resize(const Call& call) {
  Pane& pane = call.pane();
  const std::string direction = call.params.text("direction");
  const auto moved = call.session.grow(pane, direction_named(direction), call.params.number("amount"));
  if (!moved) {
    throw Failure("invalid_state", fmt::format("{} has no divider in the direction {}", pane.ref, direction),
                  ids_of({&pane}).set("direction", direction));
  }
  return place_of(pane)
      .set("split_id", moved->id)
      .set("direction", direction)
      .set("amount", call.params["amount"])
      .set("old_divider_position", json_number(moved->old_ratio))
      .set("new_divider_position", json_number(moved->new_ratio));
}

Json pane_swap(const Call& call) {
  Pane& pane = call.pane();
  Pane& target = *call.named<Pane>("target_pane_id");
  if (&pane == &target) throw invalid_params("pane_id and target_pane_id must be different panes");
  Json result = place_of(pane);
  add_ids(result, "target_pane", &target);
  add_ids(result, "source_surface", pane.selected);
  add_ids(result, "target_surface", target.selected);
  call.session.swap_surfaces(pane, target);
  return result;
}

Json pane_break(const Call& call) {
  Surface& surface = call.surface();
  call.session.move_to_new_workspace(surface);
  return full_place_of(surface);
}

Json pane_join(const Call& call) {
  Surface& surface = call.surface();
  call.session.move(surface, *call.named<Pane>("target_pane_id"));
  return full_place_of(surface);
}

}  // namespace

void add_pane_methods(Dispatcher& dispatcher) {
  dispatcher.add("pane.list", pane_list);
  dispatcher.add("pane.surfaces", pane_surfaces);
  dispatcher.add("pane.create", pane_create);
  dispatcher.add("surface.split", pane_create);
  dispatcher.add("pane.focus", pane_focus);
  dispatcher.add("pane.last", pane_last);
  dispatcher.add("pane.resize", pane_resize);
  dispatcher.add("pane.swap", pane_swap);
  dispatcher.add("pane.break", pane_break);
  dispatcher.add("pane.join", pane_join);
}

}  // namespace ttywire::server
