#include "native/hook.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <exception>
#include <optional>
#include <string>

#include "native/adapter.hpp"
#include "native/protocols.hpp"
#include "native/terminal.hpp"
#include "system/os/fd.hpp"
#include "system/os/process.hpp"

namespace ttywire::native {
namespace {

void complain(std::string_view first, std::string_view second) noexcept {
  const std::array<std::string_view, 4> parts{"ttywire hook: ", first, second, "\n"};
  for (const std::string_view part : parts) os::write_all(STDERR_FILENO, part);
}

void debug(std::string_view first, std::string_view second) noexcept {
  if (os::environment_variable("TTYWIRE_DEBUG") == "1") complain(first, second);
}

void explain_silence(std::string_view reason) noexcept { debug("nothing sent: ", reason); }

/// Reads to the end whatever the size, since a host that is still writing would meet a broken pipe.
std::optional<std::string> read_hook_input() {
  std::string input;
  bool too_long = false;
  while (os::read_more(STDIN_FILENO, input)) {
    too_long = too_long || input.size() > max_hook_input;
    if (too_long) input.clear();
  }
  if (too_long) return std::nullopt;
  return input;
}

using Responder = Response (*)(const Adapter&, const HookCall&);

/// Null if nothing is to be sent, whatever the input.
Responder choose_responder(const Adapter& adapter, Protocol protocol, bool is_notify_program) {
  const agent::Gate gate = gate_from_environment();
  if (protocol == Protocol::status) return status_response;
  if (protocol == Protocol::notify) return notify_response;
  if (protocol != Protocol::none && adapter.is_ignored_by_warp) return notify_response;
  if (protocol == Protocol::automatic && (gate != agent::Gate::open || is_notify_program)) return notify_response;
  if (protocol == Protocol::none || is_notify_program) {
    explain_silence(protocol == Protocol::none ? "the protocol is none"
                                               : "Codex's notify program needs --protocol notify");
    return nullptr;
  }
  if (gate == agent::Gate::open) return cli_agent_response;
  debug("no event sent: ", agent::explain(gate));
  const bool is_old_warp = os::environment_variable("TERM_PROGRAM") == "WarpTerminal";
  return is_old_warp && adapter.plain != nullptr ? old_warp_response : nullptr;
}

std::optional<json::Value> parse_hook_input(const std::optional<std::string>& text) {
  if (!text || text->empty()) {
    explain_silence(text ? "the input is empty" : "the input is over " + std::to_string(max_hook_input >> 20) + " MiB");
    return std::nullopt;
  }
  json::Parsed parsed = parse_leniently(*text);
  if (parsed.value && parsed.value->is(json::Type::object)) return std::move(parsed.value);
  explain_silence(parsed.value ? "the input is not a JSON object" : "the input is not JSON: " + parsed.error);
  return std::nullopt;
}

/// Returns false if no terminal opens.
bool write_directly(const Adapter& adapter, const HookCall& call, const Output& output) {
  if ((output.sequence.empty() && !output.bell) || send_to_terminal(output.sequence, output.bell)) return true;
  // A notify program shares the session of Codex's daemon, which another window may have started.
  return adapter.uses_host_terminal && call.event != codex_notify_type &&
         send_to_host_terminal(output.sequence, output.bell,
                               !call.event.empty() && call.event == adapter.hook_run_by_helper);
}

/// Returns true if the output went out as the hook's reply on stdout.
bool deliver(const Adapter& adapter, const HookCall& call, const Output& output, Protocol protocol) {
  if (write_directly(adapter, call, output)) return false;
  const bool is_relayed =
      adapter.relays_sequences || (adapter.reports_idle && call.text("notification_type") == "idle_prompt");
  if (adapter.reports_idle && !is_relayed && protocol != Protocol::status) forget_notification(adapter, call);
  if (!is_relayed || protocol == Protocol::status) {
    explain_silence(is_relayed ? "/dev/tty does not open, and this host does not relay OSC 7501"
                               : "/dev/tty does not open, and this host offers no other route");
    return false;
  }
  // Never wrapped: the host refuses a wrapper, and adds its own inside tmux.
  const std::string bytes = output.sequence + (output.bell ? "\a" : "");
  os::write_all(STDOUT_FILENO, json::write(json::Value::object({{"terminalSequence", bytes}})) + '\n');
  return true;
}

/// Returns true if it has written the hook's reply.
bool handle_call(const Adapter& adapter, std::string_view event, Protocol protocol) {
  const bool is_notify_program = &adapter == &codex && event.starts_with('{');
  const std::optional<std::string> text = is_notify_program ? std::string(event) : read_hook_input();
  const Responder respond = choose_responder(adapter, protocol, is_notify_program);
  if (respond == nullptr) return false;
  const std::optional<json::Value> input = parse_hook_input(text);
  if (!input) return false;
  if (is_notify_program || event.empty()) event = (*input)[is_notify_program ? "type" : "hook_event_name"].string();
  if (event.empty() && adapter.guess_event != nullptr) event = adapter.guess_event(*input);

  const HookCall call{.event = event, .input = *input, .read_turn = adapter.read_turn};
  if (adapter.is_ignored_by_warp && (protocol == Protocol::cli_agent || protocol == Protocol::automatic)) {
    const Response status = status_response(adapter, call);
    if (const auto* output = std::get_if<Output>(&status)) deliver(adapter, call, *output, Protocol::status);
  }
  const Response response = respond(adapter, call);
  if (const auto* output = std::get_if<Output>(&response)) return deliver(adapter, call, *output, protocol);
  explain_silence(std::get<Silence>(response).reason);
  return false;
}

void refuse_unknown_host(std::string_view host) {
  std::string known;
  for (const Adapter* adapter : adapters()) known.append(known.empty() ? "" : ", ").append(adapter->name);
  complain("unknown host " + json::write(host), "; the hosts are " + known);
  if (::isatty(STDIN_FILENO) == 0) read_hook_input();
}

}  // namespace

std::optional<Protocol> protocol_named(std::string_view name) noexcept {
  const auto index = std::ranges::find(protocol_names, name) - protocol_names.begin();
  return index == std::ssize(protocol_names) ? std::nullopt : std::optional(static_cast<Protocol>(index));
}

void run_hook(std::string_view host, std::string_view event, Protocol protocol) noexcept {
  std::signal(SIGPIPE, SIG_IGN);
  const auto found = std::ranges::find(adapters(), host, &Adapter::name);
  const Adapter* adapter = found == adapters().end() ? nullptr : *found;
  try {
    if (adapter == nullptr) {
      refuse_unknown_host(host);
    } else if (handle_call(*adapter, event, protocol)) {
      return;
    }
  } catch (const std::exception& error) {
    explain_silence(error.what());
  }
  if (adapter != nullptr) os::write_all(STDOUT_FILENO, adapter->empty_reply);
}

}  // namespace ttywire::native
