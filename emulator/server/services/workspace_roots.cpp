#include "server/services/workspace_roots.hpp"

#include "server/services/worktrees.hpp"

namespace ttywire::server {

WorkspaceRoots::WorkspaceRoots(Session& session)
    : connections_{
          session.workspace_created.connect([this](Workspace& workspace) {
            roots_[workspace.number] = {&workspace, real_path(workspace.directory()), {}};
          }),
          session.workspace_closing.connect([this](Workspace& workspace) { roots_.erase(workspace.number); })} {}

Workspace* WorkspaceRoots::opened_at(const os::Path& folder) const {
  for (const auto& [number, root] : roots_) {
    if (root.folder == folder) return root.workspace;
  }
  return nullptr;
}

void WorkspaceRoots::link(const Workspace& workspace, const os::Path& worktree, const os::Path& main_worktree) {
  Root& root = roots_.at(workspace.number);
  root.folder = worktree;
  root.main_worktree = worktree == main_worktree ? os::Path() : main_worktree;
}

Workspace* WorkspaceRoots::parent_of(const Workspace& workspace) const {
  const os::Path& main_worktree = roots_.at(workspace.number).main_worktree;
  return main_worktree.empty() ? nullptr : opened_at(main_worktree);
}

}  // namespace ttywire::server
