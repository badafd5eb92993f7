#pragma once

#include <string>

#include "c/boundary.hpp"
#include "c/callbacks.hpp"
#include "c/tracker.hpp"
#include "core/c/terminal_constants.hpp"
#include "ttywire/terminal.h"
#include "ttywire/terminal.hpp"

struct ttywire_terminal {
  ttywire_terminal(const ttywire_decoder_options& messages, const ttywire_block_callbacks& blocks,
                   const ttywire::TerminalOptions& options)
      : callbacks(messages, blocks), inner(&callbacks, options) {}

  ttywire::c::TerminalCallbacks callbacks;
  ttywire::Terminal inner;
  ttywire::c::Health health;
  ttywire_tracker tracker{inner.tracker(), health};

  // The last result of each function that gives a copy.
  ttywire::Cell cell;
  std::string input;
  std::string title;
  std::string screen;
  std::string visible_text;
  std::string history;
  std::string text_from;
};
