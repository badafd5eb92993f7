#include "report/text_report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "base/utf8.hpp"
#include "report/overview.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

constexpr std::size_t quoted_size = 260;
constexpr std::size_t items_listed = 4;
constexpr std::size_t causes_summarised = 10;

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

  /// A runtime may print its error between a line of source and a stack trace, so long text is cut by lines.
  void quote_error(std::string_view label, std::string_view bytes) {
    if (bytes.size() <= quoted_size) {
      quote(label, bytes);
      return;
    }
    std::vector<std::string_view> lines = split(bytes, '\n');
    std::erase_if(lines, [](std::string_view line) { return utf8::trim(line).empty() || line.starts_with("    at "); });
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (index < items_listed || index + items_listed >= lines.size()) {
        add(std::exchange(label, ""), abridge(lines[index], quoted_size));
      } else if (index == items_listed) {
        add("", fmt::format("[… {} …]", counted(lines.size() - (2 * items_listed), "line")));
      }
    }
  }

  void quote_whole(std::string_view label, std::string_view bytes) {
    if (!bytes.empty()) add(label, bytes);
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  Palette palette_;
  std::string text_;
};

void add_hook(Rows& rows, const HookRecord& hook, std::string_view command) {
  rows.add("hook", command.empty() ? hook.event : fmt::format("{}: {}", hook.event, command));
  if (!hook.file.empty()) rows.add("from", file_and_line(hook));
}

void add_step(Rows& rows, const StepRecord& step, const Finding& finding) {
  const std::vector<const HookRecord*> hooks = hooks_behind(finding, step);
  for (std::size_t index = 0; index < std::min(hooks.size(), items_listed); ++index) {
    const HookRecord& hook = *hooks[index];
    add_hook(rows, hook, abridge(hook.command, 200));
    if (index == 0 || hook.input != hooks[index - 1]->input) rows.quote("input", hook.input);
    if (!contains(hook.out, "\"terminalSequence\"") || step.sequences.empty()) rows.quote("stdout", hook.out);
    rows.quote_error("stderr", hook.err);
  }
  if (hooks.size() > items_listed) rows.add("", "and " + counted(hooks.size() - items_listed, "more hook"));
  rows.quote("expected", step.expected);
  if (step.sequences.empty()) rows.add("arrived", "nothing");
  for (std::size_t index = 0; index < std::min(step.sequences.size(), items_listed); ++index) {
    const Sequence& sequence = step.sequences[index];
    const bool is_lost = sequence.route == Route::standard_output || sequence.route == Route::standard_error;
    rows.add(is_lost ? "lost" : "arrived",
             fmt::format("{} (by {})", abridge(sequence.bytes, quoted_size), name(sequence.route)));
  }
  if (step.sequences.size() > items_listed)
    rows.add("", fmt::format("and {} more", step.sequences.size() - items_listed));
}

std::string whole_case_text(const CaseResult& result, Palette palette) {
  Rows rows(palette);
  for (std::size_t number = 0; const StepRecord& step : result.steps) {
    rows.add(fmt::format("step {}", ++number), step.label);
    for (const HookRecord& hook : step.hooks) {
      add_hook(rows, hook, hook.command);
      rows.quote_whole("input", hook.input);
      rows.quote_whole("stdout", hook.out);
      rows.quote_whole("stderr", hook.err);
      if (hook.exit_code != 0) rows.add("exit", std::to_string(hook.exit_code));
    }
    rows.quote_whole("expected", step.expected);
    for (const Sequence& sequence : step.sequences)
      rows.add("arrived", fmt::format("{} (by {})", sequence.bytes, name(sequence.route)));
    rows.quote_whole("status", step.status);
  }
  return fmt::format("{} {} under {}\n{}\n", name(result.verdict()), palette.bold(printable(result.id)),
                     printable(result.host), rows.text());
}

/// A line for each cause that is not known. The worst has its fix, so that the first screen holds it.
std::string summary_text(const std::vector<Cause>& causes, Palette palette) {
  const auto count = static_cast<std::size_t>(
      std::ranges::count_if(causes, [](const Cause& cause) { return !cause.finding->is_known(); }));
  if (count < 2) return "";
  std::string out = palette.bold(fmt::format("{} causes, worst first:", count)) + "\n";
  for (std::size_t index = 0; index < std::min(count, causes_summarised); ++index) {
    const Cause& cause = causes[index];
    out += fmt::format("{:>3}. {} {}\n", index + 1, headline(*cause.finding, palette),
                       palette.dim(fmt::format("({})", printable(extent_of(cause)))));
    if (index == 0) out += fmt::format("     {} {}\n", palette.dim("fix:"), printable(cause.finding->fix));
  }
  if (count > causes_summarised) out += fmt::format("     and {} more, below\n", count - causes_summarised);
  return out + "\n";
}

/// A line for each file with hooks that ran, and one for each hook that did not.
std::string hooks_text(const Report& report, Palette palette) {
  std::map<std::string_view, std::vector<std::string_view>> events_by_file;
  std::string not_run;
  for (const ConfiguredHook* hook : hooks_to_name(report)) {
    if (hook->ran) events_by_file[hook->file].emplace_back(hook->event);
    if (!hook->ran) not_run += fmt::format("{} {}\n", palette.bold("not run"), printable(hook_line(*hook)));
  }
  std::string out;
  for (const auto& [file, events] : events_by_file) {
    out += palette.dim(printable(fmt::format("ran from {}: {}", file, join(events, ", ")))) + "\n";
  }
  const auto is_uncalled = [](const ConfiguredHook& hook) { return !hook.ran && hook.why_not_run.empty(); };
  if (std::ranges::any_of(report.hooks, is_uncalled))
    not_run += palette.dim("No case in this run calls those hooks, so what they send is not checked.") + "\n";
  return out + not_run;
}

std::string cause_text(const Cause& cause, bool names_hosts, Palette palette) {
  const Finding& finding = *cause.finding;
  const std::vector<std::string_view> ids = cause.ids();
  std::string out = headline(finding, palette) + "\n";
  Rows rows(palette);
  if (finding.is_known()) {
    rows.add("reason", finding.known_reason);
    if (!ids.empty()) rows.add("in", some_of(ids));
  } else {
    out += evidence(finding, cause.cases.empty() ? nullptr : cause.cases.front(), palette);
    if (ids.size() > 1) rows.add("also in", some_of({ids.begin() + 1, ids.end()}));
    if (ids.empty() && cause.count > 1) rows.add("also in", counted(cause.count - 1, "more place"));
  }
  if (ids.empty() && !cause.subject.empty()) rows.add("subject", cause.subject);
  if (names_hosts && !ids.empty()) rows.add("under", join(cause.hosts(), ", "));
  return out + rows.text();
}

std::string table_text(const Table& table, Palette palette) {
  if (table.empty()) return "";
  std::vector<std::size_t> widths(table.front().size());
  for (const auto& row : table) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], utf8::length(printable(row[column])));
    }
  }
  std::string out;
  for (const auto& row : table) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      const std::string cell = printable(row[column]);
      const std::string padding(widths[column] - utf8::length(cell), ' ');
      const std::string painted = cell == name(Verdict::fail) ? palette.by_severity(Severity::error, cell) : cell;
      line += column == 0 ? painted + padding : fmt::format("  {}{}", padding, painted);
    }
    out += (out.empty() ? palette.bold(line) : line) + "\n";
  }
  return out + "\n";
}

std::string skips_text(const Report& report, Palette palette) {
  std::vector<std::pair<std::string_view, std::vector<std::string_view>>> by_reason;
  for (const CaseResult& result : report.cases) {
    if (result.verdict() != Verdict::skip) continue;
    auto entry = std::ranges::find_if(by_reason, [&](const auto& known) { return known.first == result.skip_reason; });
    if (entry == by_reason.end()) entry = by_reason.insert(entry, {result.skip_reason, {}});
    if (std::ranges::find(entry->second, result.id) == entry->second.end()) entry->second.push_back(result.id);
  }
  std::string out;
  for (const auto& [reason, ids] : by_reason) {
    out += palette.dim(printable(fmt::format("skipped {}: {}", some_of(ids), reason))) + "\n";
  }
  return out;
}

std::string verdict_text(Verdict verdict, Palette palette) {
  if (verdict == Verdict::pass) return palette.good(run_label(verdict));
  return palette.by_severity(verdict == Verdict::fail ? Severity::error : Severity::warning, run_label(verdict));
}

std::string totals_text(const Report& report, Palette palette) {
  const Summary total = report.summary();
  const std::string found = tally(report.causes());
  const std::optional<FuzzTally>& fuzzed = report.fuzzed;
  const std::string counts =
      fuzzed ? fmt::format("{} from seed {}, {} failed", counted(fuzzed->sessions, "session"), fuzzed->seed,
                           fuzzed->failed)
             : fmt::format("{} passed, {} failed, {} skipped", total.passed, total.failed, total.skipped);
  return fmt::format("{} {} under {}: {}{}{}\n", verdict_text(run_verdict(total), palette), printable(report.subject),
                     printable(judged_under(report)), counts, found.empty() ? "" : "; ", found);
}

}  // namespace

std::string headline(const Finding& finding, Palette palette) {
  const std::string_view standing = finding.standing();
  return fmt::format("{} {}: {}",
                     finding.is_known() ? palette.dim(standing) : palette.by_severity(finding.severity, standing),
                     palette.bold(finding.rule->id), printable(finding.message));
}

std::string evidence(const Finding& finding, const CaseResult* result, Palette palette) {
  Rows rows(palette);
  rows.add("fix", finding.fix);
  if (result != nullptr && finding.step) {
    const StepRecord& step = result->steps.at(*finding.step);
    rows.add("case", fmt::format("{}, step {} ({})", result->id, *finding.step + 1, step.label));
    if (!finding.difference) add_step(rows, step, finding);
  } else if (result != nullptr) {
    rows.add("case", result->id);
  }
  const bool is_shown = result != nullptr && finding.step && !finding.difference &&
                        std::ranges::count(result->steps.at(*finding.step).hooks, finding.file, &HookRecord::file) > 0;
  if (!finding.file.empty() && !is_shown) rows.add("file", file_and_line(finding));
  if (!finding.detail.empty()) {
    for (bool first = true; const std::string_view line : split(finding.detail, '\n')) {
      rows.add(std::exchange(first, false) ? "detail" : "", line);
    }
  }
  if (finding.is_known()) rows.add("reason", finding.known_reason);
  if (result != nullptr) rows.add("rerun", result->rerun);
  return rows.text();
}

std::string text_report(const Report& report, Palette palette, bool is_verbose) {
  const std::vector<Cause> causes = report.causes();
  std::string out = summary_text(causes, palette);
  const bool names_hosts = report.hosts().size() > 1;
  for (const Cause& cause : causes) out += cause_text(cause, names_hosts, palette) + "\n";
  if (is_verbose) {
    for (const CaseResult& result : report.cases) out += whole_case_text(result, palette);
  }
  out += table_text(profile_table(report), palette) + table_text(latency_table(report), palette);
  out += hooks_text(report, palette) + skips_text(report, palette);
  for (const std::string& remark : remarks_of(report)) out += printable(remark) + "\n";
  return out + totals_text(report, palette);
}

}  // namespace ttywire
