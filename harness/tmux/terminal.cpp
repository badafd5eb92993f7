// The commands that type into a pane and read it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "base/ascii.hpp"
#include "base/base64.hpp"
#include "base/utf8.hpp"
#include "core/screen/unicode.hpp"
#include "system/files/text.hpp"
#include "tmux/call.hpp"

namespace ttywire::tmux {
namespace {

/// tmux's names for keys, in lower case, and the socket's.
constexpr auto key_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"bspace", "backspace"}, {"btab", "shift+tab"}, {"dc", "delete"},
    {"delete", "delete"},    {"down", "down"},      {"end", "end"},
    {"enter", "enter"},      {"escape", "escape"},  {"home", "home"},
    {"ic", "insert"},        {"insert", "insert"},  {"kpenter", "kp_enter"},
    {"left", "left"},        {"npage", "pagedown"}, {"pagedown", "pagedown"},
    {"pageup", "pageup"},    {"pgdn", "pagedown"},  {"pgup", "pageup"},
    {"ppage", "pageup"},     {"right", "right"},    {"space", "space"},
    {"tab", "tab"},          {"up", "up"},
});

/// The socket's name for a key, or empty if tmux would take the word for text.
std::string socket_key(std::string_view word) {
  std::string modifiers;
  if (word.size() > 1 && word[0] == '^') {
    modifiers = "ctrl+";
    word.remove_prefix(1);
  }
  for (; word.size() > 2 && word[1] == '-'; word.remove_prefix(2)) {
    const std::size_t index = std::string_view("cms").find(lower_case(word.substr(0, 1)));
    if (index == std::string_view::npos) return {};
    modifiers += std::array{"ctrl+", "alt+", "shift+"}.at(index);
  }
  if (utf8::length(word) == 1) {
    if (modifiers.empty()) return {};
    const bool is_capital = word != lower_case(word) && !contains(modifiers, "ctrl");
    return modifiers.append(is_capital ? "shift+" : "").append(word);
  }
  const std::string name = lower_case(word);
  for (int number = 1; number <= 12; ++number) {
    if (name == fmt::format("f{}", number)) return modifiers + name;
  }
  const auto* const found = std::ranges::find_if(key_names, [&](const auto& names) { return names.first == name; });
  return found == key_names.end() ? "" : modifiers.append(found->second);
}

void send_word(Call& call, const Pane& pane, std::string word) {
  if (call.flags.has('H')) {
    const std::optional<unsigned char> byte = parse_integer<unsigned char>(word, 16);
    if (!byte) refuse(fmt::format("{} is not a byte in hexadecimal", word));
    word.assign(1, static_cast<char>(*byte));
  } else if (const std::string key = socket_key(word); !key.empty() && !call.flags.has('l')) {
    call.request("surface.send_key", {{"surface_id", pane.ref}, {"key", key}});
    return;
  }
  if (!word.empty()) call.request("surface.send_bytes", {{"surface_id", pane.ref}, {"base64", base64::encode(word)}});
}

void send_keys(Call& call) {
  const Pane& pane = call.target(Level::pane);
  for (long left = integer_within(call.flags.value('N', "1"), 1, 10'000, "repeat count"); left > 0; --left) {
    for (const std::string& word : call.flags.operands) send_word(call, pane, word);
  }
}

struct CapturedRow {
  std::string_view text;
  bool is_wrapped = false;  ///< Its line continues in the next row.
};

/// Wraps the lines of `text` again, since the socket joins wrapped rows and tmux does not.
std::vector<CapturedRow> rows_of(std::string_view text, std::size_t columns) {
  std::vector<CapturedRow> rows;
  if (text.empty()) return rows;
  for (std::string_view line : split(text, '\n')) {
    for (std::size_t end = 0; end < line.size();) {
      const std::size_t next = end + utf8::head(line.substr(end), 1).size();
      // A row of fewer bytes than columns fits, so most lines are never measured.
      if (next > columns && end > 0 && screen::columns_of(line.substr(0, next)) > columns) {
        rows.push_back({line.substr(0, end), true});
        line.remove_prefix(std::exchange(end, 0));
      } else {
        end = next;
      }
    }
    rows.push_back({line});
  }
  return rows;
}

bool is_blank(std::string_view text) { return text.find_first_not_of(' ') == std::string_view::npos; }

/// The numbers of the screen's rows that are not blank.
std::set<long> filled_rows(const json::Value& runs) {
  std::set<long> filled;
  for (const json::Value& run : runs.items()) {
    if (!is_blank(run["text"].string())) filled.insert(run["row"].integer().value_or(0));
  }
  return filled;
}

/// Returns the index in `rows` of the screen's first row, by matching them up from the last row that is not blank.
/// The socket trims each line, so this also puts back the rows that held only a line's trailing spaces.
long align_with_screen(std::vector<CapturedRow>& rows, const std::set<long>& filled) {
  long top = std::ssize(rows);
  for (long row = filled.empty() ? -1 : *filled.rbegin(); row >= 0; --row) {
    if (top > 0 && (filled.contains(row) || is_blank((rows.begin() + top - 1)->text))) {
      --top;
    } else {
      rows.emplace(rows.begin() + top);
    }
  }
  return top;
}

void capture_pane(Call& call) {
  constexpr long farthest = 1'000'000'000;
  const Flags& flags = call.flags;
  if (!flags.has('p')) unsupported("capture-pane without -p");
  const auto row_number = [&](char flag, std::string_view fallback, long for_dash) {
    const std::string text = flags.value(flag, fallback);
    return text == "-" ? for_dash : integer_within(text, -farthest, farthest, "line");
  };
  const long start = row_number('S', "0", -farthest);
  const long end = row_number('E', "-", farthest);
  const json::Value read = call.request(
      "surface.read_text",
      {{"surface_id", call.target(Level::pane).ref}, {"styles", true}, {"scrollback", std::min(start, end) < 0}});

  std::vector<CapturedRow> rows = rows_of(read["text"].string(), read["columns"].unsigned_integer().value_or(1));
  const long top = align_with_screen(rows, filled_rows(read["runs"]));
  const long last = top + read["rows"].integer().value_or(1) - 1;
  rows.resize(static_cast<std::size_t>(last + 1));

  std::string text;
  const long from = std::clamp(top + std::min(start, end), 0L, last);
  for (long index = from; index <= std::clamp(top + std::max(start, end), 0L, last); ++index) {
    const CapturedRow& row = rows[static_cast<std::size_t>(index)];
    if (row.is_wrapped && flags.has('J')) {
      text += row.text;
    } else {
      text.append(row.text.substr(0, row.text.find_last_not_of(' ') + 1)).push_back('\n');
    }
  }
  call.context.console.print(text.ends_with('\n') ? text : text + '\n');
}

}  // namespace

std::vector<Command> terminal_commands() {
  return {{"capture-pane", "capturep", "E:JpS:t:", 0, 0, capture_pane},
          {"send-keys", "send", "HlN:t:", 0, Command::any_number, send_keys}};
}

}  // namespace ttywire::tmux
