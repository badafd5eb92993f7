#pragma once

#include "ttywire/protocol/decoder.hpp"

/// One number for two protocols: iTerm2's notification, and ConEmu's numbered commands.
namespace ttywire::osc9 {

/// Tells the listener what one OSC 9 means.
void read(const vt::Osc& osc, Listener& listener);

}  // namespace ttywire::osc9
