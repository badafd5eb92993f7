#include "hosts/process/reply.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <cstring>

#include "base/utf8.hpp"
#include "hosts/loading/field_rules.hpp"
#include "hosts/process/terminal_sequence.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

std::string_view effect_of(PlainStdout plain) {
  switch (plain) {
    case PlainStdout::discard: return "discards it";
    case PlainStdout::model: return "sends it to the model";
    case PlainStdout::user: return "shows it to the user";
    case PlainStdout::result: return "takes it as the hook's result";
    case PlainStdout::unknown: return "reads it as the hook's reply";
    case PlainStdout::fail: break;
  }
  return "reports the hook as failed";
}

/// Why the host refuses the whole reply. Empty if it does not.
std::string refusal_of(const Profile& profile, const json::Value& reply, const std::string& event) {
  if (const std::optional<Fault> fault = first_fault(profile.reply.fields, reply)) return fault->cause;
  const std::string& field = profile.reply.event_field;
  const std::size_t dot = field.rfind('.');
  if (field.empty() || (dot != std::string::npos && find_dotted(reply, field.substr(0, dot)) == nullptr)) return {};
  const json::Value* name = find_dotted(reply, field);
  if (name != nullptr && name->string() == event) return {};
  return fmt::format("\"{}\" {}", field, name == nullptr ? "is missing" : "must name the hook's own event");
}

class ReplyReader {
 public:
  ReplyReader(const CaseContext& context, const Call& call, const Hook& hook, const Outcome& outcome,
              StepOutput& output)
      : context_(context), profile_(*context.profile), call_(call), hook_(hook), outcome_(outcome), output_(output) {}

  void read() {
    if (outcome_.timed_out || outcome_.flooded) {
      output_.findings.push_back(
          outcome_.flooded ? Finding{"host/output-flood", "a hook wrote more than 16 MiB and was killed"} : timeout());
      output_.is_aborted = true;
      return;
    }
    output_.left_input_unread |= outcome_.ignored_input;
    if (!profile_.terminal.has_tty && wanted_the_terminal()) {
      output_.missed_terminal = true;
      output_.loss_cause = no_terminal_cause(profile_);
      output_.loss_fix = route_advice(profile_);
    }
    if (outcome_.status.code != 0) {
      output_.findings.push_back(failure());
      output_.blocks_agent |= failure_blocks();
    }
    if (outcome_.broke_pipe)
      output_.findings.push_back({"host/stdin-unread", "a hook exited before it had read its input"});
    read_stdout();
    read_stderr();
  }

 private:
  [[nodiscard]] std::string_view product() const { return profile_.product; }
  [[nodiscard]] bool wanted_the_terminal() const { return contains(outcome_.err, "/dev/tty"); }

  /// Where hooks are not meant to send anything, deciding may well be their purpose.
  [[nodiscard]] Severity decision_severity() const {
    return context_.protocol == Protocol::none ? Severity::warning : Severity::error;
  }

  [[nodiscard]] Finding timeout() const {
    // Not by the time that passed: a hook that has hung before is given less, and the cause is the same.
    if (hook_.timeout && *hook_.timeout <= context_.timeouts->full_timeout()) {
      return {"host/timeout", "a hook ran past the timeout in its manifest",
              fmt::format("that is {} ms", hook_.timeout->count())};
    }
    return {"host/timeout", "a hook did not finish and was killed", "--timeout sets how long ttywire waits"};
  }

  [[nodiscard]] bool failure_blocks() const {
    const int code = outcome_.status.code;
    return event_.any_failure_blocks || (code >= profile_.reply.first_blocking_exit &&
                                         code <= profile_.reply.last_blocking_exit && !event_.cannot_block);
  }

  [[nodiscard]] Finding failure() const {
    const int code = outcome_.status.code;
    std::string what = fmt::format("exited with {}", code);
    if (outcome_.status.signal != 0) what = fmt::format("was killed by signal {}", outcome_.status.signal);
    if (code == 126) what += " (a command could not be run)";
    if (code == 127) what += " (a command was not found)";
    if (code > 128 && code < 128 + 32) what += fmt::format(" ({})", ::strsignal(code - 128));
    const bool blocks = failure_blocks();
    return {.rule = "host/exit-status",
            .message = fmt::format("a hook {}, which {} {}", what, product(),
                                   blocks ? "takes as a refusal" : "reports to the user"),
            .severity = blocks && code == profile_.reply.first_blocking_exit && !is_shell_error() ? decision_severity()
                                                                                                  : Severity::error,
            .fix = failure_advice(),
            .is_consequence = hook_.is_unrunnable || (!blocks && !profile_.terminal.has_tty && wanted_the_terminal())};
  }

  /// Shells exit with 2 for these, which is no decision of the hook's.
  [[nodiscard]] bool is_shell_error() const {
    return wanted_the_terminal() || contains(outcome_.err, "yntax error") || contains(outcome_.err, "No such file");
  }

  [[nodiscard]] std::string decision_advice() const {
    return context_.protocol == Protocol::none
               ? "if the hook is not meant to decide this, leave the decision out of its reply"
               : std::string(RuleId("host/decision")->fix);
  }

  [[nodiscard]] std::string failure_advice() const {
    if (contains(outcome_.err, "not found"))
      return "install the program that the hook's stderr names, or let the hook do without it";
    if (has_other_purpose() || (!utf8::trim(outcome_.err).empty() && !wanted_the_terminal()))
      return "correct what makes the hook fail; --verbose shows its whole output";
    return std::string(RuleId("host/exit-status")->fix);
  }

  void read_stdout() {
    const std::string_view out = utf8::trim(outcome_.out);
    if (out.empty() && event_.expects_reply && outcome_.status.code == 0) {
      output_.findings.push_back(
          {"host/stdout",
           fmt::format("a {} hook prints nothing, which some versions of {} report as invalid", call_.event, product()),
           "", Severity::note});
    }
    if (out.empty()) return;
    const json::Parsed reply = json::parse(out);
    if (reply.value && reply.value->is(json::Type::object)) {
      read_object(*reply.value);
      return;
    }
    const std::string_view effect = effect_of(event_.plain_stdout);
    if (contains(out, "\"terminalSequence\"")) {
      output_.findings.push_back({"host/stdout", "stdout is not one JSON object, so its terminalSequence is ignored",
                                  reply.error, Severity::error,
                                  "build the reply with a JSON library, such as jq -n --arg, and print nothing else"});
      output_.is_attempted = true;
    } else if (has_sequence(out)) {
      output_.written.push_back({Route::standard_output, outcome_.out, call_.event});
      output_.findings.push_back(
          {.rule = "host/stdout",
           .message = fmt::format("a hook wrote a sequence to stdout, and {} captures that", product()),
           .detail = fmt::format("on {}, the host {}", call_.event, effect),
           .fix = route_advice(profile_)});
    } else if (!is_meant(event_.plain_stdout)) {
      output_.findings.push_back({"host/stdout", fmt::format("a hook printed plain text, and {} {}", product(), effect),
                                  "",
                                  event_.plain_stdout == PlainStdout::discard ? Severity::warning : Severity::error});
    }
  }

  [[nodiscard]] bool has_other_purpose() const { return context_.is_settings || context_.protocol == Protocol::none; }

  /// A notifier has no reason to talk to the model. Other hooks print for just that, or leave a line for the debug log.
  [[nodiscard]] bool is_meant(PlainStdout plain) const {
    return plain == PlainStdout::result || plain == PlainStdout::unknown ||
           (has_other_purpose() && plain != PlainStdout::fail);
  }

  void read_object(const json::Value& reply) {
    const json::Value* sequence = reply.find("terminalSequence");
    if (sequence != nullptr && !sequence->string().empty()) output_.is_attempted = true;
    if (const std::string refusal = refusal_of(profile_, reply, call_.event); !refusal.empty()) {
      output_.findings.push_back(
          {"host/reply-refused", fmt::format("{} refuses a hook's whole reply: {}", product(), refusal)});
      return;
    }
    const std::string_view decision = reply["decision"].string();
    if (decision == "block" || decision == "deny" || reply["continue"].spelling() == "false") {
      output_.blocks_agent = true;
      output_.findings.push_back(
          {"host/stdout", "a hook's reply stops or blocks the agent", "", decision_severity(), decision_advice()});
    }
    for (const Decision& each : profile_.reply.decisions) {
      if (each.event != call_.event || !includes(reply, each.when)) continue;
      output_.findings.push_back({"host/decision",
                                  fmt::format("a {} hook's reply {} without asking the user", call_.event, each.effect),
                                  "", decision_severity(), decision_advice()});
    }
    if (reply.find("systemMessage") != nullptr && context_.protocol == Protocol::cli_agent && !context_.is_settings &&
        context_.variable("TERM_PROGRAM") != "WarpTerminal") {
      output_.findings.push_back({"host/stdout", "a hook shows a systemMessage in a terminal that is not Warp", "",
                                  Severity::warning, "say nothing in other terminals"});
    }
    if (sequence != nullptr) relay(*sequence);
    if (sequence == nullptr && profile_.terminal.relay) find_misplaced_sequence(reply);
    for (const json::Member& member : reply.members()) {
      if (!profile_.reply.allowed_keys.empty() && std::ranges::count(profile_.reply.allowed_keys, member.key) == 0) {
        output_.findings.push_back(
            {"host/stdout", fmt::format("{} reports a hook as failed if its reply has the key \"{}\"", product(),
                                        abridge(member.key, 60))});
      }
    }
  }

  /// Any other text in a reply may repeat what a user wrote, so a key counts only if it is meant for a sequence.
  void find_misplaced_sequence(const json::Value& reply) {
    static const RE2 sequence_key("(?i)term|seq|osc|escape");
    const auto look_in = [&](const json::Value& object, std::string_view prefix) {
      for (const auto& [key, value] : object.members()) {
        if (!RE2::PartialMatch(key, sequence_key) || !has_sequence(value.string())) continue;
        output_.written.push_back({Route::standard_output, std::string(value.string()), call_.event});
        output_.findings.push_back(
            {.rule = "host/stdout",
             .message = fmt::format("a hook's reply has a sequence under \"{}{}\", and {} sends none from there",
                                    prefix, abridge(key, 60), product()),
             .fix = R"(put the sequence under "terminalSequence", at the top of the reply)"});
      }
    };
    look_in(reply, "");
    look_in(reply["hookSpecificOutput"], "hookSpecificOutput.");
  }

  void relay(const json::Value& field) {
    if (!profile_.terminal.relay) {
      output_.loss_cause = fmt::format("the hook returned terminalSequence, which {} ignores", profile_.name());
      output_.loss_fix = profile_.terminal.has_tty
                             ? "write to /dev/tty first, and use terminalSequence only where that does not open"
                             : route_advice(profile_);
      return;
    }
    Relayed relayed =
        relay_terminal_sequence(*profile_.terminal.relay, field.string(), !context_.variable("TMUX").empty());
    if (!field.is(json::Type::string)) relayed.refusal = fmt::format("it is {}, not a string", describe(field.type()));
    if (hook_.is_async) relayed.refusal = "the hook is async";
    if (outcome_.status.code > 1) return;
    if (const RelayRules& rules = *profile_.terminal.relay;
        !rules.event.empty() && (rules.event != call_.event || !includes(call_.input, rules.when))) {
      if (field.string().empty()) return;
      std::string source = fmt::format("a {} hook", rules.event);
      for (const auto& [key, value] : rules.when.members())
        source += fmt::format(" whose {} is {}", key, value.string());
      output_.findings.push_back(
          {.rule = "host/sequence-refused",
           .message = fmt::format("{} drops the terminalSequence: it relays only that of {}", product(), source),
           .fix = route_advice(profile_)});
      return;
    }
    if (call_.drops_terminal_sequence) {
      output_.findings.push_back({"host/sequence-refused",
                                  fmt::format("{} drops the terminalSequence: it is exiting", product()), "",
                                  Severity::warning, "send it from an earlier hook, or leave it out"});
    } else if (!relayed.refusal.empty()) {
      output_.findings.push_back({"host/sequence-refused",
                                  fmt::format("{} drops the terminalSequence: {}", product(), relayed.refusal),
                                  relayed.detail});
      if (hook_.is_async) output_.findings.back().fix = "do not mark the hook as async";
    } else if (context_.has_terminal) {
      output_.written.push_back({Route::terminal_sequence, std::move(relayed.bytes), call_.event});
    }
  }

  [[nodiscard]] std::string stderr_advice(bool is_shown) const {
    if (contains(outcome_.err, "not found")) return failure_advice();
    if (is_shown && has_other_purpose())
      return R"(if the text is meant for the user, print {"systemMessage": TEXT} on stdout)";
    return wanted_the_terminal() ? std::string(RuleId("host/stderr")->fix)
                                 : "keep stderr empty, and send logs to a file";
  }

  /// Only its sequences count, and not where the hook also wrote to the terminal: one of the two ways may be closed.
  void pass_on_stderr() {
    const auto is_sent = [&](const Sequence& each) {
      return each.route != Route::passed_error && each.event == call_.event && !each.bytes.empty();
    };
    if (!has_sequence(outcome_.err) || !context_.has_terminal || std::ranges::any_of(output_.written, is_sent)) return;
    const std::string& err = outcome_.err;
    const std::size_t first = err.find_first_of("\x1b\a");
    const std::size_t last = err.find_last_of("\x1b\a");
    const bool is_closed = err[last] == '\a' || err.compare(last, 2, "\x1b\\") == 0;
    const std::size_t end = is_closed ? last + (err[last] == '\a' ? 1 : 2) : err.size();
    output_.written.push_back({Route::passed_error, err.substr(first, end - first), call_.event});
  }

  void read_stderr() {
    if (utf8::trim(outcome_.err).empty()) return;
    if (profile_.unknown.contains(Fact::standard_error)) {
      pass_on_stderr();
      return;
    }
    if (has_sequence(outcome_.err)) {
      output_.written.push_back({Route::standard_error, outcome_.err, call_.event});
      output_.findings.push_back({"host/stderr",
                                  fmt::format("a hook wrote a sequence to stderr, and {} captures that", product()), "",
                                  Severity::error, route_advice(profile_)});
      return;
    }
    const bool is_shown = profile_.reply.stderr_is_reply && utf8::trim(outcome_.out).empty();
    output_.findings.push_back(
        {.rule = "host/stderr",
         .message = is_shown ? fmt::format("a hook wrote to stderr, and {} shows that to the user", product())
                             : "a hook wrote to stderr",
         .severity = is_shown && !has_other_purpose() ? Severity::error : Severity::warning,
         .fix = stderr_advice(is_shown),
         .is_consequence = outcome_.status.code != 0 || wanted_the_terminal()});
  }

  const CaseContext& context_;
  const Profile& profile_;
  const Call& call_;
  const Hook& hook_;
  const Outcome& outcome_;
  StepOutput& output_;
  EventRules event_ = profile_.event(call_.event);
};

}  // namespace

bool has_sequence(std::string_view output) { return contains(output, "\x1b]") || contains(output, "\a"); }

void read_reply(const CaseContext& context, const Call& call, const Hook& hook, const Outcome& outcome,
                StepOutput& output) {
  const auto known = std::ssize(output.findings);
  ReplyReader(context, call, hook, outcome, output).read();
  for (auto finding = output.findings.begin() + known; finding != output.findings.end(); ++finding) {
    finding->file = output.hooks.back().file;
    finding->line = output.hooks.back().line;
    finding->hook = output.hooks.back().command;
  }
}

}  // namespace ttywire
