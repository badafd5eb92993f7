#include "suites/shell/shell_runner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "base/hex.hpp"
#include "base/utf8.hpp"
#include "judge/delivery.hpp"
#include "suites/common/sandbox.hpp"
#include "suites/shell/session.hpp"
#include "suites/shell/step_judge.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

constexpr std::size_t screen_excerpt_size = 400;

/// A user's script is sourced where it is, so that it finds the files beside it.
os::Path script_to_source(ShellKind kind, const std::string& script, const os::Path& scratch) {
  if (script.empty()) {
    const os::Path copy = scratch / (kind == ShellKind::pwsh ? "emitter.ps1" : "emitter");
    os::replace_file(copy, shell_emitter(kind));
    return copy;
  }
  if (::access(script.c_str(), R_OK) != 0 || !std::filesystem::is_regular_file(script)) {
    throw InputError(fmt::format("cannot read the script {}", shell_quote(script)));
  }
  if (kind == ShellKind::pwsh && !script.ends_with(".ps1")) throw InputError("pwsh sources only files named *.ps1");
  return std::filesystem::absolute(script);
}

/// For each finding, since a CR that ends up in a prompt or a variable causes faults that seem to have other causes.
/// Empty if the line endings are no problem.
std::string line_ending_note(ShellKind kind, const os::Path& script) {
  if (kind != ShellKind::bash && kind != ShellKind::zsh) return "";
  std::string head;
  os::read_more(os::open_for_reading(script).get(), head);
  if (!head.substr(0, head.find('\n')).ends_with('\r')) return "";
  return "\nthe script has CRLF line endings, and the shell reads each CR as part of the line";
}

/// The shell talks to our own terminal whatever TERM says, and the named one's description may not be installed.
void describe_terminal(const std::string& term, const os::Path& home) {
  for (const char* entry : {"/usr/share/terminfo/x/xterm-256color", "/lib/terminfo/x/xterm-256color",
                            "/usr/share/terminfo/78/xterm-256color"}) {
    if (term.empty() || term == "xterm-256color" || !std::filesystem::exists(entry)) continue;
    for (const std::string& initial : {term.substr(0, 1), hex::encode(term.substr(0, 1))}) {
      const os::Path link = home / ".terminfo" / initial / os::Path(term).filename();
      std::filesystem::create_directories(link.parent_path());
      std::filesystem::create_symlink(entry, link);
    }
    return;
  }
}

os::Command prepare_shell(const std::string& shell, const ShellCase& each, const Sandbox& sandbox) {
  const ShellKind kind = shell_kind(shell);
  const os::Path home = sandbox.folders.home;
  const std::string_view source = kind == ShellKind::pwsh ? ". $env:CHECKED_SCRIPT" : "source \"$CHECKED_SCRIPT\"";
  os::Command command = interactive_shell(shell, fmt::format("{}{}{}\n", numbered_prompt(kind), each.setup, source),
                                          home, sandbox.environment);
  command.directory = sandbox.folders.project;
  for (const auto& [name, text] : shell_case_files(command)) os::replace_file(os::Path(command.directory) / name, text);
  describe_terminal(command.environment["TERM"], home);
  // Without these, fish starts a background job that reads every manual page.
  for (const char* folder : {".local/share", ".cache"}) {
    std::filesystem::create_directories(home / folder / "fish/generated_completions");
  }
  return command;
}

/// Returns false if the shell never got to where the step leads.
bool run_step(ShellSession& session, const ShellStep& step) {
  const bool is_first = step.effect == ShellEffect::starts_up && step.command.empty();
  if (!is_first) session.type(step.keys.value_or(step.command + "\r"));
  if (!step.pause_at.empty()) {
    if (!session.await_text(step.pause_at)) return false;
    if (!step.interrupts()) session.type(step.further_keys);
    if (step.interrupts() && !session.interrupt()) return false;
  }
  return step.effect == ShellEffect::exits ? session.await_exit() : session.await_prompt();
}

std::string screen_excerpt(const ShellSession& session) {
  return "screen: " + abridge(utf8::trim(join(session.terminal().screen(), "\n")), screen_excerpt_size);
}

Finding stuck_finding(const ShellSession& session, const ShellStep& step) {
  const char* message = step.effect == ShellEffect::exits ? "the shell did not exit" : "no prompt came in time";
  return {"shell-hook/stuck", session.has_ended() ? "the shell ended before its prompt" : message,
          screen_excerpt(session)};
}

/// Why this step is skipped, if it tests something optional that the script does not do.
std::string unsupported_by_script(const ShellCase& each, const ShellStep& step, const ShellOutput& received,
                                  const StepContext& context) {
  if (!context.uses_hooks && !each.needs_hooks.empty()) {
    return "the script sends marks and no hooks, and " + each.needs_hooks;
  }
  if (step.has_reported_directory && !context.uses_hooks && !context.directory_report) {
    return "the script sends no hooks, and reports no directory in OSC 7, 633 or 1337";
  }
  const std::string function = step.command.substr(0, step.command.find(' '));
  const bool is_undefined =
      step.in_band && received.in_band().empty() &&
      std::ranges::any_of(received.blocks(), [&](const Block& block) { return contains(block.output, function); });
  return is_undefined ? "the script does not define " + function : "";
}

Finding silence_finding(const ShellSession& session) {
  return {
      .rule = "shell-hook/missing",
      .message = "the first prompt came with no hook and no mark",
      .detail = screen_excerpt(session),
      .fix = "send OSC 133 marks or shell hooks; if the script runs only in one terminal, name that with --terminal"};
}

StepRecord shell_step_record(const ShellStep& step, const ShellOutput& received) {
  StepRecord result{.label = shell_step_label(step)};
  for (const Message& message : received.messages) {
    if (message.as<shell::Hook>() != nullptr || message.as<shell::Mark>() != nullptr) {
      result.sequences.push_back({message.route, message.bytes});
    }
  }
  return result;
}

CaseResult run_shell_case(const std::string& shell, const ShellCase& each, const Sandbox& sandbox,
                          std::chrono::milliseconds timeout) {
  CaseResult result{.id = each.id, .about = each.about};
  ShellSession session(prepare_shell(shell, each, sandbox), timeout);
  StepContext context{.project = sandbox.folders.project};
  std::vector<ShellStep> steps{{.effect = ShellEffect::starts_up}};
  steps.insert(steps.end(), each.steps.begin(), each.steps.end());

  for (const ShellStep& step : steps) {
    const bool has_completed = run_step(session, step);
    // An in-band command may answer from the background, after the next prompt.
    if (has_completed && step.in_band && unsupported_by_script(each, step, session.output(), context).empty()) {
      session.await_in_band();
    }
    const ShellOutput received = session.take_output();
    const bool is_first = result.steps.empty();
    result.steps.push_back(shell_step_record(step, received));
    Findings findings = delivery_findings(received.messages, Writer::screen_owner);
    if (is_first) context.uses_hooks = has_kind<shell::Hook>(received.messages) || has_error(findings);
    context.prompt = session.cursor_line();
    context.note_directory(received);

    if (!has_completed) {
      findings.push_back(stuck_finding(session, step));
    } else if (is_first && !context.uses_hooks && !has_kind<shell::Mark>(received.messages)) {
      findings.push_back(silence_finding(session));
    } else {
      result.skip_reason = unsupported_by_script(each, step, received, context);
      if (result.skip_reason.empty()) findings = judge_shell_step(step, received, context);
    }
    for (Finding& finding : findings) {
      finding.detail = sandbox.anonymised(finding.detail + (finding.detail.empty() ? "" : "\n") +
                                          shell_step_detail(step, received, each.setup));
    }
    append(result.findings, std::move(findings));
    // After an error the terminal and the shell no longer agree, so later steps would only repeat it.
    if (result.verdict() != Verdict::pass) break;
  }
  return result;
}

}  // namespace

std::vector<CaseResult> run_shell_cases(const std::string& shell, const std::string& script,
                                        std::span<const ShellCase> cases, const terminals::Known& terminal,
                                        const RunOptions& options) {
  const os::TempDir scratch;
  os::Environment environment = options.environment;
  const os::Path sourced = script_to_source(shell_kind(shell), script, scratch.path());
  environment["CHECKED_SCRIPT"] = sourced;
  const std::string note = line_ending_note(shell_kind(shell), sourced);
  return run_watched(cases.size(), options, [&](std::size_t index) {
    const Sandbox sandbox({}, {}, terminal, environment);
    CaseResult result = run_shell_case(shell, cases[index], sandbox, options.timeout);
    for (Finding& finding : result.findings) finding.detail += note;
    return result;
  });
}

}  // namespace ttywire
