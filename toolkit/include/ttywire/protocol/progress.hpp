#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace ttywire {

/// The progress bar of OSC 9;4. See docs/program-status.md.
struct Progress {
  /// Numbered as on the wire.
  enum class State : std::uint8_t { removed, normal, error, indeterminate, paused };

  State state = State::removed;
  std::optional<unsigned> percent;  ///< 0 to 100. Absent when removed or indeterminate.

  bool operator==(const Progress&) const = default;
};

[[nodiscard]] std::string_view name(Progress::State state) noexcept;

/// More than 100 is sent as 100. A normal bar without a percentage is sent as indeterminate.
[[nodiscard]] std::string encode(const Progress& progress);

}  // namespace ttywire
