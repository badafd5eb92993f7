#pragma once

#include "support/embedded_file.hpp"

namespace ttywire::server {

/// The contract, and the bundled manifests for screen detection.
[[nodiscard]] EmbeddedFiles embedded_files() noexcept;

}  // namespace ttywire::server
