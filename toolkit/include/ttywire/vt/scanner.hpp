#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace ttywire::vt {

/// How the parser finds the ends of runs. The choice changes its speed and never its events.
enum class Scanner : std::uint8_t { scalar, sse2, avx2, neon };

[[nodiscard]] std::string_view name(Scanner scanner) noexcept;

/// Those that this processor can run, from `scalar` to the fastest.
[[nodiscard]] std::span<const Scanner> supported_scanners() noexcept;

}  // namespace ttywire::vt
