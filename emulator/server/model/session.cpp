#include "server/model/session.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <initializer_list>
#include <utility>

#include "server/api_names.hpp"

namespace ttywire::server {
namespace {

template <class T>
T& insert_into(Owned<T>& items, T*& selected, std::unique_ptr<T> item, std::size_t index = SIZE_MAX) {
  if (selected == nullptr) selected = item.get();
  return **items.insert(items.begin() + static_cast<std::ptrdiff_t>(std::min(index, items.size())), std::move(item));
}

/// A selection on `item` stays at its index, or moves to the one before.
template <class T>
std::unique_ptr<T> take_from(Owned<T>& items, T*& selected, const T& item) {
  const std::size_t index = index_of(items, item);
  std::unique_ptr<T> taken = std::move(items[index]);
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(index));
  if (selected == &item) selected = items.empty() ? nullptr : items[std::min(index, items.size() - 1)].get();
  return taken;
}

template <class T>
void reorder_within(Owned<T>& items, T& item, std::size_t index) {
  T* unused = nullptr;
  insert_into(items, unused, take_from(items, unused, item), index);
}

void focus_in_workspace(Surface& surface) {
  Workspace& workspace = surface.workspace();
  surface.pane->selected = &surface;
  if (workspace.focused != surface.pane) workspace.focused_before = std::exchange(workspace.focused, surface.pane);
}

/// A directory that a shell reported may be on another machine, and any may be gone, even the server's own.
std::string first_directory_of(std::initializer_list<std::string> candidates) {
  for (const std::string& candidate : candidates) {
    if (std::error_code ignored; std::filesystem::is_directory(candidate, ignored)) return candidate;
  }
  return "/";
}

Pty::Size size_of(Frame frame) {
  return {static_cast<std::uint16_t>(frame.columns), static_cast<std::uint16_t>(frame.rows)};
}

}  // namespace

std::vector<Workspace*> Session::workspaces() const {
  std::vector<Workspace*> all;
  for (const auto& window : windows_) {
    for (const auto& workspace : window->workspaces) all.push_back(workspace.get());
  }
  return all;
}

std::vector<Surface*> Session::surfaces() const {
  std::vector<Surface*> all;
  for (const Workspace* workspace : workspaces()) std::ranges::copy(workspace->surfaces(), std::back_inserter(all));
  return all;
}

void Session::expect_room(std::size_t more_surfaces) const {
  if (surfaces().size() + more_surfaces > max_surfaces) {
    throw Failure("unavailable", fmt::format("The server would exceed the maximum of {} surfaces", max_surfaces));
  }
}

Workspace& Session::create_workspace(Window* window, const Launch& launch, std::string title) {
  std::unique_ptr<Window> new_window = window == nullptr ? std::make_unique<Window>(registry_) : nullptr;
  if (new_window) window = new_window.get();
  std::unique_ptr<Workspace> workspace = empty_workspace(*window);
  workspace->custom_title = std::move(title);
  Surface& surface = add_surface(*workspace->focused, launch);

  if (new_window) insert_into(windows_, current_, std::move(new_window));
  Workspace& created = insert_into(window->workspaces, window->selected, std::move(workspace));
  surface_created.emit(surface);
  workspace_created.emit(created);
  changed.emit();
  return created;
}

std::unique_ptr<Workspace> Session::empty_workspace(Window& window) {
  auto workspace = std::make_unique<Workspace>(registry_, window);
  workspace->splits.pane =
      &insert_into(workspace->panes, workspace->focused, std::make_unique<Pane>(registry_, *workspace));
  return workspace;
}

Surface& Session::create_surface(Pane& pane, const Launch& launch) {
  Surface& surface = add_surface(pane, launch);
  surface_created.emit(surface);
  changed.emit();
  return surface;
}

Surface& Session::split(Pane& pane, Direction side, const std::optional<Launch>& launch, double share) {
  Workspace& workspace = *pane.workspace;
  workspace.expect_room(1);
  auto new_pane = std::make_unique<Pane>(registry_, workspace);
  workspace.splits.split(pane, side, *new_pane, share);  // First, so that the terminal starts at its size.
  try {
    add_surface(*new_pane, launch);
  } catch (...) {
    workspace.splits.remove(*new_pane);
    throw;
  }
  const std::size_t index = index_of(workspace.panes, pane) + (is_backwards(side) ? 0 : 1);
  Surface& surface = *insert_into(workspace.panes, workspace.focused, std::move(new_pane), index).selected;
  if (!launch) surface.directory = pane.selected->directory;
  fit_terminals(workspace);
  surface_created.emit(surface);
  return surface;
}

Surface& Session::add_surface(Pane& pane, const std::optional<Launch>& launch) {
  expect_room(1);
  auto surface = std::make_unique<Surface>(registry_, pane);
  if (launch) {
    if (settings_.prepare) settings_.prepare();
    const Pty::Size size = size_of(frame_of(pane));
    std::unique_ptr<OutputLog> log;
    if (!settings_.log_folder.empty()) {
      log = std::make_unique<OutputLog>(loop_, fmt::format("{}/{}.cast", settings_.log_folder, surface->id), size);
    }
    surface->start(loop_, command_for(*surface, *launch), {size, settings_.scrollback_rows, settings_.checksums});
    surface->terminal().log = std::move(log);
    note_launch(*surface, *launch);
    surface->keep(surface->terminal().exited.connect([this, &ended = *surface] { close(ended); }));
  }
  return insert_into(pane.surfaces, pane.selected, std::move(surface));
}

void Session::respawn(Surface& surface, const Launch& launch) {
  if (settings_.prepare) settings_.prepare();
  surface.restart(command_for(surface, launch));
  note_launch(surface, launch);
  changed.emit();
}

void Session::note_launch(Surface& surface, const Launch& launch) const {
  surface.launch = std::make_shared<Launch>(launch);
  const bool is_shell = launch.command.empty() && launch.argv.empty();
  surface.shell_prompt.follow(surface.terminal(), settings_.has_emitter && is_shell);
}

os::Command Session::command_for(const Surface& surface, const Launch& launch) const {
  os::Command command = settings_.shell;
  if (!launch.command.empty()) command.argv = {settings_.command_shell, "-c", launch.command};
  if (!launch.argv.empty()) command.argv = launch.argv;
  command.directory =
      first_directory_of({launch.directory, command.directory, std::string(os::environment_variable("HOME"))});
  for (const auto& [key, value] : launch.environment) command.environment[key] = value;
  command.environment["PWD"] = command.directory;
  command.environment["PROGRAMA_WORKSPACE_ID"] = command.environment["PROGRAMA_TAB_ID"] = surface.workspace().id;
  command.environment["PROGRAMA_SURFACE_ID"] = command.environment["PROGRAMA_PANEL_ID"] = surface.id;
  if (settings_.sets_tmux_pane) command.environment["TMUX_PANE"] = fmt::format("%{}", surface.number);
  return command;
}

void Session::focus(Window& window) { focus(*window.selected); }
void Session::focus(Workspace& workspace) { focus(workspace.focused_surface()); }

void Session::focus(Surface& surface) {
  focus_in_workspace(surface);
  Window& window = surface.window();
  window.history.push_back(std::exchange(window.selected, &surface.workspace()));
  std::erase(window.history, window.selected);
  current_ = &window;
  surface_focused.emit(surface);
}

void Session::select(Surface& surface) {
  focus_in_workspace(surface);
  if (current_ != nullptr && current_->selected == &surface.workspace()) surface_focused.emit(surface);
}

void Session::go_back(Window& window) {
  window.selected = window.history.back();  // Keeps the one being left out of the history.
  focus(window);
}

void Session::move(Workspace& workspace, Window& to, std::size_t index) {
  changed.emit();
  if (workspace.window == &to) {
    reorder_within(to.workspaces, workspace, index);
  } else {
    insert_into(to.workspaces, to.selected, take(workspace), index).window = &to;
  }
}

void Session::move(Surface& surface, Pane& to, std::size_t index) {
  changed.emit();
  Pane& from = *surface.pane;
  if (&from == &to) {
    reorder_within(to.surfaces, surface, index);
    return;
  }
  Workspace& source = *from.workspace;
  const bool keeps_focus = to.workspace == &source && &source.focused_surface() == &surface;
  const bool is_only_surface = source.surfaces().size() == 1;
  if (is_only_surface) workspace_closing.emit(source);
  insert_into(to.surfaces, to.selected, take_from(from.surfaces, from.selected, surface), index).pane = &to;
  if (keeps_focus) focus_in_workspace(surface);
  if (is_only_surface) {
    take(source);
  } else {
    drop_if_empty(from);
  }
  fit_terminals(*to.workspace);
}

void Session::move_to_new_workspace(Surface& surface) {
  if (surface.workspace().surfaces().size() == 1) return;
  Window& window = surface.window();
  Workspace& created = insert_into(window.workspaces, window.selected, empty_workspace(window));
  move(surface, *created.focused);
  workspace_created.emit(created);
}

void Session::swap_surfaces(Pane& one, Pane& other) {
  std::swap(one.surfaces[index_of(one.surfaces, *one.selected)],
            other.surfaces[index_of(other.surfaces, *other.selected)]);
  std::swap(one.selected, other.selected);
  std::swap(one.selected->pane, other.selected->pane);
  fit_terminals(*one.workspace);
  fit_terminals(*other.workspace);
}

std::optional<SplitTree::DividerMove> Session::grow(Pane& pane, Direction side, double points) {
  std::optional<SplitTree::DividerMove> moved = pane.workspace->splits.grow(pane, side, points, area());
  fit_terminals(*pane.workspace);
  return moved;
}

void Session::equalize(Workspace& workspace, std::optional<bool> side_by_side) {
  workspace.splits.equalize(side_by_side);
  fit_terminals(workspace);
}

void Session::fit_terminals(const Workspace& workspace) {
  changed.emit();
  for (const Surface* surface : workspace.surfaces()) {
    if (surface->is_terminal()) surface->terminal().resize(size_of(frame_of(*surface->pane)));
  }
}

void Session::close(Window& window) {
  for (std::size_t left = window.workspaces.size(); left > 0; --left) close(*window.workspaces.back());
}

void Session::close(Workspace& workspace) {
  for (Surface* surface : workspace.surfaces()) surface->closing.emit();
  workspace_closing.emit(workspace);
  take(workspace);
  changed.emit();
}

void Session::close(Surface& surface) {
  if (surface.workspace().surfaces().size() == 1) {
    close(surface.workspace());
    return;
  }
  surface.closing.emit();
  Pane& pane = *surface.pane;
  take_from(pane.surfaces, pane.selected, surface);
  drop_if_empty(pane);
  changed.emit();
}

std::unique_ptr<Workspace> Session::take(Workspace& workspace) {
  Window& window = *workspace.window;
  std::unique_ptr<Workspace> taken = take_from(window.workspaces, window.selected, workspace);
  std::erase(window.history, &workspace);
  std::erase(window.history, window.selected);
  if (window.workspaces.empty()) take_from(windows_, current_, window);
  return taken;
}

void Session::drop_if_empty(Pane& pane) {
  if (!pane.surfaces.empty()) return;
  Workspace& workspace = *pane.workspace;
  workspace.splits.remove(pane);
  if (workspace.focused_before == &pane) workspace.focused_before = nullptr;
  take_from(workspace.panes, workspace.focused, pane);
  fit_terminals(workspace);
}

void Session::rename(Workspace& workspace, std::string title) {
  workspace.custom_title = std::move(title);
  workspace_renamed.emit(workspace);
  changed.emit();
}

}  // namespace ttywire::server
