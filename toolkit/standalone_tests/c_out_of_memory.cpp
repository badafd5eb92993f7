// Runs the C API again and again, with memory running out one allocation later each time.
// It replaces operator new, so it cannot share a program with other tests.
#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string_view>

#include "ttywire/terminal.h"
#include "ttywire/ttywire.h"

namespace {

std::size_t allowance = SIZE_MAX;
std::size_t live_blocks = 0;
std::size_t refusals = 0;

void expect(bool holds, const char* claim) {
  if (holds) return;
  std::printf("it is not true that %s\n", claim);
  std::exit(1);
}

/// Whether the call succeeded. It must report every allocation that was refused.
bool succeeds(auto function, auto... arguments) {
  const std::size_t before = refusals;
  const ttywire_result result = function(arguments...);
  expect(result == (refusals == before ? TTYWIRE_OK : TTYWIRE_NO_MEMORY), "a call fails just when an allocation does");
  return result == TTYWIRE_OK;
}

constexpr std::string_view stream =
    "\033]777;notify;warp://cli-agent;"
    R"({"v":1,"event":"permission_request","summary":"Wants to run a long command","tool_input":{"a":[1,{"b":2}]}})"
    "\a\033]777;notify;warp://cli-agent;{\"event\":\"a body that is cut short\a"
    "\033P$f"
    R"({"hook":"InitSubshell","value":{"shell":"a shell with a long name"}})"
    "\033\\\033]9278;k;A;Preexec\a\033]9278;k;B;command;a command of some length\a\033]9278;k;C\a"
    "\033]7501;state=blocked:kind=permission:app=a-program-with-a-long-name\a\033]7;file://box/a/path/of/some/length\a"
    "\033]99;i=1:d=0;a title of some length\a\033]99;i=1:p=body;a body of some length\a"
    "\033]9277;A\a14;353b783b793b30\033]9277;B\a\033]633;E;a command of some length\a"
    "\033Ptmux;\033\033]9;a wrapped notification\a\033\\\033]0;a string that is never ended";

ttywire_string long_text() { return ttywire_string_of("too long for the room inside a string"); }

void read_stream() {
  constexpr std::size_t cut = 60;  // Inside a string, which must then be copied.
  ttywire_parser* parser = nullptr;
  if (succeeds(ttywire_parser_new, nullptr, &parser) && !succeeds(ttywire_parser_feed, parser, stream.data(), cut)) {
    expect(ttywire_parser_finish(parser) == TTYWIRE_NO_MEMORY, "a parser stays failed");
  }
  ttywire_parser_free(parser);

  ttywire_decoder* decoder = nullptr;
  if (!succeeds(ttywire_decoder_new, nullptr, &decoder)) {
    expect(decoder == nullptr, "a failure gives no handle");
    return;
  }
  if (!succeeds(ttywire_decoder_feed, decoder, stream.data(), cut) ||
      !succeeds(ttywire_decoder_feed, decoder, stream.data() + cut, stream.size() - cut) ||
      !succeeds(ttywire_decoder_osc, decoder, long_text(), TTYWIRE_TERMINATOR_BEL, ttywire_range{}) ||
      !succeeds(ttywire_decoder_register_session, decoder, 7U) || !succeeds(ttywire_decoder_finish, decoder)) {
    expect(ttywire_decoder_feed(decoder, "x", 1) == TTYWIRE_NO_MEMORY, "a decoder stays failed");
  }
  ttywire_decoder_free(decoder);
}

void build_and_keep() {
  const ttywire_agent_event event{.size = sizeof event,
                                  .event = ttywire_string_of("permission_request"),
                                  .tool_name = long_text(),
                                  .tool_input = ttywire_string_of(R"({"command":"make","more":[1,2]})")};
  const ttywire_shell_hook hook{.size = sizeof hook, .kind = TTYWIRE_HOOK_PRECMD, .pwd = long_text()};
  const ttywire_program_status report{.size = sizeof report, .message = long_text()};
  std::array<char, 1024> buffer{};
  std::size_t length = 0;
  succeeds(ttywire_encode_agent_event, &event, nullptr, buffer.data(), buffer.size(), &length);
  succeeds(ttywire_encode_shell_hook, &hook, TTYWIRE_CARRIER_DCS_HEX, buffer.data(), buffer.size(), &length);
  succeeds(ttywire_encode_program_status, &report, buffer.data(), buffer.size(), &length);

  ttywire_agent* agent = nullptr;
  bool announce = false;
  if (succeeds(ttywire_agent_new, &agent)) succeeds(ttywire_agent_apply_event, agent, &event, &announce);
  ttywire_agent_free(agent);

  ttywire_records* records = nullptr;
  if (succeeds(ttywire_records_new, &records)) succeeds(ttywire_records_apply, records, &report);
  ttywire_records_free(records);

  ttywire_coordinator* coordinator = nullptr;
  const ttywire_evidence stray{.size = sizeof stray, .kind = TTYWIRE_INPUT_PROMPT_ONLY_PRECMD};
  ttywire_step step{.size = sizeof step};
  if (succeeds(ttywire_coordinator_new, nullptr, &coordinator)) {
    succeeds(ttywire_coordinator_plan, coordinator, &stray, &step);
  }
  ttywire_coordinator_free(coordinator);
}

constexpr std::string_view commands =
    "\033]133;A\a$ \033]133;B\aa command of some length\r\n\033]133;C\a\033]2;a title of some length\a"
    "\033]8;;https://a.example/a/long/"
    "link\a\033[31me\u0301\U0001F44D\U0001F3FD\033]8;;\a\r\n\033[?1049h\033[6n\033[?1003h"
    "\033]777;notify;a title of some length;b\a\033]7501;state=done\a\033]133;D;1\a"
    "\033]133;A\aa prompt of some length";

void track() {
  const ttywire_grid grid{.size = sizeof grid,
                          .read = [](void*, std::uint32_t, ttywire_excerpt* out) { out->text = long_text(); }};
  const ttywire_tracker_options options{.size = sizeof options, .grid = &grid};
  ttywire_tracker* tracker = nullptr;
  if (!succeeds(ttywire_tracker_new, &options, &tracker)) return;
  ttywire_block block{.size = sizeof block};
  const ttywire_block* const list = &block;
  std::uint32_t outcome = 0;
  ttywire_decoder* const decoder = ttywire_tracker_decoder(tracker);
  if (!succeeds(ttywire_decoder_feed, decoder, commands.data(), commands.size()) ||
      !succeeds(ttywire_tracker_start_command, tracker, long_text(), TTYWIRE_START_USER, &outcome) ||
      !succeeds(ttywire_tracker_active_block, tracker, &block) ||
      !succeeds(ttywire_tracker_restore, tracker, &list, 1U) || !succeeds(ttywire_tracker_terminate, tracker)) {
    expect(ttywire_tracker_reset(tracker) == TTYWIRE_NO_MEMORY && ttywire_decoder_finish(decoder) == TTYWIRE_NO_MEMORY,
           "a tracker and its decoder stay failed");
  }
  ttywire_tracker_free(tracker);
}

void emulate() {
  const ttywire_terminal_options options{.size = sizeof options, .columns = 20, .rows = 2};
  ttywire_terminal* terminal = nullptr;
  if (!succeeds(ttywire_terminal_new, &options, &terminal)) return;
  ttywire_string text{};
  ttywire_cell cell{.size = sizeof cell};
  ttywire_screen_state state{.size = sizeof state};
  const ttywire_mouse_event move{.size = sizeof move, .action = TTYWIRE_MOUSE_MOVE};
  ttywire_block block{.size = sizeof block};
  bool is_sent = false;
  if (!succeeds(ttywire_terminal_feed, terminal, commands.data(), commands.size()) ||
      !succeeds(ttywire_terminal_cell, terminal, 0U, 0U, &cell) ||
      !succeeds(ttywire_terminal_screen_state, terminal, &state) ||
      !succeeds(ttywire_tracker_active_block, ttywire_terminal_tracker(terminal), &block) ||
      !succeeds(ttywire_terminal_resize, terminal, 7U, 3U) ||
      !succeeds(ttywire_terminal_send_key, terminal, ttywire_string_of("up"), 0U) ||
      !succeeds(ttywire_terminal_send_paste, terminal, long_text()) ||
      !succeeds(ttywire_terminal_send_mouse, terminal, &move, &is_sent) ||
      !succeeds(ttywire_terminal_take_input, terminal, &text) || !succeeds(ttywire_terminal_screen, terminal, &text) ||
      !succeeds(ttywire_terminal_history, terminal, 0U, &text) || !succeeds(ttywire_terminal_clear, terminal) ||
      !succeeds(ttywire_terminal_feed, terminal, "\033c", 2U) || !succeeds(ttywire_terminal_terminate, terminal)) {
    expect(ttywire_terminal_flush(terminal) == TTYWIRE_NO_MEMORY, "a terminal stays failed");
  }
  ttywire_terminal_free(terminal);
}

/// Runs `calls` until none of its allocations has failed, and returns how many it makes.
std::size_t fail_each_allocation(void (*calls)()) {
  const std::size_t blocks_at_start = live_blocks;
  std::size_t rounds = 0;
  do {
    refusals = 0;
    allowance = rounds++;
    calls();
    expect(live_blocks == blocks_at_start, "every block is freed");
  } while (refusals != 0);
  allowance = SIZE_MAX;
  expect(rounds > 1, "the library allocates through this operator new");
  return rounds - 1;
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  void* const block = allowance != 0 ? std::malloc(size) : nullptr;
  if (block == nullptr) {
    ++refusals;
    throw std::bad_alloc();
  }
  --allowance;
  ++live_blocks;
  return block;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (block != nullptr) --live_blocks;
  std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }

int main() {
  std::size_t total = 0;
  for (void (*calls)() : {read_stream, build_and_keep, track, emulate}) total += fail_each_allocation(calls);
  std::printf("each of %zu allocations failed in turn\n", total);
}
