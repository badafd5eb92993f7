#include "report/result.hpp"

#include <algorithm>
#include <map>
#include <tuple>

namespace ttywire {

Finding Finding::from(const Diagnostic& diagnostic) {
  return {*diagnostic.rule, diagnostic.message, diagnostic.detail, diagnostic.severity};
}

bool has_error(const Findings& findings) {
  return std::ranges::any_of(findings, [](const Finding& finding) { return finding.severity == Severity::error; });
}

void append(Findings& to, Findings more) {
  for (Finding& finding : more) to.push_back(std::move(finding));
}

std::string_view name(Route route) noexcept {
  switch (route) {
    case Route::tty: return "tty";
    case Route::ancestor_tty: return "ancestor-tty";
    case Route::terminal_sequence: return "terminalSequence";
    case Route::standard_output: return "stdout";
    case Route::standard_error: break;
  }
  return "stderr";
}

std::string_view name(Verdict verdict) noexcept {
  switch (verdict) {
    case Verdict::pass: return "pass";
    case Verdict::fail: return "fail";
    case Verdict::skip: break;
  }
  return "skip";
}

Verdict CaseResult::verdict() const {
  if (has_error(findings)) return Verdict::fail;
  return skip_reason.empty() ? Verdict::pass : Verdict::skip;
}

Summary Report::summary() const {
  Summary total;
  const auto count = [&](const Findings& list) {
    for (const Finding& finding : list) {
      total.errors += finding.severity == Severity::error ? 1 : 0;
      total.warnings += finding.severity == Severity::warning ? 1 : 0;
      total.notes += finding.severity == Severity::note ? 1 : 0;
    }
  };
  count(findings);
  for (const CaseResult& result : cases) {
    count(result.findings);
    switch (result.verdict()) {
      case Verdict::pass: ++total.passed; break;
      case Verdict::fail: ++total.failed; break;
      case Verdict::skip: ++total.skipped; break;
    }
  }
  return total;
}

std::vector<Cause> Report::causes() const {
  std::vector<Cause> found;
  std::map<std::tuple<std::string_view, Severity, std::string_view>, std::size_t> index;
  const auto collect = [&](const Findings& list, const CaseResult* owner) {
    const bool explained = has_error(findings) || std::ranges::any_of(list, [](const Finding& finding) {
                             return !finding.is_consequence && finding.severity == Severity::error;
                           });
    for (const Finding& finding : list) {
      if (finding.is_consequence && explained) continue;
      const auto [entry, is_new] =
          index.try_emplace({finding.rule->id, finding.severity, finding.message}, found.size());
      if (is_new) found.push_back({&finding});
      Cause& cause = found[entry->second];
      ++cause.count;
      if (owner != nullptr && (cause.cases.empty() || cause.cases.back() != owner)) cause.cases.push_back(owner);
    }
  };
  collect(findings, nullptr);
  for (const CaseResult& result : cases) collect(result.findings, &result);
  std::vector<Cause> ordered;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    for (const Cause& cause : found) {
      if (cause.finding->severity == severity) ordered.push_back(cause);
    }
  }
  return ordered;
}

}  // namespace ttywire
