#pragma once

#include "ttywire/protocol/decoder.hpp"

namespace ttywire::osc7 {

/// Tells the listener of the directory in one OSC 7.
void read(const vt::Osc& osc, Listener& listener);

}  // namespace ttywire::osc7
