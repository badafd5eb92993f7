#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "suites/adapter/runner.hpp"
#include "suites/fuzz/draft.hpp"

namespace ttywire {

struct FuzzOptions {
  std::uint32_t seed = 1;
  std::uint32_t runs = UINT32_MAX;
  /// For the whole run. Once something has failed, its second half is kept for shrinking.
  std::optional<std::chrono::duration<double>> time;
  std::function<void(Findings&)> sift;                  ///< Drops or promotes findings. Called from any thread.
  std::function<void(const std::string&)> on_progress;  ///< Called from any thread, one call at a time.
};

/// The smallest session that was found to break one rule.
struct Failure {
  Draft draft;
  CaseResult result;  ///< Of that session, with only the one finding.
  bool is_repeatable = true;
};

struct FuzzOutcome {
  FuzzTally tally;
  std::vector<Failure> failures;  ///< Sorted by rule.
  bool has_called_hook = false;
  std::set<std::string> hindrances;  ///< How isolation kept hooks from being judged.
};

/// Plays generated sessions, and shrinks one for each rule that is broken. Unless time runs out, the outcome is the
/// same for any number of jobs.
[[nodiscard]] FuzzOutcome fuzz(const Setup& setup, const RunOptions& run_options, const FuzzOptions& options);

}  // namespace ttywire
