#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "api/key_param.hpp"
#include "base/ascii.hpp"
#include "base/base64.hpp"
#include "core/keys/mouse.hpp"
#include "picture/ansi.hpp"
#include "picture/svg.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/model/values.hpp"

namespace ttywire::server {
namespace {

Json send_to_target(const Call& call, std::string_view bytes) {
  call.surface().terminal().send(bytes);
  return place_of(call.surface());
}

ScreenState screen_of_target(const Call& call) { return call.surface().terminal().core().screen_state(); }

Json surface_send_text(const Call& call) { return send_to_target(call, keys::typed(call.params["text"].string())); }

Json surface_send_key(const Call& call) {
  return send_to_target(call, api::pressed(call.params["key"].string(), screen_of_target(call)));
}

Json surface_send_paste(const Call& call) {
  return send_to_target(call, keys::pasted(call.params["text"].string(), screen_of_target(call)));
}

Json surface_send_bytes(const Call& call) {
  const std::optional<std::string> bytes = base64::decode(call.params["base64"].string());
  if (!bytes) throw bad_param("base64", "base64 is not valid Base64");
  return send_to_target(call, *bytes);
}

MouseEvent mouse_event_of(const Call& call) {
  constexpr auto buttons = std::to_array<std::string_view>(
      {"none", "left", "middle", "right", "wheel_up", "wheel_down", "wheel_left", "wheel_right", "back", "forward"});
  const Pty::Size size = call.surface().terminal().size();
  const auto position = [&](const char* key, unsigned count) {
    const std::int64_t at = call.params.integer(key);
    if (at >= count) throw bad_param(key, fmt::format("{} must be at most {} on this screen", key, count - 1));
    return static_cast<unsigned>(at);
  };
  MouseEvent event{.row = position("row", size.rows), .column = position("column", size.columns)};
  const std::string action = call.params.text("action");
  if (action == "release") event.action = MouseAction::release;
  if (action == "move") event.action = MouseAction::move;
  if (action == "move") event.button = MouseButton::none;
  if (call.params.has("button")) {
    event.button = static_cast<MouseButton>(std::ranges::find(buttons, call.params.text("button")) - buttons.begin());
  }
  for (const Json& held : call.params["modifiers"].items()) {
    event.modifiers.shift |= held.string() == "shift";
    event.modifiers.alt |= held.string() == "alt";
    event.modifiers.ctrl |= held.string() == "ctrl";
  }
  return event;
}

Json surface_send_mouse(const Call& call) {
  const ScreenState screen = screen_of_target(call);
  MouseEvent event = mouse_event_of(call);
  std::string bytes = keys::encode(event, screen);
  if (bytes.empty()) {
    throw Failure("invalid_state",
                  fmt::format("The program in {} has not asked for {}; nothing was sent", call.surface().ref,
                              screen.mouse_tracking == MouseTracking::off ? "the mouse" : "this kind of mouse event"));
  }
  event.action = MouseAction::release;
  if (call.params.text("action") == "click") bytes += keys::encode(event, screen);
  return send_to_target(call, bytes);
}

/// The members of a read that `surface.send_if_unchanged` needs too.
Json reading_of_target(const Call& call) {
  const std::string text = call.requested_text();
  Json result = place_of(call.surface()).set("text", text);
  if (!call.params.flag("styles")) return std::move(result.set("fingerprint", sha256(text)));

  const std::shared_ptr<const Picture> picture = call.surface().terminal().shown().picture();
  const ScreenState& state = picture->state;
  result.set("columns", picture->columns).set("rows", picture->rows.size()).set("runs", runs_to_json(*picture));
  result.set(
      "cursor",
      Json::object({{"row", state.cursor_row}, {"column", state.cursor_column}, {"visible", state.cursor_visible}}));
  // Programs leave a hidden cursor wherever they drew last.
  const std::string cursor = state.cursor_visible ? json::write(result["cursor"]) : "";
  return std::move(result.set("fingerprint", sha256(text + '\0' + json::write(result["runs"]) + cursor)));
}

Json surface_read_text(const Call& call) {
  Json result = reading_of_target(call);
  result.set("base64", base64::encode(result["text"].string()));
  if (call.params.has("render")) {
    if (call.params.has("lines") || call.params.flag("scrollback")) {
      throw bad_param("render", "Only the screen can be rendered, so leave out lines and scrollback");
    }
    const std::shared_ptr<const Picture> picture = call.surface().terminal().shown().picture();
    result.set("rendered", call.params.text("render") == "svg" ? to_svg(*picture) : to_ansi(*picture));
  }
  return result;
}

Json surface_send_if_unchanged(const Call& call) {
  const ScreenState screen = screen_of_target(call);
  std::string bytes = keys::typed(call.params["text"].string());
  for (const Json& key : call.params["keys"].items()) bytes += api::pressed(key.string(), screen);
  if (bytes.empty()) throw invalid_params("Give text, keys or both");

  const std::string fingerprint(reading_of_target(call)["fingerprint"].string());
  if (fingerprint != lower_case(call.params["expected_fingerprint"].string())) {
    throw Failure("mismatch", "The screen has changed since it was read; nothing was sent",
                  Json::object({{"current_fingerprint", fingerprint}, {"surface_id", call.surface().id}}));
  }
  Json result = send_to_target(call, bytes);
  result.set("fingerprint", fingerprint);
  return result;
}

}  // namespace

void add_input_methods(Dispatcher& dispatcher) {
  dispatcher.add("surface.send_text", surface_send_text);
  dispatcher.add("surface.send_key", surface_send_key);
  dispatcher.add("surface.send_paste", surface_send_paste);
  dispatcher.add("surface.send_bytes", surface_send_bytes);
  dispatcher.add("surface.send_mouse", surface_send_mouse);
  dispatcher.add("surface.read_text", surface_read_text);
  dispatcher.add("surface.send_if_unchanged", surface_send_if_unchanged);
}

}  // namespace ttywire::server
