#include "suites/program/program_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "hosts/batch.hpp"
#include "judge/delivery.hpp"
#include "system/os/orphan_guard.hpp"
#include "system/os/wait.hpp"
#include "system/pty/pty.hpp"
#include "terminals/terminals.hpp"

namespace ttywire {
namespace {

constexpr std::size_t max_program_steps = 256;

/// The name of a message's step in the report. Empty if it gets none.
std::string label_of(const Message& message) {
  if (const auto* event = message.as<cli_agent::Event>()) return std::string(name(event->kind()));
  if (const auto* report = message.as<program_status::Report>()) {
    return fmt::format("{}{}{}", name(report->state), report->id.empty() ? "" : " ", report->id);
  }
  if (const auto* hook = message.as<shell::Hook>()) return std::string(hook->name());
  if (message.as<Notification>() != nullptr) return "notification";
  if (message.as<Progress>() != nullptr) return "progress";
  if (message.as<Directory>() != nullptr) return "directory";
  return message.as<shell::Mark>() != nullptr ? "mark" : "";
}

/// Judges what a program writes to its terminal, as it comes.
class ProgramJudge {
 public:
  void feed(std::string_view bytes) {
    // No message is shorter than four bytes, so the transcript leaves none out.
    constexpr std::size_t slice = 4 * Transcript::max_messages_of_a_kind;
    for (std::size_t at = 0; at < bytes.size(); at += slice) {
      transcript_.feed(bytes.substr(at, slice));
      judge_messages();
    }
  }

  [[nodiscard]] std::string take_answers() { return terminal_.take_input(); }

  /// `exit` is absent if the program hung.
  CaseResult finish(std::optional<os::ExitStatus> exit, std::chrono::milliseconds timeout) && {
    terminal_.flush();
    judge_messages();
    if (exit) {
      judge_exit(*exit);
    } else {
      add({.rule = "host/timeout",
           .message = "the program did not finish",
           .detail = fmt::format("it was killed after {} s", std::chrono::duration<double>(timeout).count()),
           .fix = "run it in a mode that waits for no keys, or raise --timeout"});
    }
    if (!has_reported_) {
      add({.rule = "delivery/none",
           .message = "the program sent no status sequence that a terminal accepts",
           .fix = "write an OSC 7501 report, a cli-agent event or a notification to the terminal; to check a command "
                  "that handles a host's hooks, give --host",
           .is_consequence = has_error(result_.findings)});
    }
    if (exit) judge_last_status();
    return std::move(result_);
  }

 private:
  void judge_exit(os::ExitStatus exit) {
    if (exit.code == 0) return;
    const bool has_said_so = exit.signal == 0 && (transcript_.shown() == "error" || transcript_.shown() == "failed");
    add({.rule = "host/exit-status",
         .message = exit.signal != 0 ? fmt::format("the program was killed by signal {}", exit.signal)
                                     : fmt::format("the program exited with status {}", exit.code),
         .detail = last_line(),
         .severity = has_said_so ? Severity::warning : Severity::error,
         .fix = "give it arguments with which it succeeds; if it is meant to fail, have it report the failure first"});
  }

  void judge_last_status() {
    const auto stuck = [&](std::string_view what, std::string_view state, std::string detail, const char* fix,
                           Severity severity = Severity::error) {
      add({"state/stuck", fmt::format("the program exited with {} still {}", what, state), std::move(detail), severity,
           fix});
    };
    for (const program_status::Report& record : terminal_.program_status().all()) {
      if (!is_active(record.state)) continue;
      stuck("a status record", name(record.state), record.id.empty() ? "the record with no id" : "id=" + record.id,
            "before exiting, send done, error or clear for each record");
    }
    if (const auto& agent = terminal_.agent();
        agent && (agent->status == agent::Status::working || agent->status == agent::Status::blocked)) {
      stuck("its session", name(agent->status), "", "before exiting, send stop or stop_failure");
    }
    if (terminal_.progress()) {
      stuck("its progress bar", "shown", "", "before exiting, send ESC ] 9;4;0 BEL", Severity::warning);
    }
  }

  /// Where a program that fails says why.
  [[nodiscard]] std::string last_line() const {
    std::vector<std::string> lines = terminal_.screen();
    std::erase(lines, "");
    return lines.empty() ? "" : "its last line: " + lines.back();
  }

  void add(Finding finding) {
    if (std::ranges::count(result_.findings, finding.message, &Finding::message) > 0) return;
    if (result_.findings.size() < max_program_steps || !has_error(result_.findings)) {
      result_.findings.push_back(std::move(finding));
    }
  }

  void judge_messages() {
    for (const Message& message : transcript_.take()) {
      std::string label = label_of(message);
      has_reported_ |= !label.empty();
      std::optional<Finding> finding = delivery_finding(message, Writer::screen_owner);
      if (message.as<StatusQuery>() != nullptr) label = "query";
      if (label.empty() && finding && latest_step_ != message.where) label = "sequence";
      if (!label.empty()) add_step(std::move(label), message);
      if (!finding) continue;
      finding->where = message.where;
      if (latest_step_ == message.where) finding->step = result_.steps.size() - 1;
      add(std::move(*finding));
    }
  }

  void add_step(std::string label, const Message& message) {
    kept_bytes_ += message.bytes.size();
    if (result_.steps.size() == max_program_steps || kept_bytes_ > max_captured_output) return;
    latest_step_ = message.where;
    result_.steps.push_back({.label = std::move(label),
                             .sequences = {{message.route, message.bytes}},
                             .status = std::string(message.shown)});
  }

  Transcript transcript_;
  Terminal& terminal_ = transcript_.terminal();
  CaseResult result_ = blank_program_case();
  std::size_t kept_bytes_ = 0;
  std::optional<ByteRange> latest_step_;
  bool has_reported_ = false;
};

/// Ours, as it would be in a pane of Warp with no multiplexer.
os::Environment program_environment(const os::Environment& extra) {
  os::Environment environment = os::current_environment();
  for (const char* name : {"TMUX", "TMUX_PANE", "STY"}) environment.erase(name);
  environment["TERM"] = "xterm-256color";
  for (const os::Environment& layer : {terminals::warp().environment, extra}) {
    for (const auto& [name, value] : layer) environment[name] = value;
  }
  return environment;
}

/// Absent if the deadline came first.
std::optional<os::ExitStatus> serve_program(Pty& pty, ProgramJudge& judge, os::Clock::time_point deadline) {
  const os::Fd held = pty.hold_open();
  os::Channel terminal([&](std::string_view output) { judge.feed(output); }, pty.fd());
  const auto answer = [&] {
    if (!terminal.is_sending()) terminal.send(judge.take_answers());  // Until then the terminal's cap on them holds.
    return os::Deadline();
  };
  return os::wait({.channels = {&terminal},
                   .child = [&] { return pty.exit_status(); },
                   .deadline = deadline,
                   .before_poll = answer});
}

}  // namespace

CaseResult blank_program_case() {
  return {.id = "program/run", .about = "the program reports its own status, from its start to its exit"};
}

CaseResult check_program(const std::vector<std::string>& argv, const os::Environment& extra,
                         std::chrono::milliseconds timeout) {
  os::catch_interrupts();
  os::wake_on({SIGCHLD});
  const os::OrphanGuard orphans;
  Pty pty({argv, program_environment(extra)}, {});
  ProgramJudge judge;
  const std::optional<os::ExitStatus> exit = serve_program(pty, judge, os::Clock::now() + timeout);
  return std::move(judge).finish(exit, timeout);
}

}  // namespace ttywire
