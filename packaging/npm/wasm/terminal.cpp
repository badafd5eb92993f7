#include "ttywire/terminal.hpp"

#include <array>
#include <climits>

#include "announcer.hpp"
#include "base/base64.hpp"
#include "base/hex.hpp"
#include "base/json_build.hpp"

namespace ttywire::wasm {
namespace {

constexpr std::int64_t max_scrollback = 1'000'000;

json::Value rgb_json(Rgb rgb) {
  const std::array bytes{static_cast<char>(rgb.red), static_cast<char>(rgb.green), static_cast<char>(rgb.blue)};
  return "#" + hex::encode({bytes.data(), bytes.size()});
}

json::Value color_json(Color color) {
  const std::optional<Rgb> rgb = true_color(color);
  return rgb ? rgb_json(*rgb) : json::Value(palette_index(color));
}

json::Value cell_json(const Cell& cell) {
  constexpr std::array underlines{"none", "single", "double", "curly", "dotted", "dashed"};
  constexpr std::array flags{"bold", "faint", "italic", "blink", "inverse", "invisible", "struck", "overline"};
  json::Value out = json::Value::object();
  out.set("text", cell.text).set("width", cell.width).set("link", text_or_null(cell.link));
  out.set("foreground", color_json(cell.style.foreground)).set("background", color_json(cell.style.background));
  out.set("underline", underlines.at(static_cast<std::size_t>(cell.style.underline)));
  for (unsigned bit = 0; bit < flags.size(); ++bit) out.set(flags.at(bit), (cell.style.flags >> bit & 1U) != 0);
  return out;
}

json::Value palette_json(const ColorPalette& palette) {
  json::Value out = json::Value::object();
  out.set("foreground", rgb_json(palette.foreground)).set("background", rgb_json(palette.background));
  return out.set("cursor", rgb_json(palette.cursor)).set("numbered", json_array(palette.numbered, rgb_json));
}

json::Value modes_json(const ScreenState& state) {
  constexpr std::array tracking{"off", "presses", "clicks", "drags", "motion"};
  json::Value out = json::Value::object();
  out.set("alternate_screen", state.alternate_screen).set("bracketed_paste", state.bracketed_paste);
  out.set("synchronized_output", state.synchronized_output);
  return out.set("mouse_tracking", tracking.at(static_cast<std::size_t>(state.mouse_tracking)));
}

Modifiers read_modifiers(Arguments& arguments) {
  const auto is_down = [&](std::string_view key) { return arguments.flag(key).value_or(false); };
  return {is_down("shift"), is_down("alt"), is_down("ctrl")};
}

MouseEvent read_mouse_event(Arguments& arguments) {
  MouseEvent event;
  event.action = arguments.choice<MouseAction>("action", {"press", "release", "move"}).value_or(MouseAction::press);
  event.button = arguments
                     .choice<MouseButton>("button", {"none", "left", "middle", "right", "wheel_up", "wheel_down",
                                                     "wheel_left", "wheel_right", "back", "forward"})
                     .value_or(event.action == MouseAction::move ? MouseButton::none : MouseButton::left);
  event.row = arguments.required("row", arguments.number<unsigned>("row", 0, INT_MAX));
  event.column = arguments.required("column", arguments.number<unsigned>("column", 0, INT_MAX));
  event.modifiers = read_modifiers(arguments);
  return event;
}

std::optional<unsigned> read_side(Arguments& arguments, std::string_view key) {
  return arguments.number<unsigned>(key, 1, Terminal::max_dimension);
}

class TerminalObject final : public Announcer {
 public:
  TerminalObject(const TerminalOptions& options, std::span<const std::uint64_t> sessions) : terminal_(this, options) {
    for (const std::uint64_t session : sessions) terminal_.register_session(session);
  }

  void feed(std::string_view bytes) override {
    terminal_.feed(bytes);
    announce_input();
    if (!wants("title")) return;
    std::string title = terminal_.screen_state().title;
    if (title != title_) announce("title", text_or_null(title));
    title_ = std::move(title);
  }

  std::string call(std::string_view method, Arguments& arguments) override {
    if (method == "listen") title_ = terminal_.screen_state().title;
    if (std::optional<std::string> result = call_shared(method, arguments)) return std::move(*result);
    if (method == "state") {
      std::string state;
      replay::write_state(terminal_, log_, [&](std::string_view part) { state += part; });
      return state;
    }
    std::optional<json::Value> result = read(method, arguments);
    if (!result) result = send(method, arguments);
    if (!result) change(method, arguments);
    announce_input();
    return json::write(result.value_or(json::Value()));
  }

  void on_diagnostic(const Diagnostic& diagnostic, ByteRange where) override {
    log_.add(diagnostic, where);
    if (wants("finding")) announce("finding", replay::to_json(diagnostic, where));
  }
  void on_recovery(const lifecycle::RecoveryRecord& record, ByteRange where) override { log_.add({record, where}); }

 private:
  [[nodiscard]] const Tracker& tracker() const override { return terminal_.tracker(); }

  /// In base64, since a mouse report need not be UTF-8.
  void announce_input() {
    const std::string bytes = terminal_.take_input();
    if (!bytes.empty() && wants("input")) announce("input", base64::encode(bytes));
  }

  std::optional<json::Value> read(std::string_view method, Arguments& arguments) const {
    if (method == "columns") return terminal_.columns();
    if (method == "rows") return terminal_.rows();
    if (method == "screen") return json_array(terminal_.screen(), [](const std::string& row) { return row; });
    if (method == "text") return terminal_.visible_text();
    if (method == "history") {
      return terminal_.history(arguments.number<std::size_t>("maxLines", 0, INT_MAX).value_or(SIZE_MAX));
    }
    if (method == "palette") return palette_json(terminal_.palette());
    if (method == "modes") return modes_json(terminal_.screen_state());
    if (method != "cells") return std::nullopt;
    const unsigned row = arguments.required("row", arguments.number<unsigned>("row", 0, terminal_.rows() - 1));
    json::Value cells = json::Value::array();
    for (unsigned column = 0; column < terminal_.columns(); ++column) {
      cells.items().push_back(cell_json(terminal_.cell(row, column)));
    }
    return cells;
  }

  std::optional<json::Value> send(std::string_view method, Arguments& arguments) {
    if (method == "sendMouse") {
      const MouseEvent event = read_mouse_event(arguments);
      return arguments.ok() && terminal_.send_mouse(event);
    }
    if (method != "startCommand") return std::nullopt;
    const std::string command = arguments.required_text("command");
    return arguments.ok() ? lifecycle::name(terminal_.start_command(command)) : "";
  }

  void change(std::string_view method, Arguments& arguments) {
    if (method == "sendKey") {
      const std::string key = arguments.required_text("key");
      if (arguments.ok() && !terminal_.send_key(key)) arguments.fail("there is no key " + json::quote(key));
    } else if (method == "sendPaste") {
      terminal_.send_paste(arguments.required_text("text"));
    } else if (method == "sendFocus") {
      const bool has_focus = arguments.required("hasFocus", arguments.flag("hasFocus"));
      if (arguments.ok()) terminal_.send_focus(has_focus);
    } else if (method == "resize") {
      const unsigned columns = arguments.required("columns", read_side(arguments, "columns"));
      const unsigned rows = arguments.required("rows", read_side(arguments, "rows"));
      if (arguments.ok()) terminal_.resize(columns, rows);
    } else if (method == "registerSession") {
      const std::uint64_t id = arguments.id("id", arguments.value("id"));
      if (arguments.ok()) terminal_.register_session(id);
    } else if (method == "setTime") {
      const auto now = arguments.number<std::int64_t>("milliseconds", 0, std::int64_t{1} << 53U);
      if (now) terminal_.set_time(lifecycle::Time(*now));
    } else if (method == "flush") {
      terminal_.flush();
    } else if (method == "terminate") {
      terminal_.terminate();
      check_records();
    }
  }

  replay::Log log_;
  std::string title_;
  Terminal terminal_;
};

}  // namespace

std::unique_ptr<Object> new_terminal(Arguments& arguments) {
  TerminalOptions options;
  options.columns = read_side(arguments, "columns").value_or(options.columns);
  options.rows = read_side(arguments, "rows").value_or(options.rows);
  options.scrollback_lines =
      arguments.number<std::size_t>("scrollback", 0, max_scrollback).value_or(options.scrollback_lines);
  options.max_string = arguments.number<std::size_t>("maxString", 1, INT_MAX).value_or(options.max_string);
  options.recovery = arguments.flag("recovery").value_or(options.recovery);
  const auto sessions = read_sessions(arguments);
  options.is_viewer = !sessions;
  if (!arguments.ok()) return nullptr;
  return std::make_unique<TerminalObject>(options, sessions.value_or(std::vector<std::uint64_t>()));
}

}  // namespace ttywire::wasm
