#include "native/dialogs.hpp"

#include "native/markers.hpp"

namespace ttywire::native {

Dialogs track_dialogs(std::string_view protocol, const HookCall& call, const Activity& activity) {
  using Kind = Activity::Kind;
  const Markers open(protocol, call.text("session_id"));
  const std::string_view agent = call.text("agent_id");  // Empty for the main agent.
  switch (activity.kind) {
    case Kind::none: break;
    case Kind::needs_permission:
    case Kind::asks_question:
      // A Notification does not say whose dialog it is.
      if (call.event == "Notification") return open.empty() ? Dialogs::no_effect : Dialogs::still_open;
      open.add(agent);
      break;
    case Kind::progressed:
    case Kind::paused: {
      if (call.event == "SubagentStop" && agent.empty()) break;
      const bool had_dialog = open.remove(agent);
      if (!open.empty()) return Dialogs::still_open;
      return had_dialog && activity.kind == Kind::paused ? Dialogs::last_closed : Dialogs::no_effect;
    }
    case Kind::finished:
      // The main agent can be idle while a subagent in the background waits for an answer.
      if (call.event == "Notification") break;
      [[fallthrough]];
    case Kind::session_started:
    case Kind::prompted:
    case Kind::failed:
    case Kind::cancelled:
    case Kind::session_ended: open.clear(); break;
  }
  return Dialogs::no_effect;
}

Activity track_turn(std::string_view protocol, const HookCall& call, Activity activity) {
  using Kind = Activity::Kind;
  const Markers turn(std::string(protocol) + "-turn", call.text("session_id"));
  const bool asks = activity.kind == Kind::needs_permission || activity.kind == Kind::asks_question;
  if (activity.kind == Kind::prompted || (asks && call.event != "Notification" && call.text("agent_id").empty()))
    turn.add("open");
  if (activity.kind != Kind::finished && activity.kind != Kind::failed) return activity;
  return turn.remove("open") && call.event == "Notification" ? Activity{Kind::cancelled} : activity;
}

}  // namespace ttywire::native
