#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

namespace ttywire::server {

using Ports = std::set<std::uint16_t>;

struct GitBranch {
  std::string name;
  bool is_dirty = false;
};

struct PullRequest {
  std::int64_t number = 0;
  std::string label;
  std::string url;
  std::string state;
  std::string branch;
  std::string checks;
};

/// What scripts have reported about one surface.
struct Telemetry {
  std::optional<GitBranch> branch;
  std::optional<PullRequest> pull_request;
  Ports ports;
};

}  // namespace ttywire::server
