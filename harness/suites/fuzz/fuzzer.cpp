#include "suites/fuzz/fuzzer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <tuple>

#include "suites/common/parallel.hpp"
#include "suites/fuzz/generator.hpp"
#include "suites/fuzz/shrinker.hpp"
#include "system/files/text.hpp"
#include "system/os/signals.hpp"

namespace ttywire {
namespace {

/// A session that broke a rule, cut off after the step that did.
struct Candidate {
  Failure failure;
  /// The lowest rank is shrunk. A failure under a correct host matters more than one that needs bad input.
  std::tuple<bool, std::size_t, std::uint32_t> rank;
};

bool needs_bad_input(const Draft& draft) {
  const json::Value steps = json::Value::array(draft.steps);
  return draft.lenient_steps() > 0 || json::write(steps) != json::write(steps, {.keep_surrogates = true});
}

class Fuzzer {
 public:
  Fuzzer(const Setup& setup, const RunOptions& run_options, const FuzzOptions& options)
      : setup_(setup), run_options_(run_options), options_(options), tally_{.seed = options.seed} {}

  FuzzOutcome run() {
    in_parallel(run_options_.jobs, run_options_.jobs, [this](std::size_t) {
      while (const std::optional<std::uint32_t> number = next_number()) explore(*number);
    });
    std::vector<Failure> failures;
    failures.reserve(candidates_.size());
    for (auto& [rule, candidate] : candidates_) failures.push_back(std::move(candidate.failure));
    in_parallel(failures.size(), run_options_.jobs, [&](std::size_t index) { minimise(failures[index]); });
    return {tally_, std::move(failures), has_called_hook_, std::move(hindrances_)};
  }

 private:
  /// A session in which no hook was judged has no failure, and must not pass for a clean one.
  void note_coverage(const CaseResult& result) {
    const std::scoped_lock lock(mutex_);
    has_called_hook_ |= std::ranges::any_of(result.steps, [](const StepRecord& step) { return !step.hooks.empty(); });
    for (const Finding& finding : result.findings) {
      if (finding.rule == "isolation/blocked") hindrances_.insert(finding.message);
    }
  }

  /// Leaves only the findings that fail, and of those only the causes.
  CaseResult run_session(const Draft& draft) {
    const Scenario scenario = draft.scenario();
    Report report{.findings = setup_.adapter->findings, .cases = {run_case(setup_, scenario)}};
    note_coverage(report.cases[0]);
    report.each_list(options_.sift);
    Findings causes;
    for (const Cause& cause : report.causes()) {
      if (cause.finding->fails() && cause.places.empty()) causes.push_back(*cause.finding);
    }
    report.cases[0].findings = std::move(causes);
    return std::move(report.cases[0]);
  }

  [[nodiscard]] bool has_time(int share) const {
    return !options_.time || os::Clock::now() - start_ < *options_.time / share;
  }

  std::optional<std::uint32_t> next_number() {
    const std::scoped_lock lock(mutex_);
    const bool goes_on = tally_.sessions < options_.runs && has_time(candidates_.empty() ? 1 : 2);
    return goes_on || tally_.sessions == 0 ? std::optional(++tally_.sessions) : std::nullopt;
  }

  void explore(std::uint32_t number) {
    const Draft draft = generate_session(*setup_.profile, options_.seed, number);
    const CaseResult result = run_session(draft);
    const std::scoped_lock lock(mutex_);
    for (const Finding& finding : result.findings) {
      Draft head = draft;
      head.steps.resize(*finding.step + 1);
      const std::tuple rank(needs_bad_input(head), head.steps.size(), number);
      const auto known = candidates_.find(finding.rule->id);
      if (known != candidates_.end() && known->second.rank <= rank) continue;
      // What only shows when a session ends is attributed to its last step, so nothing is lost by the cut.
      Candidate candidate{{std::move(head), result}, rank};
      candidate.failure.result.findings = {finding};
      candidates_.insert_or_assign(finding.rule->id, std::move(candidate));
    }
    if (!result.findings.empty()) ++tally_.failed;
    options_.on_progress(
        fmt::format("seed {}: {}, {} failed", tally_.seed, counted(tally_.sessions, "session"), tally_.failed));
  }

  void minimise(Failure& failure) {
    const RuleId rule = failure.result.findings[0].rule;
    const auto still_fails = [&](const Draft& draft) {
      announce(fmt::format("seed {}: shrinking {}", tally_.seed, rule->id));
      CaseResult result = run_session(draft);
      const auto finding = std::ranges::find(result.findings, rule, &Finding::rule);
      if (finding == result.findings.end()) return false;
      result.findings = Findings{*finding};
      failure.result = std::move(result);
      return true;
    };
    failure.draft = shrink(failure.draft, [&](const Draft& draft) { return has_time(1) && still_fails(draft); });
    failure.is_repeatable = !has_time(1) || still_fails(failure.draft);
  }

  void announce(const std::string& progress) {
    const std::scoped_lock lock(mutex_);
    options_.on_progress(progress);
  }

  const Setup& setup_;
  const RunOptions& run_options_;
  const FuzzOptions& options_;
  const os::Clock::time_point start_ = os::Clock::now();

  std::mutex mutex_;
  FuzzTally tally_;
  bool has_called_hook_ = false;
  std::set<std::string> hindrances_;
  std::map<std::string_view, Candidate> candidates_;  ///< By rule.
};

}  // namespace

FuzzOutcome fuzz(const Setup& setup, const RunOptions& run_options, const FuzzOptions& options) {
  return Fuzzer(setup, run_options, options).run();
}

}  // namespace ttywire
