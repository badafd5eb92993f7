#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "c/boundary.hpp"
#include "ttywire/tracker.h"
#include "ttywire/tracker.hpp"

namespace ttywire::c {

struct GridTracker;

/// Copies the blocks that a `restore` function was given.
[[nodiscard]] std::vector<Block> read_blocks(const ttywire_block* const* given, std::size_t count,
                                             Arguments& arguments);

}  // namespace ttywire::c

struct ttywire_tracker {
  explicit ttywire_tracker(std::unique_ptr<ttywire::c::GridTracker> tracker) noexcept;
  /// The view of a terminal's tracker, through which it can only be read.
  ttywire_tracker(const ttywire::Tracker& tracker, ttywire::c::Health& of_terminal) noexcept;
  ~ttywire_tracker();

  std::unique_ptr<ttywire::c::GridTracker> owned;  ///< Null in a view.
  const ttywire::Tracker& inner;
  ttywire::c::Health& health;
  mutable std::optional<ttywire::Block> active;  ///< The last result of `ttywire_tracker_active_block`.
};
