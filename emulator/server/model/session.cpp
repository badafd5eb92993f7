#include "server/model/session.hpp"

#include <filesystem>
#include <utility>

namespace ttywire::server {
namespace {

template <class T>
T& append_to(Owned<T>& items, T*& selected, std::unique_ptr<T> item) {
  if (selected == nullptr) selected = item.get();
  return *items.emplace_back(std::move(item));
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

Workspace& Session::create_workspace(Window* window, const Launch& launch, std::string title) {
  std::unique_ptr<Window> new_window = window == nullptr ? std::make_unique<Window>(registry_) : nullptr;
  if (new_window) window = new_window.get();
  auto workspace = std::make_unique<Workspace>(registry_, *window);
  workspace->custom_title = std::move(title);
  Pane& pane = append_to(workspace->panes, workspace->focused, std::make_unique<Pane>(registry_, *workspace));
  Surface& surface = add_terminal(pane, launch);

  if (new_window) append_to(windows_, current_, std::move(new_window));
  Workspace& created = append_to(window->workspaces, window->selected, std::move(workspace));
  surface_created.emit(surface);
  workspace_created.emit(created);
  return created;
}

Surface& Session::create_surface(Pane& pane, const Launch& launch) {
  Surface& surface = add_terminal(pane, launch);
  surface_created.emit(surface);
  return surface;
}

Surface& Session::add_terminal(Pane& pane, const Launch& launch) {
  auto surface = std::make_unique<Surface>(registry_, pane);
  os::Command command = settings_.shell;
  if (!launch.command.empty()) command.argv = {settings_.command_shell, "-c", launch.command};
  // A directory that a shell reported may be gone, or on another machine.
  if (std::error_code ignored; std::filesystem::is_directory(launch.directory, ignored)) {
    command.directory = launch.directory;
  }
  for (const auto& [key, value] : launch.environment) command.environment[key] = value;
  command.environment["PWD"] = command.directory;
  command.environment["PROGRAMA_WORKSPACE_ID"] = command.environment["PROGRAMA_TAB_ID"] = pane.workspace->id;
  command.environment["PROGRAMA_SURFACE_ID"] = command.environment["PROGRAMA_PANEL_ID"] = surface->id;

  surface->start(loop_, command, settings_.size);
  surface->keep(surface->terminal().exited.connect([this, &ended = *surface] { close(ended); }));
  return append_to(pane.surfaces, pane.selected, std::move(surface));
}

void Session::focus(Window& window) { focus(*window.selected); }
void Session::focus(Workspace& workspace) { focus(workspace.focused_surface()); }

void Session::focus(Surface& surface) {
  surface.pane->selected = &surface;
  surface.workspace().focused = surface.pane;
  surface.window().selected = &surface.workspace();
  current_ = &surface.window();
  surface_focused.emit(surface);
}

void Session::close(Window& window) {
  for (std::size_t left = window.workspaces.size(); left > 0; --left) close(*window.workspaces.back());
}

void Session::close(Workspace& workspace) {
  for (Surface* surface : workspace.surfaces()) surface->closing.emit();
  workspace_closing.emit(workspace);
  Window& window = *workspace.window;
  take_from(window.workspaces, window.selected, workspace);
  if (window.workspaces.empty()) take_from(windows_, current_, window);
}

void Session::close(Surface& surface) {
  Workspace& workspace = surface.workspace();
  if (workspace.surfaces().size() == 1) {
    close(workspace);
    return;
  }
  surface.closing.emit();
  Pane& pane = *surface.pane;
  take_from(pane.surfaces, pane.selected, surface);
  if (pane.surfaces.empty()) take_from(workspace.panes, workspace.focused, pane);
}

void Session::rename(Workspace& workspace, std::string title) {
  workspace.custom_title = std::move(title);
  workspace_renamed.emit(workspace);
}

}  // namespace ttywire::server
