#pragma once

#include "support/choices.hpp"

namespace ttywire::fuzz {

/// Gives a coordinator any evidence about any block, through the C API. An embedder's blocks can be in states that
/// `Terminal`'s never are, and the guarantees must hold there too.
void walk_planner(Choices& choices);

}  // namespace ttywire::fuzz
