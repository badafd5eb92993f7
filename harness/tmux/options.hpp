#pragma once

#include "tmux/format.hpp"

namespace ttywire::tmux {

/// The options that apply to `pane`, as a format shows them. If it is null, only the global ones.
[[nodiscard]] Variables options_in_formats(const State& state, const Pane* pane);

}  // namespace ttywire::tmux
