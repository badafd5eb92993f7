#include <unistd.h>

#include <algorithm>
#include <chrono>

#include "base/utf8.hpp"
#include "native/activity.hpp"
#include "native/dialogs.hpp"
#include "native/markers.hpp"
#include "native/protocols.hpp"
#include "native/terminal.hpp"
#include "terminals/terminals.hpp"

namespace ttywire::native {
namespace {

// In code points. They keep every sequence well within `max_sequence_bytes`.
constexpr std::size_t notification_body_limit = 200;
constexpr std::size_t notification_project_limit = 40;
/// A terminal built on the vte crate cuts an OSC 777 body that has more.
constexpr int max_notification_semicolons = 12;

/// How long after a hook its repeat may come. They are usually 6 and 60 seconds apart.
constexpr std::chrono::seconds dialog_repeat_window{60};
constexpr std::chrono::seconds turn_repeat_window{120};

constexpr std::string_view notified_turn = "notified-turn";

/// Empty for an activity that the user need not hear of.
std::string_view headline(Activity::Kind kind) {
  switch (kind) {
    case Activity::Kind::needs_permission: return "Needs your approval";
    case Activity::Kind::asks_question: return "Has a question";
    case Activity::Kind::finished: return "Turn finished";
    case Activity::Kind::failed: return "Turn failed";
    default: return {};
  }
}

/// Also records the activity, for the hook that may repeat it.
bool was_notified(const Adapter& adapter, const HookCall& call, const Activity& activity) {
  if (activity.repeat == Activity::Repeat::certainly) return true;
  if (!adapter.reports_twice) return false;
  const bool ends_turn = activity.kind == Activity::Kind::finished || activity.kind == Activity::Kind::failed;
  const Markers notified(ends_turn ? notified_turn : "notified-dialog", adapter.session(call).id);
  if (activity.repeat == Activity::Repeat::possibly) {
    return notified.remove_recent(ends_turn ? turn_repeat_window : dialog_repeat_window);
  }
  notified.add(call.text("agent_id"));
  return false;
}

/// The text, trimmed and on one line. Empty if the multiplexer would damage it.
std::string presentable(std::string_view text, std::size_t limit) {
  std::string line = utf8::shorten(utf8::trim(utf8::without_controls(text)), limit);
  // screen passes only ASCII unchanged.
  const auto is_ascii = [](char byte) { return static_cast<unsigned char>(byte) < 0x80; };
  if (multiplexer_from_environment() == vt::Multiplexer::screen && !std::ranges::all_of(line, is_ascii)) return {};
  return line;
}

Notification describe_activity(const Adapter& adapter, const HookCall& call, const Activity& activity) {
  std::string project = presentable(cli_agent::project_of(call.text("cwd")), notification_project_limit);
  std::ranges::replace(project, ';', ',');
  std::string body = presentable(activity.text, notification_body_limit);
  int semicolons = 0;
  for (char& byte : body) {
    if (byte == ';' && ++semicolons > max_notification_semicolons) byte = ',';
  }
  if (body.empty()) {
    body = headline(activity.kind);
  } else if (activity.kind == Activity::Kind::failed) {
    body.insert(0, std::string(headline(activity.kind)) + ": ");
  }
  return {std::string(adapter.product) + (project.empty() ? "" : " (" + project + ")"), std::move(body)};
}

/// Empty if the terminal is not known to show any.
std::string sequence_shown_here(const Notification& notification) {
  using terminals::Feature;
  // Zellij takes the notification itself, and chooses a sequence for the terminal outside it.
  if (!os::environment_variable("ZELLIJ").empty()) return encode_osc9(notification);
  const terminals::Known* terminal = terminals::recognise(os::current_environment());
  if (terminal == nullptr) return {};
  const auto shows = [&](Feature feature) { return terminal->features.at(feature) == terminals::Support::yes; };
  if (shows(Feature::osc777)) return encode_osc777(notification);
  if (shows(Feature::osc9)) return encode_osc9(notification);
  return shows(Feature::osc99) ? encode_osc99(notification, "ttywire-" + std::to_string(::getpid())) : "";
}

}  // namespace

Response notify_response(const Adapter& adapter, const HookCall& call) {
  const Message message = adapter.structured(call);
  Activity activity = activity_of(call, message);
  if (adapter.reports_idle) {
    activity = track_turn("notify", call, std::move(activity));
    // The host reports being idle after /clear too.
    if (call.text("source") == "clear") Markers(notified_turn, adapter.session(call).id).add("");
  }
  if (headline(activity.kind).empty()) {
    const auto* silence = std::get_if<Silence>(&message);
    return silence != nullptr ? *silence : Silence{"this hook is not for a dialog or for the end of a turn"};
  }
  if (was_notified(adapter, call, activity)) return Silence{"an earlier hook has sent this notification"};

  Output output{sequence_shown_here(describe_activity(adapter, call, activity))};
  // A multiplexer may drop the sequence, or be attached to another terminal than the one whose variables it keeps.
  // All of them pass a bell on.
  output.bell = output.sequence.empty() || multiplexer_from_environment() != vt::Multiplexer::none ||
                !os::environment_variable("ZELLIJ").empty();
  return output;
}

void forget_notification(const Adapter& adapter, const HookCall& call) {
  Markers(notified_turn, adapter.session(call).id).clear();
}

}  // namespace ttywire::native
