#pragma once

#include <cstddef>

#include "hosts/host.hpp"
#include "system/files/document.hpp"

namespace ttywire {

/// For the file, and for its text once the named values are filled in.
inline constexpr std::size_t max_host_file = std::size_t{1} << 20U;
inline constexpr std::size_t max_version_ranges = 32;

/// Throws DocumentError.
[[nodiscard]] Host read_host(const Document& file);

/// Only the newest profile, without its steps.
[[nodiscard]] Host read_outline(const Document& file);

}  // namespace ttywire
