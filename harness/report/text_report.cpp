#include "report/text_report.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "support/text.hpp"
#include "support/utf8.hpp"

namespace ttywire {
namespace {

constexpr std::size_t quoted_size = 260;
constexpr std::size_t items_listed = 4;

class Rows {
 public:
  explicit Rows(Palette palette) : palette_(palette) {}

  void add(std::string_view label, std::string_view text) {
    text_ += fmt::format("  {} {}\n", palette_.dim(fmt::format("{:<8}", label)), printable(text));
  }
  /// For bytes of any size that came from a hook.
  void quote(std::string_view label, std::string_view bytes) {
    if (!utf8::trim(bytes).empty()) add(label, abridge(utf8::trim(bytes), quoted_size));
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Palette palette_;
  std::string text_;
};

void add_step(Rows& rows, const StepRecord& step) {
  for (std::size_t index = 0; index < std::min(step.hooks.size(), items_listed); ++index) {
    const HookRecord& hook = step.hooks[index];
    if (index > 0 && hook.input == step.hooks[index - 1].input && hook.command == step.hooks[index - 1].command)
      continue;
    rows.add("hook", hook.command.empty() ? hook.event : fmt::format("{}: {}", hook.event, abridge(hook.command, 200)));
    rows.quote("input", hook.input);
    if (!contains(hook.out, "\"terminalSequence\"") || step.sequences.empty()) rows.quote("stdout", hook.out);
    rows.quote("stderr", hook.err);
  }
  rows.quote("expected", step.expected);
  if (step.sequences.empty()) rows.add("arrived", "nothing");
  for (std::size_t index = 0; index < std::min(step.sequences.size(), items_listed); ++index) {
    const Sequence& sequence = step.sequences[index];
    rows.add("arrived", fmt::format("{} (by {})", abridge(sequence.bytes, quoted_size), name(sequence.route)));
  }
  if (step.sequences.size() > items_listed)
    rows.add("", fmt::format("and {} more", step.sequences.size() - items_listed));
}

std::string some_of(const std::vector<std::string_view>& ids) {
  if (ids.size() <= items_listed + 1) return join(ids, ", ");
  return fmt::format("{} and {} more", join(std::span(ids).first(items_listed), ", "), ids.size() - items_listed);
}

std::string cause_text(const Cause& cause, Palette palette) {
  std::string out = headline(*cause.finding, palette) + "\n";
  out += evidence(*cause.finding, cause.cases.empty() ? nullptr : cause.cases.front(), palette);
  Rows rows(palette);
  if (cause.cases.size() > 1) {
    std::vector<std::string_view> others;
    for (const CaseResult* result : std::span(cause.cases).subspan(1)) others.push_back(result->id);
    rows.add("also in", some_of(others));
  } else if (cause.cases.empty() && cause.count > 1) {
    rows.add("also in", counted(cause.count - 1, "more place"));
  }
  return out + rows.text();
}

std::string skips_text(const Report& report, Palette palette) {
  std::vector<std::pair<std::string_view, std::vector<std::string_view>>> by_reason;
  for (const CaseResult& result : report.cases) {
    if (result.verdict() != Verdict::skip) continue;
    auto entry = std::ranges::find_if(by_reason, [&](const auto& known) { return known.first == result.skip_reason; });
    if (entry == by_reason.end()) entry = by_reason.insert(entry, {result.skip_reason, {}});
    entry->second.push_back(result.id);
  }
  std::string out;
  for (const auto& [reason, ids] : by_reason) {
    out += palette.dim(printable(fmt::format("skipped {}: {}", some_of(ids), reason))) + "\n";
  }
  return out;
}

std::string totals_text(const Report& report, Palette palette) {
  const Summary total = report.summary();
  std::vector<std::string> found;
  const std::vector<Cause> causes = report.causes();
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const auto count = std::ranges::count(causes, severity, [](const Cause& cause) { return cause.finding->severity; });
    if (count > 0) found.push_back(counted(static_cast<std::size_t>(count), name(severity)));
  }
  return fmt::format("{} {} under {}: {} passed, {} failed, {} skipped{}{}\n",
                     total.errors > 0 ? palette.by_severity(Severity::error, "FAIL") : palette.good("OK"),
                     printable(report.subject), report.host_name, total.passed, total.failed, total.skipped,
                     found.empty() ? "" : "; ", join(found, ", "));
}

}  // namespace

std::string headline(const Finding& finding, Palette palette) {
  return fmt::format("{} {}: {}", palette.by_severity(finding.severity, name(finding.severity)),
                     palette.bold(finding.rule->id), printable(finding.message));
}

std::string evidence(const Finding& finding, const CaseResult* result, Palette palette) {
  Rows rows(palette);
  if (result != nullptr && finding.step) {
    const StepRecord& step = result->steps.at(*finding.step);
    rows.add("case", fmt::format("{}, step {} ({})", result->id, *finding.step + 1, step.label));
    add_step(rows, step);
  } else if (result != nullptr) {
    rows.add("case", result->id);
  } else if (!finding.file.empty()) {
    rows.add("file", finding.line == 0 ? finding.file : fmt::format("{}:{}", finding.file, finding.line));
  }
  if (!finding.detail.empty()) {
    for (bool first = true; const std::string_view line : split(finding.detail, '\n')) {
      rows.add(std::exchange(first, false) ? "detail" : "", line);
    }
  }
  rows.add("fix", finding.fix);
  if (result != nullptr) rows.add("rerun", result->rerun);
  return rows.text();
}

std::string text_report(const Report& report, Palette palette) {
  std::string out;
  for (const Cause& cause : report.causes()) out += cause_text(cause, palette) + "\n";
  return out + skips_text(report, palette) + totals_text(report, palette);
}

}  // namespace ttywire
