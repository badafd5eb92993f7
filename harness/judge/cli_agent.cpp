#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/utf8.hpp"
#include "judge/protocol_judge.hpp"
#include "system/files/text.hpp"
#include "ttywire/agent/gate.hpp"

// The judge of Warp's cli-agent events. It shares the payload builders with `ttywire hook`, and no mapping from a
// host's input. The builders' own tests, and the adapters in bash and JavaScript, guard against a fault in that shared
// part.
namespace ttywire {
namespace {

using cli_agent::Event;
using cli_agent::Kind;
using EventField = std::optional<std::string> Event::*;

/// An adapter may shrink `tool_input` in a sequence that would be longer than this, which is all that Ghostty takes.
constexpr std::size_t shrinkable_size = 2048;

/// An event that would be right.
struct ExpectedEvent {
  Event event;
  std::vector<EventField> free;  ///< The fields whose value, or absence, is the adapter's own choice.
  std::optional<ToolCall> tool;  ///< For a permission request.
};

/// What should reach the terminal at one step.
struct Expectation {
  std::vector<ExpectedEvent> options;  ///< Any one will do, and the first is the builder's. Empty if none should come.
  bool is_required = true;
  std::vector<Kind> tolerated;  ///< These may come too, and are not compared.
  bool tolerates_all = false;
};

/// Shell adapters cannot keep these, and nobody can see them.
std::string_view without_final_newlines(std::string_view text) {
  return text.substr(0, text.find_last_not_of('\n') + 1);
}

Event permission_event(const cli_agent::Session& session, const ToolCall& tool) {
  std::optional<std::string_view> preview = tool.preview;
  if (preview && utf8::repair(*preview) == utf8::repair(tool.name)) preview = "";  // Not "Wants to run ls: ls".
  return session.permission_request(tool.name, host_json(tool.input), preview);
}

Expectation turn_end(const StepFacts& step, const cli_agent::Session& session) {
  if (step.variant == Variant::background) return {};
  std::vector<EventField> free;
  if (step.variant == Variant::no_transcript || step.prompt.empty()) free = {&Event::query, &Event::transcript_path};
  Expectation expectation{.is_required = step.variant != Variant::continued && step.variant != Variant::overtaken};
  for (const std::string_view query : {std::string_view(step.prompt), without_final_newlines(step.prompt)}) {
    for (const std::string_view reply : {std::string_view(step.text), without_final_newlines(step.text)})
      expectation.options.push_back({session.stop(query, reply, step.transcript_path), free});
  }
  return expectation;
}

Expectation expectation_of(const StepFacts& step, const cli_agent::Session& session) {
  const auto permission = [&] {
    return ExpectedEvent{.event = permission_event(session, step.tool), .tool = step.tool};
  };
  switch (step.action) {
    case Action::start: return {{{session.session_start("VERSION"), {&Event::plugin_version}}}};
    case Action::prompt:
      if (step.variant == Variant::cut_off) return {};
      if (step.variant == Variant::attachment) return {{{session.prompt_submit(""), {&Event::query}}}};
      return {{{session.prompt_submit(step.text)}, {session.prompt_submit(without_final_newlines(step.text))}}};
    case Action::ask:
      if (step.variant == Variant::auto_approved) return {{permission()}, false, {Kind::permission_replied}};
      if (step.variant != Variant::unanswered) return {{permission()}};
      return {.options = {permission()}, .tolerated = {Kind::idle_prompt, Kind::unknown}};
    case Action::approve: return {{{session.permission_replied()}}};
    case Action::question:
      return {{{session.question_asked(step.tool.name), {&Event::summary, &Event::tool_name}},
               {permission().event, {&Event::summary, &Event::tool_name, &Event::tool_input}}}};
    case Action::answer:
      return {.options = {{session.tool_complete(step.tool.name)}}, .tolerated = {Kind::permission_replied}};
    case Action::finish_tool:
      return {.options = {{session.tool_complete(step.tool.name)}}, .is_required = step.variant == Variant::plain};
    case Action::idle:
      return {{{session.idle_prompt(step.text)}, {session.idle_prompt(without_final_newlines(step.text))}}};
    case Action::stop: return turn_end(step, session);
    case Action::refuse:
    case Action::fail:
    case Action::interrupt: {
      const std::vector<EventField> free{&Event::query, &Event::response, &Event::error_type, &Event::transcript_path};
      return {{{session.stop_failure("", "", "", step.transcript_path), free},
               {session.stop("", "", step.transcript_path), free}},
              false};
    }
    case Action::subagent: return {.tolerated = {Kind::tool_complete}};
    case Action::other_client: return {};
    case Action::end:
    case Action::other_events:
    case Action::hook: break;
  }
  return {.tolerates_all = true};
}

/// The key of the member that holds `text`, at whatever depth. Empty if there is none.
std::string field_holding(const json::Value& input, std::string_view text) {
  std::string found;
  for (const auto& [key, value] : input.members()) {
    if (found.empty())
      found = value.is(json::Type::string) && value.string() == text ? key : field_holding(value, text);
  }
  for (const json::Value& item : input.items()) {
    if (found.empty()) found = field_holding(item, text);
  }
  return found;
}

/// Leaves to the adapter the values that it must find in a place of which the host file knows nothing.
void allow_for_unknown(const Profile& profile, const StepCalls& step, Expectation& expectation) {
  const StepFacts& facts = step.facts;
  const auto lacks = [&](std::string_view text) {
    return step.calls.empty() || field_holding(step.calls.back().input, text).empty();
  };
  const bool asks = facts.action == Action::ask || facts.action == Action::question;
  if (asks && profile.unknown.contains(Fact::tool) && lacks(facts.tool.name)) {
    expectation.tolerated.push_back(Kind::idle_prompt);
    for (ExpectedEvent& option : expectation.options) {
      option.tool.reset();
      option.free = {&Event::summary, &Event::tool_name, &Event::tool_input};
    }
  }
  if (!profile.unknown.contains(Fact::transcript)) return;
  for (ExpectedEvent& option : expectation.options) {
    option.free.push_back(&Event::transcript_path);
    if (facts.action == Action::stop && lacks(facts.prompt)) option.free.push_back(&Event::query);
    if (facts.action == Action::stop && lacks(facts.text)) option.free.push_back(&Event::response);
  }
}

struct ComparedField {
  std::string_view key;
  EventField member;
  std::optional<Severity> if_missing;  ///< Absent for the envelope, of which the decoder warns.
};

/// A field comes before those that are derived from it, which are not compared if it is wrong.
constexpr auto compared_fields = std::to_array<ComparedField>({
    {"session_id", &Event::session_id},
    {"cwd", &Event::cwd},
    {"project", &Event::project},
    {"query", &Event::query, Severity::error},
    {"response", &Event::response, Severity::error},
    {"tool_name", &Event::tool_name, Severity::warning},
    {"tool_input", &Event::tool_input, Severity::warning},
    {"summary", &Event::summary, Severity::error},
    {"transcript_path", &Event::transcript_path, Severity::warning},
});

std::string_view without_dots(std::string_view text) {
  if (text.ends_with("...") || text.ends_with("…")) text.remove_suffix(3);
  return text;
}

std::string difference(std::string_view expected, std::string_view arrived) {
  const std::size_t at = first_difference(expected, arrived);
  return fmt::format("expected {}\narrived  {}", expected.empty() ? "(empty)" : excerpt(expected, at),
                     arrived.empty() ? "(empty)" : excerpt(arrived, at));
}

json::Value parsed(const std::optional<std::string>& text) {
  return json::parse(text.value_or("")).value.value_or(json::Value());
}

/// `event` as a receiver reads it back, with bad text repaired.
Event as_received(const Event& event) {
  const std::string sequence = cli_agent::encode(event);
  const std::size_t body = sequence.find('{');
  return cli_agent::decode(std::string_view(sequence).substr(body, sequence.size() - body - 1)).event.value_or(event);
}

/// Compares field by field and, if the meaning is the same, byte by byte.
class Comparer {
 public:
  Comparer(const StepCalls& step, const ExpectedEvent& expected, const Event& received, const std::string& bytes)
      : step_(step), expected_(expected), received_(received), bytes_(bytes) {}

  Comparison run() {
    built_ = as_received(expected_.event);
    if (expected_.tool) allow_for_permission(*expected_.tool);
    for (const EventField field : expected_.free) built_.*field = received_.*field;
    built_.agent = received_.agent;  // Judged once for every event, expected or not.
    std::vector<EventField> wrong;
    for (const ComparedField& field : compared_fields) {
      const auto is_wrong = [&](EventField source) { return std::ranges::count(wrong, source) > 0; };
      const bool follows =
          (field.member == &Event::project && is_wrong(&Event::cwd)) ||
          (field.member == &Event::summary && (is_wrong(&Event::tool_name) || is_wrong(&Event::tool_input)));
      if (!follows && !agrees(field)) wrong.push_back(field.member);
    }

    const std::string safe = cli_agent::encode(built_);
    const std::string compact = cli_agent::encode(built_, {.spelling = cli_agent::Spelling::compact});
    const std::string& nearest = first_difference(compact, bytes_) > first_difference(safe, bytes_) ? compact : safe;
    if (wrong.empty() && bytes_ != nearest) {
      findings_.push_back(
          {"bytes/mismatch", "the event is right, but its bytes differ from ttywire's own",
           fmt::format("first at byte {}\n{}", first_difference(nearest, bytes_), difference(nearest, bytes_))});
    }
    return {std::move(findings_), nearest};
  }

 private:
  void warn_of_summary(std::string message, std::string fix = std::string(RuleId("payload/poor-summary")->fix)) {
    findings_.push_back({.rule = "payload/poor-summary", .message = std::move(message), .fix = std::move(fix)});
  }

  /// Takes over from the arrived event whatever the protocol leaves open in a permission request.
  void allow_for_permission(ToolCall tool) {
    json::Value input = parsed(received_.tool_input);
    if (!tool.dialog_title.empty()) {
      tool.name = received_.tool_name.value_or(tool.name);
      built_ = as_received(permission_event({*built_.agent, *built_.session_id, *built_.cwd}, tool));
      if (tool.name == tool.dialog_title) {
        warn_of_summary("the dialog's title is sent as the tool's name",
                        "name the tool by the dialog's type, command or toolName");
      }
      const auto added =
          std::erase_if(input.members(), [](const json::Member& member) { return member.key == "file_path"; });
      if (added == 0 && input.find("filePath") != nullptr) {
        warn_of_summary("the path is under filePath, but receivers look for file_path",
                        "copy it to tool_input.file_path");
      }
    }

    const json::Value whole = parsed(built_.tool_input);
    const bool is_rewritten =
        !tool.input.is(json::Type::object) || input.members().size() != parsed(received_.tool_input).members().size();
    if (json::equivalent(input, whole) || json::equivalent(input, tool.input)) {
      if (is_rewritten) built_.tool_input = received_.tool_input;
    } else if (cli_agent::encode(built_).size() > shrinkable_size && keeps_preview(whole, input)) {
      built_.tool_input = received_.tool_input;
    }
    allow_for_summary(tool);
  }

  static bool keeps_preview(const json::Value& whole, const json::Value& shrunk) {
    const std::string_view key = whole.find("command") != nullptr ? "command" : "file_path";
    const std::string_view head = without_dots(shrunk[key].string());
    return shrunk.is(json::Type::object) && whole[key].string().starts_with(head) &&
           head.empty() == whole[key].string().empty();
  }

  void allow_for_summary(const ToolCall& tool) {
    const std::string summary = received_.summary.value_or("");
    if (!received_.summary || received_.summary == built_.summary) return;
    const json::Value& command = tool.input["command"];
    const bool has_no_one_form = !tool.input.is(json::Type::object) || tool.input.members().empty() ||
                                 command.is(json::Type::array) ||
                                 command.string().find_first_of("\r\n") != std::string_view::npos;
    const std::string without_preview = cli_agent::Session().permission_request(tool.name, "{}").summary.value_or("");
    if (summary.find_first_of("\r\n") != std::string::npos) {
      warn_of_summary("the summary has several lines");
    } else if (summary.ends_with(": {}") || summary.ends_with(": null")) {
      warn_of_summary("the summary ends in an empty preview");
    } else if (!has_no_one_form || !summary.starts_with(without_preview)) {
      return;
    }
    built_.summary = summary;
  }

  /// Reports a difference. Returns false if the meaning differs.
  bool agrees(const ComparedField& field) {
    std::optional<std::string>& expected = built_.*field.member;
    const std::optional<std::string>& arrived = received_.*field.member;
    if (!expected || expected == arrived) return true;
    if (!arrived) {
      if (!field.if_missing) expected.reset();
      if (!expected || expected->empty()) return true;
      findings_.push_back({"payload/missing-field", fmt::format("{} has no \"{}\"", received_.event, field.key),
                           "expected " + abridge(*expected, 80), *field.if_missing,
                           "send this field; without it, the terminal forgets the value that it had"});
      return false;
    }
    if (field.member == &Event::tool_input && json::equivalent(parsed(expected), parsed(arrived))) return true;
    findings_.push_back(explain(field.key, *expected, *arrived));
    if (findings_.back().rule == "payload/wrong-value") advise(field.member, findings_.back().fix);
    return false;
  }

  /// Says where this host has the field's value.
  void advise(EventField field, std::string& fix) const {
    const StepFacts& facts = step_.facts;
    const auto holds_session = [&](const Call& call) { return !field_holding(call.input, facts.session).empty(); };
    if (field == &Event::session_id && std::ranges::none_of(step_.calls, holds_session))
      fix = "the input does not hold the session's id; ask the host for it, and send it unchanged";
    if (field == &Event::project) fix = "send the last part of cwd";
    if (field == &Event::summary && facts.action != Action::idle)
      fix = "send \"Wants to run TOOL: PREVIEW\", where PREVIEW is the command or the file's path";
    if (field != &Event::query && field != &Event::response) return;
    const bool is_prompt = field == &Event::query;
    const bool is_earlier_prompt = is_prompt && facts.action != Action::prompt;
    if (is_earlier_prompt && facts.prompt == facts.text) {
      // A field that holds this text may be the reply's.
      fix = "send the last prompt that the user typed, unchanged";
      return;
    }
    for (const Call& call : step_.calls) {
      const std::string source = field_holding(call.input, is_earlier_prompt ? facts.prompt : facts.text);
      if (source.empty()) continue;
      fix = fmt::format("copy \"{}\" from the input of {} unchanged, and let a JSON library do the escaping", source,
                        call.event);
      return;
    }
    fix = fmt::format("the input here does not hold the {}; take the last one {} from {}",
                      is_prompt ? "prompt" : "reply", is_prompt ? "that the user typed" : "with text",
                      facts.transcript_path.empty() ? "the session's messages" : "the transcript");
  }

  static Finding explain(std::string_view key, std::string_view expected, std::string_view arrived) {
    const std::string_view whole = without_dots(expected);
    std::string_view kept = without_dots(arrived);
    const bool was_cut = whole != expected || kept != arrived || key == "summary";
    const std::size_t size_with_stub = kept.size();
    while (kept.ends_with(utf8::replacement_bytes) && !whole.starts_with(kept))
      kept.remove_suffix(utf8::replacement_bytes.size());

    if (!was_cut || kept.empty() || whole.empty() || !(whole.starts_with(kept) || kept.starts_with(whole))) {
      return {"payload/wrong-value", fmt::format("\"{}\" is not what the host gave", key),
              difference(expected, arrived)};
    }
    std::string_view how = kept.size() < whole.size() ? "is cut too early" : "is cut too late, or not at all";
    if (kept.size() == whole.size()) how = "has the wrong ending after its cut";
    if (kept.size() != size_with_stub) how = "is cut inside a character";
    return {"payload/truncation", fmt::format("\"{}\" {}", key, how),
            fmt::format("it has {} code points and should have {}\n{}", utf8::length(arrived), utf8::length(expected),
                        difference(expected, arrived))};
  }

  const StepCalls& step_;
  const ExpectedEvent& expected_;
  const Event& received_;
  const std::string& bytes_;
  Event built_;  ///< The expected event, with the choices that were the adapter's to make.
  Findings findings_;
};

std::optional<Finding> outdated(const Event& event) {
  const std::string slug = event.agent.value_or("");
  if (event.kind() != Kind::session_start || !agent::is_outdated(slug, event.plugin_version.value_or("")))
    return std::nullopt;
  return Finding{"payload/outdated-plugin",
                 fmt::format("Warp wants a {} plugin of version {} or later", slug,
                             agent::minimum_plugin_version(slug).value_or("")),
                 "plugin_version is " + abridge(event.plugin_version.value_or("missing"), 80)};
}

class CliAgentJudge final : public ProtocolJudge {
 public:
  CliAgentJudge(const Scenario& scenario, const CaseContext& context) : scenario_(scenario), context_(context) {}

  std::optional<std::string> expect(const StepCalls& step, const Terminal& /*terminal*/) override {
    const StepFacts& facts = step.facts;
    step_ = &step;
    expectation_ = expectation_of(facts, {context_.profile->slug, facts.session, facts.project});
    allow_for_unknown(*context_.profile, step, expectation_);
    if (std::exchange(stop_is_late_, facts.variant == Variant::overtaken)) expectation_.tolerated.push_back(Kind::stop);
    if (!expectation_.is_required || facts.is_optional || expectation_.options.empty()) return std::nullopt;
    return cli_agent::encode(expectation_.options[0].event);
  }

  void excuse(Findings& /*delivery*/, const Messages& /*messages*/) const override {}

  [[nodiscard]] std::optional<std::string> name_of(const Message& message) const override {
    return message.as<Event>() != nullptr ? std::optional(message.as<Event>()->event) : std::nullopt;
  }

  [[nodiscard]] bool is_expected(const Message& message) const override {
    return std::ranges::any_of(expectation_.options,
                               [&](const ExpectedEvent& option) { return option.event.event == name_of(message); });
  }

  [[nodiscard]] Comparison compare(const Message& message, const Findings& delivery) const override {
    const auto& event = std::get<Event>(message.content);
    Comparison result = best_comparison(event, unwrap(message.bytes).bytes);
    if (!result.expected && !expectation_.tolerates_all &&
        std::ranges::count(expectation_.tolerated, event.kind()) == 0) {
      result.corrupts_status = event.kind() != Kind::idle_prompt && event.kind() != Kind::unknown;
      result.findings.push_back({"delivery/unexpected",
                                 abridge(event.event, 60) + " arrived at a step that should not send it", "",
                                 result.corrupts_status ? Severity::error : Severity::warning});
    }
    const std::string& slug = context_.profile->slug;
    if (event.agent && event.agent != slug && !context_.profile->terminal.is_ignored_by_warp &&
        !has_rule(delivery, "payload/unknown-agent")) {
      result.findings.push_back({"payload/wrong-value",
                                 fmt::format("\"agent\" is {}, but the host is {}", *event.agent, slug), "",
                                 Severity::warning, "set \"agent\" to the name of the host that runs the adapter"});
    }
    if (auto finding = scenario_.checks_plugin_version ? outdated(event) : std::nullopt)
      result.findings.push_back(std::move(*finding));
    return result;
  }

  [[nodiscard]] std::string advice(const Signals& instead) const override {
    if (instead.features.contains(terminals::Feature::cli_agent)) return "send the event that is shown as expected";
    return "when Warp asks for events, send JSON under the title warp://cli-agent; to check plain notifications, give "
           "--protocol notify";
  }

  [[nodiscard]] std::vector<std::string> right_statuses(const Step& step) const override { return step.shows; }

  [[nodiscard]] Findings judge_step(const Messages& messages) const override {
    if (scenario_.gate != Gate::shut && scenario_.gate != Gate::broken_build) return {};
    const auto described = [&](std::string_view variable) {
      if (!context_.environment.contains(variable)) return fmt::format("{} is unset", variable);
      return fmt::format("{}={}", variable, shell_quote(context_.variable(variable)));
    };
    if (has_kind<Event>(messages) && scenario_.gate == Gate::broken_build) {
      return {{"gate/broken-build", "the adapter sends events without ruling out Warp's broken builds",
               described("WARP_CLIENT_VERSION")}};
    }
    if (has_kind<Event>(messages)) {
      return {{"gate/ignored", "the adapter sends events to a terminal that has not asked for them",
               described("WARP_CLI_AGENT_PROTOCOL_VERSION")}};
    }
    if (!has_kind<Notification>(messages) || context_.variable("TERM_PROGRAM") == "WarpTerminal") return {};
    return {{"gate/ignored", "the adapter falls back to plain notifications in a terminal that is not Warp",
             described("TERM_PROGRAM"), Severity::warning, "fall back only when TERM_PROGRAM is WarpTerminal"}};
  }

  [[nodiscard]] std::string status(const Terminal& terminal) const override {
    const auto& state = terminal.agent();
    return state ? std::string(name(state->status)) : "";
  }

 private:
  /// With whichever of the options fits best. It has no `expected` if none has the event's name.
  [[nodiscard]] Comparison best_comparison(const Event& event, const std::string& bytes) const {
    const auto badness = [](const Comparison& each) {
      return std::pair(has_error(each.findings), each.findings.size());
    };
    Comparison best;
    for (const ExpectedEvent& option : expectation_.options) {
      if (option.event.event != event.event || (best.expected && best.findings.empty())) continue;
      Comparison comparison = Comparer(*step_, option, event, bytes).run();
      if (!best.expected || badness(comparison) < badness(best)) best = std::move(comparison);
    }
    return best;
  }

  const Scenario& scenario_;
  const CaseContext& context_;
  const StepCalls* step_ = nullptr;
  Expectation expectation_;
  bool stop_is_late_ = false;  ///< The last step's may come during this one.
};

}  // namespace

std::unique_ptr<ProtocolJudge> cli_agent_judge(const Scenario& scenario, const CaseContext& context) {
  return std::make_unique<CliAgentJudge>(scenario, context);
}

}  // namespace ttywire
