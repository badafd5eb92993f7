#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/event/loop.hpp"
#include "server/model/workspace.hpp"
#include "system/os/process.hpp"

namespace ttywire::server {

/// How every terminal starts.
struct TerminalSettings {
  os::Command shell;          ///< Interactive, with the environment and the directory that terminals begin with.
  std::string command_shell;  ///< Runs a `Launch::command`, given `-c`.
  Pty::Size size;             ///< The size of a workspace that is not split.
  bool checksums = false;     ///< As in `TerminalOptions`.
  /// Runs before each start, and throws if the terminal cannot have the files that `shell` names.
  std::function<void()> prepare;
  bool has_emitter = false;  ///< Whether `shell` starts with our emitter.
  std::size_t scrollback_rows = TerminalOptions().scrollback_lines;
  std::string log_folder;       ///< If it is given, each terminal's output is logged there.
  bool sets_tmux_pane = false;  ///< Whether each terminal gets TMUX_PANE.
};

/// How one terminal differs from the settings. Each part may be empty.
struct Launch {
  std::string directory;
  std::string command;  ///< Runs in place of the interactive shell.
  os::Environment environment;
  std::vector<std::string> argv;  ///< Runs in place of `command`, without a shell.
};

/// All windows and what they hold. Making something leaves the focus alone, and changes nothing if it throws.
/// The callback of a signal here or on a surface must not make, move or close anything.
class Session {
 public:
  static constexpr std::size_t max_surfaces = 1000;

  Session(Loop& loop, TerminalSettings settings) : loop_(loop), settings_(std::move(settings)) {}

  [[nodiscard]] const TerminalSettings& settings() const noexcept { return settings_; }
  [[nodiscard]] const Registry& registry() const noexcept { return registry_; }
  [[nodiscard]] const Owned<Window>& windows() const noexcept { return windows_; }
  /// Null once the last window has closed.
  [[nodiscard]] Window* current_window() const noexcept { return current_; }
  [[nodiscard]] std::vector<Workspace*> workspaces() const;
  [[nodiscard]] std::vector<Surface*> surfaces() const;
  /// The area of a whole workspace, which is the same for all.
  [[nodiscard]] Frame area() const noexcept { return {0, 0, settings_.size.columns, settings_.size.rows}; }
  [[nodiscard]] Frame frame_of(const Pane& pane) const { return pane.workspace->splits.frame_of(pane, area()); }

  /// By its id or its ref, normalised. Null if it is gone.
  template <class T>
  [[nodiscard]] T* find(std::string_view handle) const {
    return static_cast<T*>(registry_.find(T::own_kind, handle));
  }

  /// Throws the Failure `unavailable` if so many more would pass `max_surfaces`.
  void expect_room(std::size_t more_surfaces) const;

  /// With no `window`, in a new one.
  Workspace& create_workspace(Window* window, const Launch& launch = {}, std::string title = {});
  Surface& create_surface(Pane& pane, const Launch& launch = {});
  /// A new pane on that side, with `share` of the area. With no `launch` its surface is not a terminal.
  Surface& split(Pane& pane, Direction side, const std::optional<Launch>& launch, double share = 0.5);
  /// Replaces the process of a terminal.
  void respawn(Surface& surface, const Launch& launch);

  /// Each also selects the pane, workspace and window that contain the object.
  void focus(Window& window);
  void focus(Workspace& workspace);
  void focus(Surface& surface);
  /// Makes it the focused surface of its workspace, and selects no other workspace or window.
  void select(Surface& surface);
  /// Takes the latest workspace out of the window's history, which must have one, and focuses it.
  void go_back(Window& window);

  /// `index` is the place that it has afterwards, or past the end for the last. Whatever is left empty closes.
  /// A focused surface that stays in its workspace keeps the focus.
  void move(Workspace& workspace, Window& to, std::size_t index = SIZE_MAX);
  void move(Surface& surface, Pane& to, std::size_t index = SIZE_MAX);
  /// Does nothing if the surface is already alone in its workspace.
  void move_to_new_workspace(Surface& surface);
  /// Exchanges the selected surfaces of two different panes. The focus stays with its pane.
  void swap_surfaces(Pane& one, Pane& other);

  /// These call the same members of `SplitTree`, and then resize the terminals.
  std::optional<SplitTree::DividerMove> grow(Pane& pane, Direction side, double points);
  void equalize(Workspace& workspace, std::optional<bool> side_by_side = {});

  /// Whatever is left empty closes too.
  void close(Window& window);
  void close(Workspace& workspace);
  void close(Surface& surface);

  /// An empty title goes back to the focused surface's.
  void rename(Workspace& workspace, std::string title);

  /// Something was made, moved, resized, closed or named. The change may not be complete yet.
  Signal<> changed;
  /// The surface need not be a terminal.
  Signal<Surface&> surface_created;
  /// It is now the focused surface of the current window.
  Signal<Surface&> surface_focused;
  Signal<Workspace&> workspace_created;
  Signal<Workspace&> workspace_renamed;
  /// The workspace is still intact. Its surfaces have signalled `closing`, unless its only one is moving away.
  Signal<Workspace&> workspace_closing;

 private:
  std::unique_ptr<Workspace> empty_workspace(Window& window);
  Surface& add_surface(Pane& pane, const std::optional<Launch>& launch);
  void note_launch(Surface& surface, const Launch& launch) const;
  [[nodiscard]] os::Command command_for(const Surface& surface, const Launch& launch) const;
  std::unique_ptr<Workspace> take(Workspace& workspace);
  void drop_if_empty(Pane& pane);
  void fit_terminals(const Workspace& workspace);

  Loop& loop_;
  TerminalSettings settings_;
  Registry registry_;
  Owned<Window> windows_;
  Window* current_ = nullptr;
};

}  // namespace ttywire::server
