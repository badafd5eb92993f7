// Options and hooks, which the server keeps for us.
#include "tmux/options.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <initializer_list>

#include "base/ascii.hpp"
#include "system/files/text.hpp"
#include "tmux/call.hpp"

namespace ttywire::tmux {
namespace {

struct KnownOption {
  std::string_view name;
  std::string_view value;  ///< The default.
  bool is_flag = false;    ///< It is on or off, which a format shows as 1 or 0.
};

constexpr auto known_options = std::to_array<KnownOption>({
    {"allow-passthrough", "on"},
    {"base-index", "0"},
    {"default-terminal", "xterm-256color"},
    {"focus-events", "off", true},
    {"mouse", "off", true},
    {"pane-base-index", "0"},
    {"remain-on-exit", "off"},
    {"renumber-windows", "on", true},
    {"status", "off"},
    {"status-position", "bottom"},
    {"synchronize-panes", "off", true},
});

const KnownOption* known_option(std::string_view name) {
  const auto* const found = std::ranges::find(known_options, name, &KnownOption::name);
  return found == known_options.end() ? nullptr : found;
}

bool starts_with_any(std::string_view name, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view start) { return name.starts_with(start); });
}

/// Whether it may have any value: it is the user's own, or matters only to an attached client, of which there is none.
bool is_free_option(std::string_view name) {
  if (contains(name, " ")) return name.starts_with('@');  // Any other such name is a buffer's or a variable's.
  return name.ends_with("-style") || name.ends_with("-format") || name.ends_with("-colour") ||
         starts_with_any(name, {"@", "display-", "escape-time", "focus-events", "mode-keys", "mouse", "pane-border-",
                                "prefix", "set-titles", "status", "visual-"});
}

bool is_option(std::string_view name) { return is_free_option(name) || known_option(name) != nullptr; }

/// The ref of the pane, window or session that has the option, or empty if it is global.
std::string option_owner(Call& call, std::string_view name, bool is_for_window) {
  if (call.flags.has('g') || call.flags.has('s') || name == "focus-events" || name == "escape-time") return {};
  if (call.flags.has('p')) return call.target(Level::pane).ref;
  is_for_window |=
      call.flags.has('w') || starts_with_any(name, {"allow-", "mode-", "pane-", "remain-", "synchronize-", "window-"});
  const Pane& pane = call.target(Level::pane);
  return is_for_window ? pane.window.ref : pane.session.ref;
}

std::string on_or_off(const std::string& value) {
  const std::string word = lower_case(value);
  if (word == "on" || word == "yes" || word == "1") return "on";
  if (word == "off" || word == "no" || word == "0") return "off";
  refuse("bad value: " + value);
}

/// The value to store. Throws if the server cannot behave as it asks.
std::string accepted_value(const std::string& name, std::string value) {
  const KnownOption* known = known_option(name);
  if (known == nullptr) return value;
  if (known->is_flag) value = on_or_off(value);
  if (is_free_option(name) || value == known->value || (name == "allow-passthrough" && value == "all")) return value;
  unsupported(fmt::format("the option {} set to {}", name, value));
}

void set_option_of(Call& call, bool is_for_window) {
  const Words& operands = call.flags.operands;
  const std::string& name = operands[0];
  if (!is_option(name)) {
    if (call.flags.has('q')) return;
    unsupported("the option " + name);
  }
  const std::string owner = option_owner(call, name, is_for_window);
  if (call.flags.has('u')) {
    call.store(owner, name, std::nullopt);
    return;
  }
  if (operands.size() < 2) unsupported(fmt::format("setting {} without a value", name));
  // Claude Code sets this before it starts each teammate, so it must not fail.
  if (name == "remain-on-exit" && operands[1] == "failed") {
    call.context.console.warn(
        "ttywire ignores remain-on-exit: the pane closes when its process ends, but `ttywire ctl wait --exit` still "
        "gives its last screen");
    return;
  }
  const std::string* before = call.flags.has('a') ? call.state.stored(owner, name) : nullptr;
  call.store(owner, name, accepted_value(name, (before != nullptr ? *before : "") + operands[1]));
}

/// `value` as one word of a command.
std::string quoted_value(const std::string& value) {
  if (value.empty()) return "''";
  if (value.find_first_of(" #';${}%\"\\") == std::string::npos) return value;
  return '"' + replace_all(replace_all(replace_all(value, "\\", "\\\\"), "\"", "\\\""), "$", "\\$") + '"';
}

/// Adds the options that are set on `owner`. The global ones include the defaults.
void add_options_of(const State& state, std::string_view owner, Variables& options) {
  if (owner.empty()) {
    for (const KnownOption& known : known_options) options.emplace(known.name, known.value);
  }
  for (const StoredValue& item : state.values) {
    if (item.owner == owner && is_option(item.name)) options[item.name] = item.value;
  }
}

void show_options_of(Call& call, bool is_for_window) {
  const std::string wanted = call.flags.operands.empty() ? "" : call.flags.operands[0];
  const std::string owner = option_owner(call, wanted, is_for_window);
  Variables options;
  add_options_of(call.state, owner, options);
  if (!wanted.empty() && !options.contains(wanted) && !call.flags.has('q')) {
    if (wanted.starts_with('@')) refuse("invalid option: " + wanted);
    if (owner.empty() || !is_option(wanted)) unsupported("showing the option " + wanted);
  }
  for (const auto& [name, value] : options) {
    if (!wanted.empty() && name != wanted) continue;
    call.print_line(call.flags.has('v') ? value : fmt::format("{} {}", name, quoted_value(value)));
  }
}

void set_hook(Call& call) {
  constexpr auto hooked = std::to_array<std::string_view>(
      {"after-new-session", "after-new-window", "after-split-window", "after-rename-window", "after-resize-pane",
       "after-select-layout", "after-select-pane", "after-select-window", "after-send-keys"});
  const Words& operands = call.flags.operands;
  const std::string& name = operands[0];
  // A hook for a client never runs, as in a tmux to which nobody attaches.
  const bool runs = std::ranges::find(hooked, name) != hooked.end();
  if (!runs && !name.starts_with("client-")) unsupported("the hook " + name);
  const std::string owner = call.flags.has('g') ? "" : call.target(Level::pane).session.ref;
  if (call.flags.has('u')) {
    call.store(owner, name, std::nullopt);
    return;
  }
  if (operands.size() < 2) refuse("empty value");
  if (runs) check_commands(commands_of_text(operands[1]));
  call.store(owner, name, operands[1]);
}

}  // namespace

Variables options_in_formats(const State& state, const Pane* pane) {
  Variables options;
  add_options_of(state, "", options);
  if (pane != nullptr) {
    for (const std::string& owner : {pane->session.ref, pane->window.ref, pane->ref}) {
      add_options_of(state, owner, options);
    }
  }
  for (const KnownOption& known : known_options) {
    std::string& value = options[std::string(known.name)];
    if (known.is_flag) value = value == "on" ? "1" : "0";
  }
  return options;
}

std::vector<Command> option_commands() {
  return {{"set-hook", "", "gt:u", 1, 2, set_hook},
          {"set-option", "set", "agpqst:uw", 1, 2, [](Call& call) { set_option_of(call, false); }},
          {"set-window-option", "setw", "agqt:u", 1, 2, [](Call& call) { set_option_of(call, true); }},
          {"show-options", "show", "gpqst:vw", 0, 1, [](Call& call) { show_options_of(call, false); }},
          {"show-window-options", "showw", "gt:v", 0, 1, [](Call& call) { show_options_of(call, true); }}};
}

}  // namespace ttywire::tmux
