#pragma once

#include <cstdint>
#include <string>

#include "native/adapter.hpp"

namespace ttywire::native {

/// What a hook call says about the session, whatever the host and the protocol.
struct Activity {
  enum class Kind : std::uint8_t {
    none,
    session_started,
    prompted,
    progressed,  ///< The calling agent has gone on: its tool has ended, or a background task has woken it.
    paused,      ///< A subagent has ended, or the main agent is waiting for one. The turn goes on.
    needs_permission,
    asks_question,
    finished,
    failed,
    cancelled,
    session_ended,
  };
  /// A host may report the same dialog, or the same end of a turn, more than once.
  enum class Repeat : std::uint8_t {
    no,
    possibly,  ///< An earlier hook has reported it, if the user has set up that hook too.
    certainly,
  };

  Kind kind = Kind::none;
  Repeat repeat = Repeat::no;
  std::string text;  ///< For people. May be empty.
};

/// `message` is what the adapter's `structured` made of the call.
[[nodiscard]] Activity activity_of(const HookCall& call, const Message& message);

}  // namespace ttywire::native
