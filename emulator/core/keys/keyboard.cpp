#include "core/keys/keyboard.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "base/ascii.hpp"
#include "base/utf8.hpp"

namespace ttywire::keys {
namespace {

constexpr char32_t del = 0x7F;

/// xterm's parameter for the modifiers. It is 1 for none.
unsigned parameter_of(Modifiers held) noexcept {
  return 1U + (held.shift ? 1U : 0U) + (held.alt ? 2U : 0U) + (held.ctrl ? 4U : 0U) + (held.super ? 8U : 0U);
}

/// The form of modifyOtherKeys.
std::string other_key(char32_t code, Modifiers held) {
  return "\033[27;" + std::to_string(parameter_of(held)) + ";" + std::to_string(static_cast<unsigned>(code)) + "~";
}

/// The control that X11 makes of a character while ctrl is held.
std::optional<char32_t> control_of(char32_t code) noexcept {
  if ((code >= '@' && code < del) || code == ' ') return code & 0x1FU;
  if (code >= '3' && code <= '7') return code - '3' + '\033';
  if (code == '2') return U'\0';
  if (code == '8' || code == '?') return del;
  if (code == '/') return U'\x1F';
  return std::nullopt;
}

/// The modifiers that level 1 of modifyOtherKeys reports. It leaves alone the chords that programs know.
Modifiers reported_at_level_1(char32_t code, Modifiers held) noexcept {
  const Modifiers without_alt{.shift = held.shift, .ctrl = held.ctrl};
  const auto only_if = [&](bool is_reported) { return is_reported ? without_alt : Modifiers{}; };
  switch (code) {
    case '\r': return held.alt ? Modifiers{.shift = held.shift} : held;
    case '\t': return only_if(!held.shift && !held.alt);
    case '\033': return only_if(held.alt);
    case ' ': return only_if(held.shift && held.alt && held.ctrl);
    case del: return {};
    default: return only_if(held.ctrl && (code == '?' || !control_of(code)));
  }
}

/// Level 2 reports all of them, except where one modifier has already made a different character.
Modifiers reported_at_level_2(char32_t code, Modifiers held) noexcept {
  const bool shift_is_used = code == '\t' || (code > ' ' && code < '@') || code > del;
  if (held == Modifiers{.shift = true} && shift_is_used) return {};
  return held == Modifiers{.ctrl = true} && code == del ? Modifiers{} : held;
}

std::string typed_character(char32_t code, const ScreenState& screen) {
  std::string bytes;
  utf8::append(bytes, code);
  return code == '\r' && screen.newline_mode ? bytes + '\n' : bytes;
}

std::string character_key(char32_t key, Modifiers held, const ScreenState& screen) {
  const char32_t code = key == del && held.ctrl != screen.backarrow_sends_bs ? U'\b' : key;
  Modifiers reported;
  if (screen.modify_other_keys == 1) reported = reported_at_level_1(key, held);
  if (screen.modify_other_keys >= 2) reported = reported_at_level_2(key, held);
  if (held.super) reported = held;  // Nothing else could tell it from the key alone.
  if (reported != Modifiers{}) return other_key(code, reported);
  if (key == '\t' && held.shift) return "\033[Z";
  return std::string(held.alt ? "\033" : "")
      .append(typed_character(held.ctrl ? control_of(code).value_or(code) : code, screen));
}

/// Line breaks become `line_break`, and other controls but tabs become spaces.
std::string paste_text(std::string_view text, char line_break) {
  std::string bytes;
  while (!text.empty()) {
    const std::string_view run = text.substr(0, text.find_first_of("\r\n\t"));
    bytes += utf8::without_controls(run);
    text.remove_prefix(run.size());
    if (text.empty()) break;
    bytes += text.front() == '\t' ? '\t' : line_break;
    text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
  return bytes;
}

std::string bracketed(const std::string& text) { return "\033[200~" + text + "\033[201~"; }

/// The bytes that the socket of release 0.1.0 sent for this key, which scripts may rely on.
std::string socket_character_key(const Chord& chord) {
  const Modifiers held = chord.modifiers;
  const char32_t key = chord.unshifted;
  // Where xterm would drop the modifier. A bare CR for shift+enter would submit where a line break was meant.
  if (held.super || (key < ' ' && (held.ctrl || (held.shift && key != '\t')))) return other_key(key, held);
  if (key == '\t' && held.shift && held.alt) return "\033\033[Z";
  return character_key(chord.key.code, held, {});
}

}  // namespace

std::string encode(const Chord& chord, const ScreenState& screen) {
  const auto [kind, code, final] = chord.key;
  const bool is_modified = chord.modifiers != Modifiers{};
  const std::string parameter = is_modified ? std::to_string(parameter_of(chord.modifiers)) : "";
  switch (kind) {
    case Key::Kind::character: return character_key(code, chord.modifiers, screen);
    case Key::Kind::numbered:
      return "\033[" + std::to_string(static_cast<unsigned>(code)) + (is_modified ? ";" : "") + parameter + '~';
    case Key::Kind::keypad:
      return screen.application_keypad ? "\033O" + parameter + final : typed_character(code, screen);
    case Key::Kind::cursor:
    case Key::Kind::function: break;
  }
  if (is_modified) return "\033[1;" + parameter + final;
  return {'\033', kind == Key::Kind::function || screen.application_cursor_keys ? 'O' : '[', final};
}

std::string encode_paste(std::string_view text, const ScreenState& screen) {
  const std::string lines = paste_text(text, '\r');
  return screen.bracketed_paste ? bracketed(lines) : lines;
}

std::string typed(std::string_view text) {
  std::string bytes(text);
  std::ranges::replace(bytes, '\n', '\r');
  return bytes;
}

std::string pasted(std::string_view text, const ScreenState& screen) {
  const std::string lines = paste_text(text, '\n');
  return screen.bracketed_paste ? bracketed(lines) : utf8::without_controls(lines);
}

Pressed press(std::string_view key, const ScreenState& screen) {
  using Fixed = std::pair<std::string_view, const char*>;
  constexpr auto fixed = std::to_array<Fixed>(
      {{"sigint", "\x03"}, {"eof", "\x04"}, {"sigtstp", "\x1A"}, {"sigquit", "\x1C"}, {"backtab", "\033[Z"}});
  std::string_view bare = key;
  const bool is_modified = take_modifiers(bare) != Modifiers{};
  const std::string name = lower_case(bare);
  for (const auto& [fixed_name, bytes] : fixed) {
    if (fixed_name == name) return is_modified ? Pressed{.unmodifiable = fixed_name} : Pressed{bytes};
  }

  const std::optional<Chord> chord = chord_named(key);
  if (!chord) return {};
  const char32_t code = chord->unshifted;
  const bool is_original = chord->key.kind == Key::Kind::character && code <= del &&
                           (code <= ' ' || code == del || code == '\\' || is_letter(static_cast<char>(code)));
  return {is_original ? socket_character_key(*chord) : encode(*chord, screen)};
}

}  // namespace ttywire::keys
