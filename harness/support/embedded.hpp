#pragma once

#include <string_view>

#include "support/embedded_file.hpp"

namespace ttywire {

/// The corpus, the report's page, and the scripts that the harness runs.
[[nodiscard]] EmbeddedFiles embedded_files() noexcept;

/// Empty if there is no such file.
[[nodiscard]] inline std::string_view embedded_text(std::string_view path) noexcept {
  for (const EmbeddedFile& file : embedded_files()) {
    if (file.path == path) return file.text;
  }
  return {};
}

}  // namespace ttywire
