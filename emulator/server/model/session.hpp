#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "os/process.hpp"
#include "server/event/loop.hpp"
#include "server/model/workspace.hpp"

namespace ttywire::server {

/// How every terminal starts.
struct TerminalSettings {
  os::Command shell;          ///< Interactive, with the environment and the directory that terminals begin with.
  std::string command_shell;  ///< Runs a `Launch::command`, given `-c`.
  Pty::Size size;             ///< Of a workspace that is not split.
};

/// How one terminal differs from the settings. Each part may be empty.
struct Launch {
  std::string directory;
  std::string command;  ///< Runs in place of the interactive shell.
  os::Environment environment;
};

/// All windows and what they hold. Making something leaves the focus alone, and changes nothing if it throws.
/// The callback of a signal here or on a surface must not make, move or close anything.
class Session {
 public:
  Session(Loop& loop, TerminalSettings settings) : loop_(loop), settings_(std::move(settings)) {}

  [[nodiscard]] const TerminalSettings& settings() const noexcept { return settings_; }
  [[nodiscard]] const Registry& registry() const noexcept { return registry_; }
  [[nodiscard]] const Owned<Window>& windows() const noexcept { return windows_; }
  /// Null once the last window has closed.
  [[nodiscard]] Window* current_window() const noexcept { return current_; }
  [[nodiscard]] std::vector<Workspace*> workspaces() const;
  [[nodiscard]] std::vector<Surface*> surfaces() const;

  /// By its id or its ref, normalised. Null if it is gone.
  template <class T>
  [[nodiscard]] T* find(std::string_view handle) const {
    return static_cast<T*>(registry_.find(T::own_kind, handle));
  }

  /// With no `window`, in a new one.
  Workspace& create_workspace(Window* window, const Launch& launch = {}, std::string title = {});
  Surface& create_surface(Pane& pane, const Launch& launch = {});

  /// Each also selects all that holds it.
  void focus(Window& window);
  void focus(Workspace& workspace);
  void focus(Surface& surface);

  /// Whatever is left empty closes too.
  void close(Window& window);
  void close(Workspace& workspace);
  void close(Surface& surface);

  /// An empty title goes back to the focused surface's.
  void rename(Workspace& workspace, std::string title);

  Signal<Surface&> surface_created;
  /// It is now the focused surface of the current window.
  Signal<Surface&> surface_focused;
  Signal<Workspace&> workspace_created;
  Signal<Workspace&> workspace_renamed;
  /// It is still whole, and its surfaces have announced their own closing.
  Signal<Workspace&> workspace_closing;

 private:
  Surface& add_terminal(Pane& pane, const Launch& launch);

  Loop& loop_;
  TerminalSettings settings_;
  Registry registry_;
  Owned<Window> windows_;
  Window* current_ = nullptr;
};

}  // namespace ttywire::server
