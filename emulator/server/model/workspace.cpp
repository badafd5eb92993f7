#include "server/model/workspace.hpp"

#include <fmt/format.h>

#include "server/api_names.hpp"

namespace ttywire::server {

std::vector<Surface*> Workspace::surfaces() const {
  std::vector<Surface*> all;
  for (const auto& pane : panes) {
    for (const auto& surface : pane->surfaces) all.push_back(surface.get());
  }
  return all;
}

Telemetry Workspace::telemetry() const {
  Telemetry merged = focused_surface().telemetry;
  for (const Surface* surface : surfaces()) {
    if (!merged.branch) merged.branch = surface->telemetry.branch;
    if (!merged.pull_request) merged.pull_request = surface->telemetry.pull_request;
    merged.ports.insert(surface->telemetry.ports.begin(), surface->telemetry.ports.end());
  }
  return merged;
}

void Workspace::expect_room(std::size_t more_panes) const {
  if (panes.size() + more_panes <= max_panes) return;
  const char* fault = panes.size() == max_panes ? "already has" : "would exceed";
  throw Failure("limit_reached", fmt::format("Workspace {} the maximum of {} panes", fault, max_panes),
                Json::object({{"max_panes", max_panes}}));
}

}  // namespace ttywire::server
