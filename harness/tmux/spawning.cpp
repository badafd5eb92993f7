// The commands that start a process, and those that name a session.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "tmux/call.hpp"

namespace ttywire::tmux {
namespace {

/// The start of the name under which a session stores each variable of its `new-session -e`.
constexpr std::string_view variable_key = "variable ";

/// The variables of the session that holds `pane`, which may be null, and then those of `-e`.
json::Value environment_of(const Call& call, const Pane* pane) {
  json::Value environment = json::Value::object();
  for (const StoredValue& item : call.state.values) {
    if (pane == nullptr || item.owner != pane->session.ref || !item.name.starts_with(variable_key)) continue;
    environment.set(item.name.substr(variable_key.size()), item.value);
  }
  for (const std::string& entry : call.flags.values('e')) {
    const std::size_t equals = entry.find('=');
    if (equals == std::string::npos) refuse(fmt::format("-e needs NAME=VALUE, not {}", entry));
    environment.set(entry.substr(0, equals), entry.substr(equals + 1));
  }
  return environment;
}

/// The operands, `-c` and `-e`. One operand is a line for the shell, and several are a program and its arguments.
Params launch_params(const Call& call, const Pane* pane) {
  Params params{{"env", environment_of(call, pane)}};
  const Words& words = call.flags.operands;
  if (words.size() == 1) params.push_back({"command", words[0]});
  if (words.size() > 1) params.push_back({"argv", json::Value::array({words.begin(), words.end()})});
  if (const std::string folder = call.expanded(call.flags.value('c'), pane); !folder.empty()) {
    params.push_back({"working_directory", std::filesystem::absolute(folder).string()});
  }
  return params;
}

/// Starts a terminal, by default in our own directory, and makes it the subject of `call`.
json::Value spawn(Call& call, const Pane* beside, std::string_view place, Params more) {
  Params params = launch_params(call, beside);
  std::error_code ignored;
  if (std::ranges::count(params, "working_directory", &json::Member::key) == 0) {
    params.push_back({"working_directory", std::filesystem::current_path(ignored).string()});
  }
  params.push_back({"place", place});
  if (beside != nullptr) params.push_back({"surface_id", beside->ref});
  std::ranges::move(more, std::back_inserter(params));
  json::Value made = call.request("tmux.spawn", std::move(params));
  call.subject = made["surface_ref"].string();
  return made;
}

/// Updates the state, and prints what `-P` asks for. A short-lived process may have closed its surface by now, so this
/// uses the state that `tmux.spawn` returned.
void finish_spawn(Call& call, const json::Value& made, std::string_view default_format) {
  call.state = State(made["state"], call.subject, call.state.socket_name);
  if (call.flags.has('P')) {
    call.print_line(call.expanded(call.flags.value('F', default_format), call.state.with_ref(call.subject)));
  }
}

constexpr std::string_view full_name_format = "#{session_name}:#{window_index}.#{pane_index}";

std::string session_name_from(const Call& call, std::string_view format) {
  std::string name = call.expanded(format, nullptr);
  if (name.empty()) refuse("invalid session: ");
  std::ranges::replace_if(name, [](char byte) { return byte == ':' || byte == '.'; }, '_');
  return name;
}

void new_session(Call& call) {
  json::Value stored = json::Value::object({{std::string(socket_name_key), call.state.socket_name}});
  if (call.flags.has('s')) {
    const std::string name = session_name_from(call, call.flags.value('s'));
    if (call.state.session_named(name) != nullptr) refuse("duplicate session: " + name);
    stored.set(session_name_key, name);
  }
  const json::Value environment = environment_of(call, nullptr);
  for (const auto& [name, value] : environment.members()) stored.set(fmt::format("{}{}", variable_key, name), value);
  const json::Value made = spawn(call, nullptr, "window",
                                 {{"title", call.expanded(call.flags.value('n'), nullptr)},
                                  {"focus", !call.flags.has('d')},
                                  {"window_values", std::move(stored)}});
  finish_spawn(call, made, "#{session_name}:");
}

void rename_session(Call& call) {
  const Session& session = call.target(Level::session).session;
  const std::string name = session_name_from(call, call.flags.operands[0]);
  if (name != session.name && call.state.session_named(name) != nullptr) refuse("duplicate session: " + name);
  call.store(session.ref, session_name_key, name);
}

void new_window(Call& call) {
  const std::string target = call.flags.value('t');
  if (target.find_first_of(":.@%") < target.size() - 1) unsupported("new-window -t with more than a session");
  const Pane& pane = call.target(Level::session);
  const json::Value made =
      spawn(call, &pane, "workspace",
            {{"title", call.expanded(call.flags.value('n'), &pane)}, {"focus", !call.flags.has('d')}});
  finish_spawn(call, made, full_name_format);
}

void split_window(Call& call) {
  const Pane& pane = call.target(Level::pane);
  const bool is_sideways = call.flags.has('h');
  Params more{{"focus", !call.flags.has('d')}};
  if (call.flags.has('l') || call.flags.has('p')) {
    const std::string size = call.flags.value('l', call.flags.value('p') + '%');
    more.push_back({"cells", cells_of(size, pane.number(is_sideways ? "columns" : "rows"), "size")});
  }
  const char* before = is_sideways ? "left" : "up";
  const char* after = is_sideways ? "right" : "down";
  finish_spawn(call, spawn(call, &pane, call.flags.has('b') ? before : after, std::move(more)), full_name_format);
}

void respawn_pane(Call& call) {
  const Pane& pane = call.target(Level::pane);
  if (!call.flags.has('k')) {
    refuse(fmt::format("respawn pane failed: pane {} still active", call.expanded(full_name_format, &pane)));
  }
  Params params = launch_params(call, &pane);
  params.push_back({"surface_id", pane.ref});
  call.request("surface.respawn", std::move(params));
}

}  // namespace

std::vector<Command> spawning_commands() {
  return {{"new-session", "new", "c:de:F:n:Ps:", 0, Command::any_number, new_session},
          {"new-window", "neww", "c:de:F:n:Pt:", 0, Command::any_number, new_window},
          {"rename-session", "rename", "t:", 1, 1, rename_session},
          {"respawn-pane", "respawnp", "c:e:kt:", 0, Command::any_number, respawn_pane},
          {"split-window", "splitw", "bc:de:F:hl:p:Pt:v", 0, Command::any_number, split_window}};
}

}  // namespace ttywire::tmux
