#include <optional>

#include "native/dialogs.hpp"
#include "native/protocols.hpp"
#include "ttywire/protocol/program_status.hpp"

namespace ttywire::native {
namespace {

std::optional<program_status::State> state_after(const Activity& activity, Dialogs dialogs) {
  using Kind = Activity::Kind;
  using program_status::State;
  switch (activity.kind) {
    case Kind::session_started:
    case Kind::cancelled: return State::idle;
    case Kind::prompted:
    case Kind::progressed: return State::working;
    case Kind::paused: return dialogs == Dialogs::last_closed ? std::optional(State::working) : std::nullopt;
    case Kind::needs_permission:
    case Kind::asks_question: return State::blocked;
    case Kind::finished: return State::done;
    case Kind::failed: return State::error;
    case Kind::session_ended: return State::clear;
    case Kind::none: break;
  }
  return std::nullopt;
}

}  // namespace

Response status_response(const Adapter& adapter, const HookCall& call) {
  Activity activity = activity_of(call, adapter.structured(call));
  if (adapter.reports_idle) activity = track_turn("status", call, std::move(activity));
  // An idle reminder also follows a turn that failed, and must not replace its `error`.
  if (call.event == "Notification" && activity.kind == Activity::Kind::finished) return unmapped_hook;
  const Dialogs dialogs = adapter.names_subagents ? track_dialogs("status", call, activity) : Dialogs::no_effect;
  if (dialogs == Dialogs::still_open) return dialog_still_open;
  const auto state = state_after(activity, dialogs);
  if (!state) return unmapped_hook;

  program_status::Report report{.state = *state, .message = activity.text};
  if (*state != program_status::State::clear) report.app = adapter.name;
  if (activity.kind == Activity::Kind::needs_permission) report.kind = program_status::Kind::permission;
  if (activity.kind == Activity::Kind::asks_question) report.kind = program_status::Kind::question;
  return Output{program_status::encode(report)};
}

}  // namespace ttywire::native
