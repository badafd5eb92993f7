#include "bench/workloads.hpp"

#include <fmt/core.h>

#include <cstdint>
#include <initializer_list>
#include <random>

#include "support/hex.hpp"
#include "support/utf8.hpp"

namespace ttywire::bench {

/// The standard fixes its engines' output but not that of its distributions, so those are not used.
class Dice {
 public:
  std::uint64_t bits() { return engine_(); }
  unsigned between(unsigned low, unsigned high) { return low + static_cast<unsigned>(bits() % (high - low + 1)); }
  unsigned percent() { return between(0, 99); }
  std::string number(unsigned low, unsigned high) { return std::to_string(between(low, high)); }
  std::string_view one_of(std::initializer_list<std::string_view> choices) {
    return choices.begin()[bits() % choices.size()];
  }

 private:
  std::mt19937_64 engine_;
};

namespace {

/// Braces, unlike a function's arguments, roll the dice in the order written.
std::string concat(std::initializer_list<std::string_view> parts) {
  std::string text;
  for (const std::string_view part : parts) text += part;
  return text;
}

std::string several(Dice& dice, unsigned low, unsigned high, std::string_view separator, auto make) {
  std::string text(make(dice));
  for (unsigned left = dice.between(low, high); left > 1; --left) text.append(separator).append(make(dice));
  return text;
}

std::string_view word(Dice& dice) {
  return dice.one_of({"I",      "at",      "is",      "on",       "and",      "has",     "was",
                      "file",   "line",    "test",    "check",    "value",    "branch",  "change",
                      "header", "method",  "option",  "output",   "result",   "return",  "string",
                      "symbol", "missing", "package", "argument", "compiler", "function"});
}

std::string words(Dice& dice, unsigned low, unsigned high) { return several(dice, low, high, " ", word); }

std::string source_file(Dice& dice) { return concat({"lib/", several(dice, 1, 4, "/", word), ".cpp"}); }

/// 60% of the colours are basic, 25% from the palette of 256, and 15% true.
std::string colored(Dice& dice, std::string_view text) {
  const auto level = [](Dice& same) { return std::to_string(same.between(0, 5) * 51); };
  const unsigned roll = dice.percent();
  const std::string color = roll < 60   ? concat({dice.one_of({"", "1;", "01;"}), dice.number(31, 37)})
                            : roll < 85 ? "38;5;" + dice.number(0, 255)
                                        : "38;2;" + several(dice, 3, 3, ";", level);
  return concat({"\033[", color, "m", text, "\033[0m"});
}

/// `size` includes the framing.
std::string agent_event(Dice& dice, std::size_t size) {
  constexpr std::string_view tail = "\"}\a";
  const auto half_id = [&] { return fmt::format("{:016x}", dice.bits()); };
  std::string event =
      concat({"\033]777;notify;warp://cli-agent;", R"({"v":1,"agent":"claude","event":")",
              dice.one_of({"prompt_submit", "permission_request", "tool_complete", "stop", "idle_prompt"}),
              R"(","cwd":"/srv/work/api","session_id":")", half_id(), half_id(), R"(","summary":")"});
  while (event.size() < size) event.append(word(dice)) += ' ';
  event.resize(size - tail.size());
  return event.append(tail);
}

std::string shell_hook(Dice& dice) {
  const std::string body =
      concat({R"({"hook": ")", dice.one_of({"Precmd", "Preexec", "CommandFinished"}), R"(", "value": {"command": ")",
              words(dice, 2, 8), R"(", "pwd": ")", source_file(dice), R"(", "session_id": )",
              std::to_string(dice.bits() >> 16U), "}}"});
  return concat({"\033P$d", hex::encode(body), "\033\\"});
}

/// Progress, a diagnostic, or a command line that is long enough to wrap.
std::string build_log_line(Dice& dice) {
  const unsigned roll = dice.percent();
  if (roll < 60) {
    return concat({fmt::format("[{:3}%]", dice.between(0, 100)), " Compiling C++ source to objects/", source_file(dice),
                   ".o\r\n"});
  }
  if (roll < 90) return concat({source_file(dice), ":", dice.number(1, 999), ": note: ", words(dice, 3, 12), "\r\n"});
  return concat({"g++ -O3 -c ", several(dice, 4, 9, " ", source_file), "\r\n"});
}

/// 40% East Asian words, 25% European ones, 10% emoji and 25% ASCII.
std::string international_word(Dice& dice) {
  const unsigned roll = dice.percent();
  if (roll >= 75) return std::string(word(dice));
  if (roll >= 65) {
    return std::string(dice.one_of({"🙂", "🐛", "🔧", "🎯", "📝", "❌", "⭐", "👋🏾", "✔\ufe0f", "🇧🇷", "👨\u200d🔬"}));
  }
  if (roll >= 40) {
    return std::string(dice.one_of(
        {"thé", "forêt", "Grüße", "niños", "bébé", "Jönköping", "строка", "прокрутка", "παράθυρο", "pure\u0301e"}));
  }
  constexpr std::array<std::array<unsigned, 2>, 3> han_kana_hangul{
      {{0x4E00, 0x59B7}, {0x3041, 0x3093}, {0xAC00, 0xB3CF}}};
  const auto [first, last] = han_kana_hangul[dice.between(0, 2)];
  std::string text;
  for (unsigned left = dice.between(2, 8); left > 0; --left) utf8::append(text, dice.between(first, last));
  return text;
}

std::string international_line(Dice& dice) { return several(dice, 4, 16, " ", international_word) + "\r\n"; }

/// A listing, a search hit or a compiler's warning.
std::string colored_line(Dice& dice) {
  const unsigned roll = dice.percent();
  if (roll < 40) return several(dice, 4, 10, "  ", [](Dice& same) { return colored(same, word(same)); }) + "  \r\n";
  if (roll < 70) {
    return concat({"\033[35m", source_file(dice), "\033[0m:\033[32m", dice.number(1, 999),
                   "\033[0m:", words(dice, 1, 4), colored(dice, " found "), words(dice, 1, 4), "\r\n"});
  }
  return concat({"\033[01m\033[K", source_file(dice), ":\033[m\033[K ", colored(dice, "warning: "),
                 several(dice, 2, 5, " ", [](Dice& same) { return colored(same, words(same, 1, 2)); }), " \r\n"});
}

std::string patched_row(Dice& dice) {
  return concat({"\033[", dice.number(1, 36), ";", dice.number(1, 60), "H", colored(dice, words(dice, 1, 4)),
                 dice.one_of({"\033[K", "\033[4X", ""})});
}

/// A synchronized update of scattered rows, and of a spinner and an input box at the bottom.
std::string tui_frame(Dice& dice) {
  return concat({"\033[?2026h\033[?25l", dice.percent() < 2 ? "\033[H\033[2J" : "",
                 several(dice, 4, 20, "", patched_row),
                 "\033[40;1H\033[2K\033[1A\033[2K\033[1A\033[2K\033[1A\033[2K\033[G",
                 colored(dice, dice.one_of({"⠁", "⠂", "⠄", "⠠", "⠐", "⠈"})), " ", words(dice, 1, 3),
                 "…\r\n┌──────────────────────────────┐\r\n│ > ", words(dice, 1, 2), "\033[32G│\033[?25h\033[?2026l"});
}

/// 4 KiB of prose with a little colour, then an event and a hook.
std::string agent_turn(Dice& dice) {
  std::string text;
  while (text.size() < 4096) {
    if (dice.percent() < 50) text += colored(dice, words(dice, 1, 3)) + ' ';
    text += words(dice, 4, 14) + "\r\n";
  }
  return concat({text, agent_event(dice, dice.between(200, 400)), shell_hook(dice)});
}

std::string long_agent_event(Dice& dice) { return agent_event(dice, dice.between(200, 2000)); }

}  // namespace

std::string Workload::generate(std::size_t size) const {
  Dice dice;
  std::string bytes;
  while (bytes.size() < size) bytes += record(dice);
  return bytes;
}

const std::array<Workload, 6> workloads{{
    {"ascii", build_log_line, 3.5, 17},
    {"unicode", international_line, 3.5, 6},
    {"sgr", colored_line, 2.3, 4},
    {"tui", tui_frame, 2.3, 4, false},
    {"agent", agent_turn, 3.3, 7},
    {"osc-heavy", long_agent_event, 20, std::nullopt, false},
}};

}  // namespace ttywire::bench
