#include "tmux/shim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/utf8.hpp"
#include "remote/connect.hpp"
#include "system/files/text.hpp"
#include "system/os/files.hpp"
#include "system/os/process.hpp"
#include "system/os/unix_socket.hpp"
#include "tmux/call.hpp"
#include "tmux/format.hpp"

namespace ttywire::tmux {
namespace {

constexpr std::size_t max_sourced_bytes = std::size_t{1} << 20U;
constexpr unsigned max_source_depth = 50;

void run_commands(Context& context, const std::vector<Words>& commands);

void source_file(Call& call) {
  Context context = call.context;
  if (++context.source_depth > max_source_depth) refuse("too many nested files");
  for (const std::string& path : call.flags.operands) {
    if (call.flags.has('q') && path != "-" && !std::filesystem::exists(path)) continue;
    run_commands(context, commands_of_text(utf8::without_bom(os::read_file(path, max_sourced_bytes))));
  }
}

void wait_for(Call& call) {
  const char* action = "wait";
  if (call.flags.has('U')) action = "unlock";
  if (call.flags.has('L')) action = "lock";
  if (call.flags.has('S')) action = "signal";
  call.request("tmux.wait_for", {{"channel", call.flags.operands[0]}, {"action", action}});
}

/// No client is ever attached, so there is none to redraw or to detach.
void do_nothing(Call& /*call*/) {}

std::vector<Command> all_commands() {
  std::vector<Command> all{{"detach-client", "detach", "as:", 0, 0, do_nothing},
                           {"refresh-client", "refresh", "S", 0, 0, do_nothing},
                           {"source-file", "source", "q", 1, Command::any_number, source_file},
                           {"wait-for", "wait", "LSU", 1, 1, wait_for}};
  for (const auto family :
       {arranging_commands, buffer_commands, listing_commands, option_commands, spawning_commands, terminal_commands}) {
    std::ranges::copy(family(), std::back_inserter(all));
  }
  return all;
}

/// By its name, its alias, or the start of its name.
Command command_named(std::string_view word) {
  std::vector<Command> matches;
  for (const Command& command : all_commands()) {
    if (word.empty()) break;
    if (command.name == word || command.alias == word) return command;
    if (command.name.starts_with(word)) matches.push_back(command);
  }
  if (matches.empty()) unsupported(fmt::format("the tmux command {}", word));
  if (matches.size() > 1) refuse(fmt::format("ambiguous command: {}", word));
  return matches[0];
}

std::pair<Command, Flags> parse_command(const Words& words) {
  const Command command = command_named(words[0]);
  // The socket carries JSON, which cannot hold invalid UTF-8. Only keys are sent as base64.
  if (command.name != "send-keys" && !std::ranges::all_of(words, utf8::is_valid)) {
    unsupported(fmt::format("an argument of {} that is not UTF-8", command.name));
  }
  Flags flags(command.name, command.flags, std::span(words).subspan(1));
  if (flags.operands.size() < command.min_operands) {
    refuse(fmt::format("command {}: too few arguments (need at least {})", command.name, command.min_operands));
  }
  if (flags.operands.size() > command.max_operands) {
    refuse(fmt::format("command {}: too many arguments (need at most {})", command.name, command.max_operands));
  }
  return {command, std::move(flags)};
}

void run_hook_after(std::string_view command, const Call& call) {
  if (call.context.is_in_hook) return;
  const std::string name = fmt::format("after-{}", command);
  const Pane* pane = call.state.with_ref(call.subject);
  const std::string* text = pane != nullptr ? call.state.stored(pane->session.ref, name) : nullptr;
  if (text == nullptr) text = call.state.stored("", name);
  if (text == nullptr) return;
  Context context = call.context;
  context.is_in_hook = true;
  if (pane != nullptr) context.caller = pane->ref;
  run_commands(context, commands_of_text(*text));
}

/// Whether later commands of the line default to the pane that this one selected or made.
bool changes_default_target(std::string_view command, const Call& call) {
  if (command == "new-session" && call.context.caller.empty()) return true;
  if (command.starts_with("new-") || command == "split-window") return !call.flags.has('d');
  return command == "select-window" || (command == "select-pane" && !call.flags.has('T'));
}

void run_commands(Context& context, const std::vector<Words>& commands) {
  check_commands(commands);
  for (const Words& words : commands) {
    auto [command, flags] = parse_command(words);
    Call call(context, std::move(flags));
    command.run(call);
    run_hook_after(command.name, call);
    if (changes_default_target(command.name, call)) context.caller = call.subject;
  }
}

}  // namespace

void check_commands(const std::vector<Words>& commands) {
  for (const Words& words : commands) static_cast<void>(parse_command(words));
}

void run_command_line(std::span<const std::string> words, const Console& console) {
  // -2 and -u describe a client's terminal, and tmux too ignores -f once its server runs.
  const Flags flags("tmux", "2f:L:S:uV", words);
  if (flags.has('V')) {
    console.print(fmt::format("tmux {}\n", version));
    return;
  }
  const std::vector<Words> commands = commands_of_words(flags.operands);
  if (commands.empty()) refuse("give a tmux command, such as list-panes; to see a terminal, use `ttywire ctl attach`");
  check_commands(commands);
  const std::string socket = flags.value('S').empty() ? remote::configured_socket() : flags.value('S');
  if (!os::is_listening(socket)) {
    refuse(fmt::format("no server running on {}; start `ttywire serve`, or name its socket with -S", socket));
  }
  api::Client client = remote::connect(socket, "");
  Context context{.client = client,
                  .console = console,
                  .socket_name = flags.has('L') ? std::optional(flags.value('L')) : std::nullopt,
                  .caller = std::string(os::environment_variable("PROGRAMA_SURFACE_ID"))};
  run_commands(context, commands);
}

}  // namespace ttywire::tmux
