#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "api/reference.hpp"
#include "cli/attach.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "remote/assignments.hpp"
#include "remote/connect.hpp"
#include "remote/short_forms.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/process.hpp"

namespace ttywire::cli {
namespace {

using remote::short_forms;
using remote::ShortForm;

std::string control_overview(const api::Contract& contract) {
  std::string text = "Usage: ttywire ctl METHOD [key=value ... | JSON]\n\nShort forms, which print plain text:\n";
  for (const ShortForm& form : short_forms()) {
    text += fmt::format("  {:<29}{}\n", fmt::format("{} {}", form.name, form.operands), form.summary);
  }
  text += "\nMethods:";
  std::string_view family;
  std::size_t column = 0;
  for (const auto& [name, method] : contract.methods()) {
    const std::string_view prefix = name.substr(0, name.find('.'));
    if (std::exchange(family, prefix) != prefix || column + name.size() > 76) {
      text += "\n ";
      column = 0;
    }
    text.append(" ").append(name);
    column += name.size() + 1;
  }
  return text + "\n\n`ttywire ctl help METHOD` describes a method, and `ttywire ctl --help` lists the flags.\n";
}

const ShortForm* short_form_named(std::string_view name) {
  const auto found = std::ranges::find(short_forms(), name, &ShortForm::name);
  return found == short_forms().end() ? nullptr : &*found;
}

InputError unknown_name(std::string_view name) {
  return InputError(
      fmt::format("there is no method or short form {}; `ttywire ctl help` lists them", shell_quote(name)));
}

std::string control_help(const api::Contract& contract, const std::string& topic) {
  const ShortForm* form = short_form_named(topic);
  const api::Method* method = contract.find(form != nullptr ? form->method : topic);
  if (method == nullptr) throw unknown_name(topic);
  const std::string lead =
      form == nullptr
          ? ""
          : fmt::format("{}.\nIt also takes the params of the method below, as key=value.\n\n", form->summary);
  return fmt::format("{}{}: {}", lead, method->name, api::method_reference(*method));
}

int report_failure(const api::Failure& failure) {
  const std::string data = failure.data.is(json::Type::null) ? "" : " " + abridge(json::write(failure.data), 400);
  complain(fmt::format("{}: {}{}", failure.code, failure.what(), data));
  return failure.code == "invalid_params" || failure.code == "method_not_found" ? exit_bad_input : exit_findings;
}

void print_result(const remote::FormResult& result, bool as_json) {
  if (!result.warning.empty()) complain(result.warning);
  if (as_json && !result.json.is(json::Type::null)) print_json(result.json);
  if (!as_json && !result.text.empty()) print(result.text + (result.text.ends_with('\n') ? "" : "\n"));
  if (!as_json && !result.remark.empty()) complain(result.remark);
  if (!result.error.empty()) complain(result.error);
}

/// Prints event frames, one per line, until the server closes the connection.
void print_frames(api::Client& client) {
  for (json::Value frame = client.receive(); !frame.is(json::Type::null); frame = client.receive())
    print(json::write(frame) + "\n");
}

void warn_if_not_own_surface(api::Client& client) {
  const json::Value focused = client.call("surface.current");
  if (focused["surface_id"].string() == remote::own_surface()) return;
  complain(
      fmt::format("acting on {0}, which has the focus, and not on this terminal; give --surface self or --surface {0}",
                  focused["surface_ref"].string()));
}

class CtlCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("METHOD", method_,
                         "A short form such as run, send, read or wait, or a method; `help` lists both");
    arguments.operands("ARGUMENTS", words_,
                       "The short form's operands, then the params as key=value or as one JSON object");
    arguments.list("--socket", "PATH", sockets_,
                   "The server's socket (default: $PROGRAMA_SOCKET_PATH, or the default of `serve`)");
    arguments.text("--password", "TEXT", password_,
                   "The server's password (default: $PROGRAMA_SOCKET_PASSWORD, or the password file)");
    arguments.list("--surface", "ID", surfaces_,
                   "The terminal to act on, such as surface:2 or self (default: the focused one)");
    arguments.list("--workspace", "ID", workspaces_, "The workspace to act on (default: the selected one)");
    arguments.number("--timeout", "SECONDS", timeout_, 3600,
                     "When to give up (default: 30 for wait, 120 for run and prompt)");
    arguments.count("--lines", "N", lines_, 1'000'000,
                    "For read, wait and handoff: use the last N lines, including the scrollback");
    arguments.list("--pattern", "REGEX", patterns_,
                   "For wait: until this RE2 pattern matches; text that is already there counts");
    arguments.choice("--since", {"now", "input"}, since_,
                     "For --pattern: search only the output from now on, or since the last input");
    arguments.number("--quiet", "SECONDS", quiet_, 3600, "For wait: until the screen has not changed for this long");
    arguments.choice("--agent-state", {"idle", "working", "blocked", "any_change"}, agent_state_,
                     "For wait: until the agent is in this state");
    arguments.text("--program-state", "STATE", program_state_,
                   "For wait: until the program reports this state by OSC 7501, such as done");
    arguments.flag("--exit", exit_, "For wait: until the surface's process exits");
    arguments.list("--key", "NAME", request_.keys, "For send: a key to press, such as ctrl-c; may be repeated");
    arguments.flag("--enter", enter_, "For send: press Return last");
    arguments.flag("--or-blocked", or_blocked_, "For prompt: also return when the agent needs an answer");
    arguments.flag("--when-idle", when_idle_, "For prompt: wait for the agent's input box before typing");
    arguments.flag("--answer-prompt", answer_prompt_, "For prompt: type even into an open permission dialog");
    arguments.flag("--force", request_.force, "For agent-detection: replace a manifest that exists");
    arguments.flag("--read-only", read_only_, "For attach: watch without typing");
    arguments.text("--detach-key", "NAME", detach_key_, "For attach: the key that detaches (default: ctrl-])");
    arguments.choice("--format", {"text", "json", "ansi", "svg"}, format_,
                     "json: print the method's result. ansi and svg: for read, print the screen in colour");
  }

  int run() override {
    if (method_.empty()) {
      print_error(control_overview(api::Contract()));
      return exit_bad_input;
    }
    if (method_ == "help") {
      const api::Contract contract;
      print(words_.empty() ? control_overview(contract) : control_help(contract, words_[0]));
      return exit_clean;
    }
    const ShortForm* form = short_form_named(method_);
    const std::optional<api::Method> known = api::built_in_method(form != nullptr ? form->method : method_);
    const api::Method* method = known ? &*known : nullptr;
    // A name with a dot may be a method of another server.
    if (method == nullptr && !contains(method_, ".")) throw unknown_name(method_);
    prepare(form, method);
    api::Client client =
        remote::connect(sockets_.empty() ? "" : sockets_[0], password_, remote::answer_limit(method, request_.params));
    try {
      if (method_ == "attach") {
        attach(client, request_.params, detach_key_);
        return exit_clean;
      }
      if (method != nullptr && takes_focused_surface(*method)) warn_if_not_own_surface(client);
      const remote::FormResult result =
          form != nullptr ? form->run(client, request_) : remote::FormResult{client.call(method_, request_.params)};
      print_result(result, form == nullptr || format_ == "json");
      if (method_ == "watch") print_error("ttywire: watching\n");  // A script that waits for this misses no event.
      if (method_ == "watch" || method_ == "subscribe") print_frames(client);
      return result.error.empty() ? result.status : exit_findings;
    } catch (const api::Failure& failure) {
      return report_failure(failure);
    }
  }

 private:
  [[nodiscard]] bool is_in_colour() const { return format_ == "ansi" || format_ == "svg"; }

  /// Whether the request acts on the focused surface of the server that we run under, because it names no target.
  [[nodiscard]] bool takes_focused_surface(const api::Method& method) const {
    const auto is_given = [this](const char* key) { return request_.params.find(key) != nullptr; };
    const bool is_own_server = sockets_.empty() || sockets_[0] == os::environment_variable("PROGRAMA_SOCKET_PATH");
    return !remote::own_surface().empty() && is_own_server && method.targets && method_ != "handoff" &&
           std::ranges::count(method.result, "surface_id") > 0 && !method.name.starts_with("workspace.") &&
           method.name != "surface.current" &&
           std::ranges::none_of(std::array{"surface_id", "tab_id", "pane_id", "workspace_id", "window_id"}, is_given);
  }

  void prepare(const ShortForm* form, const api::Method* method) {
    if (sockets_.size() > 1) throw InputError("--socket is given twice");
    if (!sockets_.empty() && sockets_[0].empty()) throw InputError("--socket is empty");
    if (enter_) request_.keys.emplace_back("enter");
    if (!request_.keys.empty() && method_ != "send") throw InputError("--key and --enter belong to `ctl send`");
    if (request_.force && method_ != "agent-detection") throw InputError("--force belongs to `ctl agent-detection`");
    if (is_in_colour() && method_ != "read")
      throw InputError(fmt::format("--format {} belongs to `ctl read`", format_));
    if (!detach_key_.empty() && method_ != "attach") throw InputError("--detach-key belongs to `ctl attach`");

    auto word = words_.begin();
    // The text of `send`, `run` and `prompt` may well look like a param.
    for (; form != nullptr && word != words_.end() && request_.operands.size() < form->max_operands; ++word) {
      if (!contains(form->operands, "TEXT") && form->operands != "LINE" && contains(*word, "=")) break;
      request_.operands.push_back(*word);
    }
    if (form != nullptr && request_.operands.size() < form->min_operands) {
      throw InputError(fmt::format("usage: ttywire ctl {} {}", form->name, form->operands));
    }
    request_.params = remote::read_assignments(method, {word, words_.end()});
    const json::Value flagged = remote::read_assignments(method, flag_assignments(method));
    for (const auto& [key, value] : flagged.members()) request_.params.set(key, value);
  }

  /// These flags are other spellings of params.
  [[nodiscard]] std::vector<std::string> flag_assignments(const api::Method* method) const {
    const bool takes_many = method != nullptr && method->name == "subscribe";
    std::vector<std::string> words;
    words.reserve(surfaces_.size());
    for (const std::string& id : surfaces_) words.push_back((takes_many ? "surface_ids=" : "surface_id=") + id);
    for (const std::string& id : workspaces_) words.push_back("workspace_id=" + id);
    for (const std::string& pattern : patterns_) words.push_back("pattern=" + pattern);
    if (timeout_ > 0) words.push_back(fmt::format("timeout_ms={}", std::ceil(timeout_ * 1000)));
    if (lines_ > 0) words.push_back(fmt::format("lines={}", lines_));
    if (!agent_state_.empty()) words.push_back("agent_state=" + agent_state_);
    if (!program_state_.empty()) words.push_back("program_state=" + program_state_);
    if (!since_.empty()) words.push_back("since=" + since_);
    if (quiet_ > 0) words.push_back(fmt::format("quiet_ms={}", std::ceil(quiet_ * 1000)));
    if (is_in_colour()) words.push_back("render=" + format_);
    if (read_only_) words.emplace_back("read_only=true");
    if (exit_) words.emplace_back("exit=true");
    if (or_blocked_) words.emplace_back("or_blocked=true");
    if (when_idle_) words.emplace_back("when_idle=true");
    if (answer_prompt_) words.emplace_back("answer_prompt=true");
    return words;
  }

  std::string method_;
  std::vector<std::string> words_;
  std::string password_;
  // Lists, so that an empty value from an unset shell variable differs from an absent flag.
  std::vector<std::string> sockets_;
  std::vector<std::string> surfaces_;
  std::vector<std::string> workspaces_;
  std::vector<std::string> patterns_;
  double timeout_ = 0;
  unsigned lines_ = 0;
  std::string agent_state_;
  std::string program_state_;
  std::string since_;
  double quiet_ = 0;
  bool read_only_ = false;
  std::string detach_key_;
  bool exit_ = false;
  bool enter_ = false;
  bool or_blocked_ = false;
  bool when_idle_ = false;
  bool answer_prompt_ = false;
  std::string format_ = "text";
  remote::FormRequest request_;
};

}  // namespace

std::unique_ptr<Command> ctl_command() { return std::make_unique<CtlCommand>(); }

}  // namespace ttywire::cli
