#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "server/model/registry.hpp"
#include "server/model/sidebar.hpp"
#include "server/model/split_tree.hpp"
#include "server/model/surface.hpp"

/// A window holds workspaces, a workspace panes, and a pane surfaces. None is ever empty. Only `Session` changes who
/// holds what, and what is selected.
namespace ttywire::server {

template <class T>
using Owned = std::vector<std::unique_ptr<T>>;

/// `item` must be one of `items`.
template <class T>
[[nodiscard]] std::size_t index_of(const Owned<T>& items, const T& item) {
  return static_cast<std::size_t>(std::ranges::find(items, &item, &std::unique_ptr<T>::get) - items.begin());
}

struct Pane final : Object {
  static constexpr api::Kind own_kind = api::Kind::pane;

  Pane(Registry& registry, Workspace& owner) : Object(registry, own_kind), workspace(&owner) {}

  Workspace* workspace;
  Owned<Surface> surfaces;
  Surface* selected = nullptr;
};

struct Workspace final : Object {
  static constexpr api::Kind own_kind = api::Kind::workspace;
  static constexpr std::size_t max_panes = 4;

  Workspace(Registry& registry, Window& owner) : Object(registry, own_kind), window(&owner) {}

  [[nodiscard]] Surface& focused_surface() const noexcept { return *focused->selected; }
  /// The pane that had the focus before, or else any other one. If there is no other, the focused one.
  [[nodiscard]] Pane& last_pane() const noexcept {
    if (focused_before != nullptr && focused_before != focused) return *focused_before;
    return *panes[panes.size() > 1 && panes[0].get() == focused ? 1 : 0];
  }
  /// Pane by pane.
  [[nodiscard]] std::vector<Surface*> surfaces() const;
  /// The custom title, or else the focused surface's.
  [[nodiscard]] std::string title() const { return custom_title.empty() ? focused_surface().title() : custom_title; }
  [[nodiscard]] const std::string& directory() const noexcept { return focused_surface().directory; }
  /// The ports of all surfaces, and the rest from the focused one, or else from the first that has it.
  [[nodiscard]] Telemetry telemetry() const;
  /// Throws the Failure `limit_reached` if so many more would pass `max_panes`.
  void expect_room(std::size_t more_panes) const;

  Window* window;
  Owned<Pane> panes;  ///< In the order of `splits`.
  SplitTree splits;
  Pane* focused = nullptr;
  Pane* focused_before = nullptr;
  bool pinned = false;
  std::string custom_title;
  std::string description;
  std::string custom_color;
  Sidebar sidebar;
  std::string agent_parent_id;  ///< Of the workspace that spawned this one, which may have closed.
};

struct Window final : Object {
  static constexpr api::Kind own_kind = api::Kind::window;

  explicit Window(Registry& registry) : Object(registry, own_kind) {}

  Owned<Workspace> workspaces;
  Workspace* selected = nullptr;
  std::vector<Workspace*> history;  ///< The others that have been selected, each once, the latest last.
};

}  // namespace ttywire::server
