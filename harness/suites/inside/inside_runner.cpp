#include "suites/inside/inside_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "suites/inside/query_verdict.hpp"
#include "system/files/text.hpp"

namespace ttywire::inside {
namespace {

using Kind = Answer::Kind;
using std::chrono::milliseconds;

constexpr std::string_view ask_cursor = "\x1b[6n";
constexpr std::string_view ask_attributes = "\x1b[c";
constexpr std::string_view blank_row = "\r\x1b[K";
/// Gets a terminal out of a string, whichever one of CAN, BEL and ST it obeys. Inside an OSC, the BEL does not ring.
constexpr std::string_view end_any_string = "\x18\x1b]4242;\a\x1b\\";

/// A case's bytes stand between these, so that lost text moves the cursor too little, as leaked text moves it too far.
constexpr std::string_view text_before = "ab";
constexpr std::string_view text_after = "yz";
constexpr unsigned text_width = 4;

constexpr unsigned min_columns = 10;
constexpr unsigned gnu_screen_model = 'S';
constexpr unsigned autowrap_mode = 7;
constexpr std::size_t bytes_per_timeout = std::size_t{64} << 10U;
constexpr int max_tries = 5;
/// How long an unanswered query is given to be answered out of order.
constexpr milliseconds late_answer_time{200};

double in_seconds(milliseconds time) { return std::chrono::duration<double>(time).count(); }

bool fits(std::optional<unsigned> moved, const std::vector<unsigned>& widths) {
  return std::ranges::any_of(widths, [&](unsigned width) { return moved == text_width + width; });
}

std::string sent_lines(std::string_view bytes, std::size_t cut) {
  if (cut == 0) return fmt::format("sent     {}{}{}", text_before, printable(abridge(bytes, 80)), text_after);
  return fmt::format("sent     {}{}\nand then {}{}", text_before, printable(bytes.substr(0, cut)),
                     printable(bytes.substr(cut)), text_after);
}

std::string movement_text(unsigned moved, bool is_at_margin, const std::vector<unsigned>& widths) {
  std::vector<std::string> allowed;
  allowed.reserve(widths.size());
  for (const unsigned width : widths) allowed.push_back(std::to_string(text_width + width));
  const std::string expected = join(allowed, " or ");
  // kitty reports a cursor that is past the right margin at the start of the next row.
  if (moved == 0)
    return fmt::format("the cursor is reported at the start of a row, and should have moved {} columns", expected);
  if (is_at_margin) return fmt::format("the cursor moved to the right margin, not {} columns", expected);
  return fmt::format("the cursor moved {}, not {}", counted(moved, "column"), expected);
}

std::string_view name_of(Feature feature) { return feature_names.at(static_cast<std::size_t>(feature)); }

Severity severity_of(const Case& each) { return each.is_must ? Severity::error : Severity::warning; }

}  // namespace

Runner::Runner(os::Fd terminal, const Options& options) : options_(options), connection_(std::move(terminal)) {
  if (const unsigned columns = options.columns.value_or(min_columns); columns < min_columns) {
    throw std::runtime_error(
        fmt::format("the window has {}, and --inside needs {}", counted(columns, "column"), min_columns));
  }
  require_answers();
  identify();
  calibrate();
}

void Runner::require_answers() {
  const bool has_attributes =
      connection_.run({.tail = fmt::format("{}{}", ask_cursor, ask_attributes)}, options_.first_timeout);
  const bool has_cursor = count_of(connection_.answers(), Kind::cursor) > 0;
  if (has_attributes && has_cursor) return;
  if (has_attributes) {
    throw std::runtime_error("the terminal does not report its cursor (CSI 6 n), so it cannot be tested from inside");
  }
  throw std::runtime_error(fmt::format(
      "the terminal did not answer {} within {} s, so it cannot be tested from inside; on a slow link, raise --timeout",
      has_cursor ? "DA1 (CSI c)" : "a request for its cursor (CSI 6 n) or DA1 (CSI c)",
      in_seconds(options_.first_timeout)));
}

void Runner::identify() {
  const auto cursor = std::ranges::find(connection_.answers(), Kind::cursor, &Answer::kind);
  const std::string_view new_row = cursor->number > 1 ? "\r\n" : "";
  // It ends with a cursor report, since some terminals answer DA2 as if it were DA1.
  const Exchange exchange{.tail = fmt::format("{}\x1b[>c\x1b[>0q\x1b[?7$p{}{}", new_row, blank_row, ask_cursor),
                          .last = Kind::cursor};
  if (!connection_.run(exchange, options_.timeout)) {
    throw std::runtime_error("the terminal stopped answering when it was asked for its name and its modes");
  }
  for (const Answer& answer : connection_.answers()) {
    if (answer.kind == Kind::version && !answer.text.empty()) name_ = abridge(answer.text, 80);
    if (answer.kind == Kind::model) is_gnu_screen_ = answer.number == gnu_screen_model;
    if (answer.kind == Kind::mode && answer.number == autowrap_mode) wraps_ = answer.text != "2";
  }
}

void Runner::calibrate() {
  const std::optional<unsigned> moved = measure("", {0});
  if (!moved) throw std::runtime_error("the terminal stopped answering after CAN, an unknown OSC and ST");
  if (*moved != text_width) {
    throw std::runtime_error(fmt::format("the terminal reports column {} after {} letters, so it cannot be measured",
                                         *moved + 1, text_width));
  }
  reads_utf8_ = measure("ñ", {1}) != text_width + 2;
  if (has_stopped_answering_) throw std::runtime_error("the terminal stopped answering after a UTF-8 character");
}

Report Runner::run(const std::vector<Case>& cases, const CaseWatcher& on_case_done) {
  Report report{.subject = name_, .host = "inside", .host_name = "the conformance suite, from inside"};
  for (const Case& each : cases) {
    CaseResult& result = report.cases.emplace_back();
    result = {.id = each.id, .about = each.about, .skip_reason = reason_to_skip(each)};
    if (result.skip_reason.empty()) judge(each, result);
    if (!on_case_done(result)) break;
  }
  std::vector<std::string_view> names(supported_.size());
  std::ranges::transform(supported_, names.begin(), name_of);
  if (!names.empty()) report.remarks.push_back(fmt::format("The terminal reports support for {}.", join(names, ", ")));
  return report;
}

std::string Runner::reason_to_skip(const Case& each) const {
  if (!each.skip_reason.empty()) return each.skip_reason;
  if (has_stopped_answering_) return "the terminal had stopped answering";
  if (each.notifies && !options_.may_notify) return "it can raise a desktop notification; --notify runs it";
  if (!reads_utf8_ && std::ranges::any_of(each.bytes, [](char byte) { return static_cast<unsigned char>(byte) > 127; }))
    return "the terminal is not in UTF-8 mode: a letter of two bytes took two columns";
  if (is_gnu_screen_ && contains(each.bytes, "\x1bP"))
    return "GNU screen passes a DCS on to the terminal outside it, where its effect cannot be seen";
  if (is_gnu_screen_ && (contains(each.bytes, "\x1b_") || contains(each.bytes, "\x1b^")))
    return "GNU screen shows an APC or a PM in its status line, which cannot be restored";
  return "";
}

void Runner::judge(const Case& each, CaseResult& result) {
  if (const std::optional<unsigned> moved = measure(each.bytes, each.widths); !fits(moved, each.widths)) {
    Finding& finding = result.findings.emplace_back(finding_for(each, moved, 0));
    if (each.cuts_everywhere && !has_stopped_answering_)
      finding.message = "the bytes are misread even when they are not cut";
    return;
  }
  if (each.asks) judge_answer(each, *each.asks, result);
  if (!each.cuts_everywhere) return;

  std::size_t failures = 0;
  for (std::size_t cut = 1; cut < each.bytes.size(); ++cut) {
    const std::optional<unsigned> moved = measure(each.bytes, each.widths, cut);
    if (has_stopped_answering_) {
      result.findings = {finding_for(each, moved, cut)};
      return;
    }
    if (!fits(moved, each.widths) && failures++ == 0) result.findings.push_back(finding_for(each, moved, cut));
  }
  if (failures > 0)
    result.findings[0].detail += fmt::format("\n{} of the {} ways to cut it fail", failures, each.bytes.size() - 1);
}

void Runner::judge_answer(const Case& each, Feature feature, CaseResult& result) {
  connection_.listen(answer_kind(feature), late_answer_time);
  const QueryVerdict verdict = judge_query(feature, connection_.answers());
  if (!verdict.is_supported) {
    result.skip_reason = fmt::format("the terminal does not report support for {}", name_of(feature));
    return;
  }
  supported_.insert(feature);
  if (!verdict.fault.empty()) {
    result.findings.push_back({.rule = "receiver/wrong-answer",
                               .message = each.about,
                               .detail = fmt::format("{}\n{}", verdict.fault, sent_lines(each.bytes, 0)),
                               .severity = severity_of(each)});
  }
}

Finding Runner::finding_for(const Case& each, std::optional<unsigned> moved, std::size_t cut) const {
  const std::string sent = sent_lines(each.bytes, cut);
  if (has_stopped_answering_) {
    return {.rule = "receiver/no-answer",
            .message = "the terminal stopped answering",
            .detail = fmt::format("no answer came within {} s, even after CAN, BEL and ST\n{}",
                                  in_seconds(timeout_for(each.bytes)), sent),
            .fix = "on a slow link, raise --timeout; otherwise see why the terminal hangs"};
  }
  const auto finding = [&](RuleId rule, const std::string& detail) {
    return Finding{.rule = rule, .message = each.about, .detail = detail + "\n" + sent, .severity = severity_of(each)};
  };
  if (!moved) return finding("receiver/no-answer", "the next request for the cursor was not answered");
  const bool is_at_margin = options_.columns && *moved + 1 >= *options_.columns;
  if (each.id.starts_with("width/") && *moved >= text_width) {
    return finding("receiver/wrong-width", fmt::format("it took {}{}, not {}", is_at_margin ? "at least " : "",
                                                       counted(*moved - text_width, "column"), each.widths.at(0)));
  }
  Finding wrong_text = finding("receiver/wrong-text", movement_text(*moved, is_at_margin, each.widths));
  if (!each.fix.empty()) wrong_text.fix = each.fix;
  return wrong_text;
}

/// Another program's output, a resize or a key can spoil one measurement, so a wrong one counts only if it is repeated.
std::optional<unsigned> Runner::measure(std::string_view bytes, const std::vector<unsigned>& widths, std::size_t cut) {
  std::vector<std::optional<unsigned>> wrong;
  for (int tries = 0; tries < max_tries; ++tries) {
    const Measurement now = measure_once(bytes, cut);
    if (has_stopped_answering_) return std::nullopt;
    if (now.is_disturbed) continue;
    if (fits(now.moved, widths) || std::ranges::count(wrong, now.moved) > 0) return now.moved;
    wrong.push_back(now.moved);
  }
  if (wrong.empty()) throw std::runtime_error("the terminal keeps sending cursor reports that were not asked for");
  return wrong.back();
}

Runner::Measurement Runner::measure_once(std::string_view bytes, std::size_t cut) {
  std::string set_up(blank_row);
  std::string undo(blank_row);
  if (contains(bytes, "\x1b_")) {  // tmux takes an APC for a title.
    set_up += "\x1b[22;0t";
    undo += "\x1b[23;0t";
  }
  if (contains(bytes, "\n")) {  // The spare row keeps the line feed from scrolling the saved position away.
    set_up +=
        "\n\x1b[A\x1b"
        "7";
    undo +=
        "\x1b"
        "8\x1b[K";
  }
  // Without autowrap, whatever leaks stays on this row, and cannot wrap around to the expected column.
  // This comes last, since some terminals save the mode with the cursor.
  set_up += "\x1b[?7l";
  if (wraps_) undo += "\x1b[?7h";

  Exchange exchange{.tail = fmt::format("{}{}{}{}{}", text_after, ask_cursor, end_any_string, undo, ask_attributes)};
  if (cut == 0) {
    exchange.body = fmt::format("{}{}{}", set_up, text_before, bytes);
  } else {
    exchange.lead = fmt::format("{}{}{}{}", set_up, ask_cursor, text_before, bytes.substr(0, cut));
    exchange.body = bytes.substr(cut);
  }
  has_stopped_answering_ = !connection_.run(exchange, timeout_for(bytes));

  const Answers& answers = connection_.answers();
  const std::size_t requests = cut == 0 ? 1 : 2;
  const std::size_t reports = count_of(answers, Kind::cursor);
  if (reports != requests) return {.is_disturbed = reports > requests};
  const auto last = std::ranges::find(answers.rbegin(), answers.rend(), Kind::cursor, &Answer::kind);
  return {.moved = std::max(last->number, 1U) - 1};
}

milliseconds Runner::timeout_for(std::string_view bytes) const {
  return options_.timeout * static_cast<int>(1 + (bytes.size() / bytes_per_timeout));
}

}  // namespace ttywire::inside
