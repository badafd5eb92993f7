#pragma once

#include "hosts/manifest.hpp"
#include "report/result.hpp"

namespace ttywire {

/// What can be seen to be wrong without running anything. `root` is the plugin's folder.
[[nodiscard]] Findings lint_manifest(const Host& host, const Manifest& manifest, const os::Path& root);

}  // namespace ttywire
