// The commands that select, name, resize and close.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "tmux/call.hpp"

namespace ttywire::tmux {
namespace {

void select_pane(Call& call) {
  const Pane& pane = call.target(Level::pane);
  if (call.flags.has('T')) {
    const std::string title = call.expanded(call.flags.value('T'), &pane);
    call.request("surface.action",
                 {{"surface_id", pane.ref}, {"action", title.empty() ? "clear_name" : "rename"}, {"title", title}});
    return;
  }
  if (call.flags.has('P')) call.store(pane.ref, "window-style", call.flags.value('P'));
  call.request("tmux.select", {{"surface_id", pane.ref}});
}

void last_pane(Call& call) {
  const Pane& pane = call.target(Level::window);
  if (pane.window.panes == 1) refuse("no last pane");
  call.request("tmux.select", {{"surface_id", pane.ref}, {"last", true}});
}

void select_window(Call& call) {
  call.request("workspace.select", {{"workspace_id", call.target(Level::window).window.ref}});
}

void select_other_window(Call& call, std::string_view which) {
  const Session& session = call.target(Level::session).session;
  if (session.windows == 1) refuse(fmt::format("no {} window", which));
  call.request(fmt::format("workspace.{}", which), {{"window_id", session.ref}});
}

void attach_session(Call& call) {
  const Pane& pane = call.target(Level::session);
  call.request("window.focus", {{"window_id", pane.session.ref}});
  call.context.console.warn(
      fmt::format("attach-session only selected the session; `ttywire ctl attach --surface {}` shows it", pane.ref));
}

void rename_window(Call& call) {
  const Pane& pane = call.target(Level::window);
  const std::string title = call.expanded(call.flags.operands[0], &pane);
  call.request(
      "workspace.action",
      {{"workspace_id", pane.window.ref}, {"action", title.empty() ? "clear_name" : "rename"}, {"title", title}});
}

/// tmux closes a window with its last pane, and a session with its last window. The socket refuses to close those
/// alone, so this then tries the level above.
void close_up_from(Call& call, Level level) {
  const Pane& pane = call.target(level);
  const auto closes = [&](const char* method, const char* key, const std::string& ref) {
    try {
      call.request(method, {{key, ref}});
      return true;
    } catch (const api::Failure& failure) {
      if (failure.code != "invalid_state") throw;
      return false;
    }
  };
  if (level == Level::pane && closes("surface.close", "surface_id", pane.ref)) return;
  if (level != Level::session && closes("workspace.close", "workspace_id", pane.window.ref)) return;
  call.request("window.close", {{"window_id", pane.session.ref}});
}

void select_layout(Call& call) {
  const std::string& layout = call.flags.operands[0];
  Params params{{"workspace_id", call.target(Level::pane).window.ref}};
  if (layout == "main-vertical" || layout == "even-vertical") {
    params.push_back({"orientation", "vertical"});
  } else if (layout == "main-horizontal" || layout == "even-horizontal") {
    params.push_back({"orientation", "horizontal"});
  } else if (layout != "tiled") {
    unsupported("the layout " + layout);
  }
  call.request("workspace.equalize_splits", std::move(params));
}

/// The keys of `tmux.state` and the directions of `pane.resize` that belong to one axis.
struct Axis {
  const char* start;
  const char* size;
  const char* other_start;
  const char* other_size;
  const char* backwards;
  const char* forwards;
  const char* cell;
};
constexpr Axis horizontal{"left", "columns", "top", "rows", "left", "right", "cell_width"};
constexpr Axis vertical{"top", "rows", "left", "columns", "up", "down", "cell_height"};

/// A pane that touches this one on that side, or null.
const Pane* neighbour_of(const State& state, const Pane& pane, const Axis& axis, bool is_after) {
  const auto found = std::ranges::find_if(state.panes, [&](const Pane& other) {
    const Pane& first = is_after ? pane : other;
    const Pane& second = is_after ? other : pane;
    const auto starts_before_end_of = [&](const Pane& one, const Pane& two) {
      return one.number(axis.other_start) < two.number(axis.other_start) + two.number(axis.other_size);
    };
    return other.window.ref == pane.window.ref && starts_before_end_of(pane, other) &&
           starts_before_end_of(other, pane) &&
           first.number(axis.start) + first.number(axis.size) == second.number(axis.start);
  });
  return found == state.panes.end() ? nullptr : &*found;
}

/// Moves the border after the pane, or for the last pane the one before it, by `cells` to the right or down. With
/// `is_growth`, `cells` is what the pane is to gain instead.
void move_border(Call& call, const Pane& pane, const Axis& axis, long cells, bool is_growth) {
  const Pane* first = &pane;
  const Pane* second = neighbour_of(call.state, pane, axis, true);
  if (second == nullptr) {
    first = neighbour_of(call.state, pane, axis, false);
    second = &pane;
    if (is_growth) cells = -cells;
  }
  if (first == nullptr || cells == 0) return;
  call.request("pane.resize", {{"pane_id", (cells > 0 ? first : second)->text("pane_ref")},
                               {"direction", cells > 0 ? axis.forwards : axis.backwards},
                               {"amount", std::abs(cells) * pane.number(axis.cell)}});
}

void resize_pane(Call& call) {
  const Pane& pane = call.target(Level::pane);
  const Flags& flags = call.flags;
  const long step = flags.operands.empty() ? 1 : integer_within(flags.operands[0], 1, 10'000, "adjustment");
  if (flags.has('x')) {
    move_border(call, pane, horizontal,
                cells_of(flags.value('x'), call.state.columns, "width") - pane.number("columns"), true);
  }
  if (flags.has('y')) {
    move_border(call, pane, vertical, cells_of(flags.value('y'), call.state.rows, "height") - pane.number("rows"),
                true);
  }
  if (flags.has('L') || flags.has('R')) {
    move_border(call, pane, horizontal, flags.has('L') ? -step : step, false);
  } else if (flags.has('U') || flags.has('D')) {
    move_border(call, pane, vertical, flags.has('U') ? -step : step, false);
  }
}

}  // namespace

std::vector<Command> arranging_commands() {
  return {{"attach-session", "attach", "dt:", 0, 0, attach_session},
          {"kill-pane", "killp", "t:", 0, 0, [](Call& call) { close_up_from(call, Level::pane); }},
          {"kill-session", "", "t:", 0, 0, [](Call& call) { close_up_from(call, Level::session); }},
          {"kill-window", "killw", "t:", 0, 0, [](Call& call) { close_up_from(call, Level::window); }},
          {"last-pane", "lastp", "t:", 0, 0, last_pane},
          {"last-window", "last", "t:", 0, 0, [](Call& call) { select_other_window(call, "last"); }},
          {"next-window", "next", "t:", 0, 0, [](Call& call) { select_other_window(call, "next"); }},
          {"previous-window", "prev", "t:", 0, 0, [](Call& call) { select_other_window(call, "previous"); }},
          {"rename-window", "renamew", "t:", 1, 1, rename_window},
          {"resize-pane", "resizep", "DLRt:Ux:y:", 0, 1, resize_pane},
          {"select-layout", "selectl", "t:", 1, 1, select_layout},
          {"select-pane", "selectp", "P:t:T:", 0, 0, select_pane},
          {"select-window", "selectw", "t:", 0, 0, select_window}};
}

}  // namespace ttywire::tmux
