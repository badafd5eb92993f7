#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "cli/command.hpp"
#include "cli/host_flags.hpp"
#include "cli/reporting.hpp"
#include "cli/run_flags.hpp"
#include "cli/setup_flags.hpp"
#include "suites/fuzz/fuzzer.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/orphan_guard.hpp"

namespace ttywire::cli {
namespace {

class FuzzCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("PATH", folder_, "A plugin or settings file, or its folder");
    host_.declare(arguments, "The agent to simulate (default: detected); see ttywire hosts");
    setup_.declare(arguments);
    arguments.count("--seed", "N", seed_, UINT32_MAX,
                    "The seed for the random sessions (default: a new one each time)");
    arguments.count("--runs", "N", runs_, UINT32_MAX, "How many sessions (default: 100, or all that --seconds allows)");
    arguments.number("--seconds", "SECONDS", seconds_, 1e7, "Start no session after this long");
    arguments.text("--save", "DIR", save_folder_, "Where to save failing sessions (default: fuzz-failures)");
    running_.declare(arguments);
    reporting_.declare_output(arguments);
    arguments.command(command_, "Run this command as every hook of --host");
  }

  int run() override {
    check_flags();
    const RunOptions run_options = running_.options();
    Targets targets = host_.load(folder_, command_);
    if (targets.list.size() != 1)
      throw InputError(
          fmt::format("fuzz takes one plugin or one host's settings, and {} holds {}", folder_, targets.list.size()));
    const Profile& profile = targets.list[0].profile;
    Report& report = targets.report;
    report.hooks.clear();  // Only the sessions that failed are kept, so which hooks ran is not known.
    if (seed_ == 0) seed_ = 1 + (std::random_device()() % 999'999);

    FuzzOutcome outcome{.tally = {.seed = seed_}};
    {
      const os::OrphanGuard orphans;
      os::catch_interrupts();
      setup_.check(targets);
      HookTimeouts timeouts(run_options.timeout);
      const Setup setup = setup_.setup_for(targets.list[0], timeouts, run_options, report);
      if (setup.adapter->is_loadable) outcome = fuzz(setup, run_options, fuzz_options());
    }
    report.fuzzed = outcome.tally;
    for (const Failure& failure : outcome.failures) report.cases.push_back(case_of(failure));
    if (report.cases.empty()) report.cases.push_back(clean_case(outcome, profile));
    for (const std::string& hindrance : outcome.hindrances)
      report.remarks.push_back(fmt::format("Some steps were not judged, because {}.", hindrance));

    try {
      for (const Failure& failure : outcome.failures) save(failure, profile);
    } catch (const std::system_error&) {
      static_cast<void>(reporting_.finish(std::move(report)));  // It has the evidence, and the seed.
      throw;
    }
    return reporting_.finish(std::move(report));
  }

 private:
  void check_flags() {
    require_one_subject(folder_, command_);
    if (!command_.empty() && !host_.names_host())
      throw InputError("a command needs --host, to say which agent's hooks it handles");
    if (host_.compares_versions()) throw InputError("fuzz runs one version of a host at a time; name it in --host");
    std::error_code ignored;
    if (const auto status = std::filesystem::status(save_folder_, ignored); exists(status) && !is_directory(status))
      throw InputError(fmt::format("--save takes a folder, and {} is not one", save_folder_));
    reporting_.check_flags();
  }

  FuzzOptions fuzz_options() {
    FuzzOptions options{.seed = seed_,
                        .sift = [this](Findings& findings) { reporting_.sift(findings); },
                        .on_progress = [this](const std::string& line) { reporting_.progress().show(line); }};
    if (runs_ != 0 || seconds_ == 0) options.runs = runs_ != 0 ? runs_ : usual_runs;
    if (seconds_ > 0) options.time = std::chrono::duration<double>(seconds_);
    return options;
  }

  /// With the seed in it, so that a later run replaces no other's scenario.
  [[nodiscard]] std::string name_of(const Failure& failure) const {
    return fmt::format("{}-{}", replace_all(failure.result.findings[0].rule->id, "/", "-"), seed_);
  }

  [[nodiscard]] std::string path_of(const Failure& failure) const {
    return os::Path(save_folder_) / (name_of(failure) + ".json");
  }

  [[nodiscard]] CaseResult case_of(const Failure& failure) const {
    CaseResult result = failure.result;
    Finding& finding = result.findings[0];
    result.id = "fuzz/" + name_of(failure);
    result.about = fmt::format("Shrunk from a session of seed {} that broke {}.", seed_, finding.rule->id);
    result.rerun = command_line("check", {"--scenarios", path_of(failure)}, result.id);
    finding.file = path_of(failure);
    finding.line = 0;
    if (!failure.is_repeatable) {
      finding.detail += finding.detail.empty() ? "" : "\n";
      finding.detail += "the fault did not show when the session ran again, so it may depend on timing";
    }
    return result;
  }

  /// Formats such as JUnit need a case to show that anything ran.
  [[nodiscard]] CaseResult clean_case(const FuzzOutcome& outcome, const Profile& profile) const {
    const FuzzTally& tally = outcome.tally;
    std::string skip_reason = outcome.has_called_hook ? profile.terminal.unreachable : "no session calls a hook";
    if (tally.sessions == 0) skip_reason = "the hooks do not load";
    return {.id = "fuzz/sessions",
            .about = fmt::format("{} from seed {}.", counted(tally.sessions, "session"), seed_),
            .skip_reason = std::move(skip_reason),
            .rerun = command_line(
                "fuzz", {"--seed", std::to_string(seed_), "--runs", std::to_string(std::max(tally.sessions, 1U))})};
  }

  void save(const Failure& failure, const Profile& profile) const {
    const CaseResult result = case_of(failure);
    os::replace_file(path_of(failure),
                     failure.draft.file(json::Value::object(
                         {{"id", result.id}, {"about", result.about}, {"hosts", profile.host_name()}})));
  }

  [[nodiscard]] std::string command_line(const std::string& subcommand, const std::vector<std::string>& own_flags,
                                         const std::string& id = {}) const {
    return rerun_command(
        subcommand, folder_,
        {host_.rerun_flags(), setup_.rerun_flags(), own_flags, running_.rerun_flags(), reporting_.rerun_flags(id)},
        command_);
  }

  static constexpr unsigned usual_runs = 100;

  HostFlags host_;
  SetupFlags setup_;
  RunFlags running_;
  Reporting reporting_;
  std::string folder_;
  std::vector<std::string> command_;
  std::string save_folder_ = "fuzz-failures";
  unsigned seed_ = 0;
  unsigned runs_ = 0;
  double seconds_ = 0;
};

}  // namespace

std::unique_ptr<Command> fuzz_command() { return std::make_unique<FuzzCommand>(); }

}  // namespace ttywire::cli
