#pragma once

#include "hosts/adapter.hpp"

/// Adapters that their host loads into its own process.
namespace ttywire {

/// Throws InputError if `path` has no entry file, and std::runtime_error if a single plugin has no runtime to
/// run it. In a user's own folder of plugins, one that cannot be run is listed as not run.
[[nodiscard]] std::unique_ptr<Adapter> load_module(const Profile& profile, const Subject& subject);

}  // namespace ttywire
