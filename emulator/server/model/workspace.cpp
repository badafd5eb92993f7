#include "server/model/workspace.hpp"

namespace ttywire::server {

std::vector<Surface*> Workspace::surfaces() const {
  std::vector<Surface*> all;
  for (const auto& pane : panes) {
    for (const auto& surface : pane->surfaces) all.push_back(surface.get());
  }
  return all;
}

}  // namespace ttywire::server
