#pragma once

#include <cstdint>
#include <string_view>

#include "native/activity.hpp"

namespace ttywire::native {

enum class Dialogs : std::uint8_t {
  no_effect,    ///< The call is handled as it would be without subagents.
  still_open,   ///< A dialog that was reported earlier is still waiting, so the call must not change the status.
  last_closed,  ///< The calling agent has stopped with its dialog unanswered or refused, and no other is open.
};
inline constexpr Silence dialog_still_open{"a dialog that was reported earlier is still open"};

/// Records which of a session's agents have a dialog open, since the main agent and its subagents work at once and
/// share one status. Each `protocol` has a record of its own. The start or end of a turn or session empties it.
[[nodiscard]] Dialogs track_dialogs(std::string_view protocol, const HookCall& call, const Activity& activity);

/// For a host with `reports_idle`: records whether a turn is under way. If the host reports being idle and no hook has
/// ended the turn, the user has cancelled it, and the result is `cancelled`. Otherwise the result is `activity`.
[[nodiscard]] Activity track_turn(std::string_view protocol, const HookCall& call, Activity activity);

}  // namespace ttywire::native
