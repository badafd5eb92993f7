#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"
#include "report/baseline.hpp"
#include "report/result.hpp"

namespace ttywire::cli {

/// The flags that choose cases and shape a report, for any command that runs cases:
///
///     cases = reporting.select(std::move(cases));
///     if (reporting.only_lists()) return reporting.list();
///     Report report = run(cases, reporting.progress(cases.size()));
///     return reporting.finish(std::move(report));
class Reporting {
 public:
  Reporting() = default;
  Reporting(const Reporting&) = delete;
  Reporting& operator=(const Reporting&) = delete;
  ~Reporting() { wipe_progress(); }

  void declare(Arguments& arguments);
  /// In place of `declare`, for a command whose cases send no bytes to keep.
  void declare_without_goldens(Arguments& arguments, std::string_view sample_group);
  /// In place of `declare`, for a command with no fixed cases. It must call `check_flags`, as `select` would.
  void declare_output(Arguments& arguments);
  void check_flags();

  /// Keeps those of `cases`, each with an `id` and an `about`, that --case and --shard choose. Call it once, with every
  /// case there is, before any runs: it throws InputError for a bad flag, a bad baseline or an empty choice.
  template <class Case>
  [[nodiscard]] std::vector<Case> select(std::vector<Case> cases) {
    std::vector<Listed> all;
    all.reserve(cases.size());
    for (const Case& each : cases) all.push_back({std::string(each.id), std::string(each.about)});
    const std::set<std::string> ids = choose(std::move(all));
    std::erase_if(cases, [&](const Case& each) { return !ids.contains(std::string(each.id)); });
    return cases;
  }

  /// Acts as `--case GROUP`, unless a --case already chooses within that group.
  void select_group(std::string group) {
    const auto is_within = [&](const std::string& glob) { return glob.starts_with(group + "/"); };
    if (std::ranges::none_of(globs_, is_within)) globs_.push_back(std::move(group));
  }

  [[nodiscard]] bool only_lists() const noexcept { return only_lists_; }
  /// Prints the chosen cases. Returns the exit status.
  [[nodiscard]] int list() const;

  /// Shows a counter on stderr, if that is a terminal. Call the result after each case, from one thread at a time.
  [[nodiscard]] std::function<void()> progress(std::size_t total);
  /// Shows a line in the counter's place.
  void show_progress(std::string_view line);

  /// Applies --ignore and --strict.
  void sift(Findings& findings) const;

  /// The words that a command must repeat to judge this one case, or with no id any, in the same way.
  [[nodiscard]] std::vector<std::string> rerun_flags(const std::string& id) const;

  [[nodiscard]] bool uses_goldens() const noexcept { return !golden_folder_.empty(); }

  /// Applies --strict, --ignore, the baseline and the goldens, and writes the report. A case that names no profile
  /// gets the report's. Returns the exit status.
  [[nodiscard]] int finish(Report report);

 private:
  struct Listed {
    std::string id;
    std::string about;
  };

  void declare_common(Arguments& arguments, std::string_view sample_group);
  std::set<std::string> choose(std::vector<Listed> all);
  void apply_policies(Report& report);
  [[nodiscard]] std::string formatted(const Report& report) const;
  void write_output(const std::string& text) const;
  void wipe_progress() noexcept;

  std::string format_ = "text";
  std::string output_;
  std::vector<std::string> globs_;
  std::string shard_;
  std::vector<std::string> ignored_;
  std::string baseline_file_;
  std::string golden_folder_;
  bool only_lists_ = false;
  bool is_strict_ = false;
  bool updates_ = false;
  bool offers_goldens_ = false;

  std::vector<Listed> chosen_;
  Omissions omitted_;
  std::optional<Baseline> baseline_;
  bool shows_progress_ = false;
};

}  // namespace ttywire::cli
