#include <algorithm>

#include "cli/adapter_check.hpp"
#include "cli/command.hpp"
#include "cli/reporting.hpp"
#include "cli/run_flags.hpp"
#include "suites/program/program_check.hpp"
#include "suites/shell/shell_runner.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/orphan_guard.hpp"

namespace ttywire::cli {
namespace {

/// By default there is one real agent for each core, and each takes hundreds of megabytes.
constexpr unsigned max_agents = 4;

class CheckCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("PATH", folder_,
                         "A plugin, marketplace or settings file, or its folder; with --shell, a script");
    adapter_.declare(arguments);
    arguments.text("--shell", "NAME", shell_,
                   "Check the shell hooks in PATH, or ttywire's own, in bash, zsh, fish or pwsh");
    running_.declare(arguments);
    reporting_.declare(arguments);
    arguments.command(command_, "Check a program's status reports; with --host, run it as every hook");
  }

  int run() override {
    const os::OrphanGuard orphans;
    Report report = check_subject();
    if (reporting_.only_lists()) return reporting_.list();
    for (CaseResult& result : report.cases) result.rerun = rerun(result);
    return reporting_.finish(std::move(report));
  }

 private:
  Report check_subject() {
    if (!shell_.empty()) return check_shell();
    require_one_subject(folder_, command_);
    if (!command_.empty() && !adapter_.names_host()) return check_hostless();
    return adapter_.run(folder_, command_, run_options(), reporting_);
  }

  Report check_hostless() {
    if (adapter_.has_flags() || !adapter_.terminal().empty())
      throw InputError("with these flags a command needs --host, to say which agent's hooks it handles");
    Report report{.subject = shell_command(command_),
                  .host = "terminal",
                  .host_name = "a terminal",
                  .cases = reporting_.select(std::vector{blank_program_case()})};
    if (reporting_.only_lists()) return report;
    const RunOptions options = run_options();
    for (CaseResult& result : report.cases) result = check_program(command_, options.environment, options.timeout);
    return report;
  }

  Report check_shell() {
    if (adapter_.has_flags() || !command_.empty()) {
      throw InputError(
          "--shell takes a script, and does not go with --host, the other flags for adapters, or a command");
    }
    if (reporting_.uses_goldens())
      throw InputError("--shell does not go with --golden: a shell's hooks differ from run to run");
    const std::vector<ShellCase> cases = reporting_.select(shell_cases(shell_kind(shell_)));
    const terminals::Known& terminal =
        adapter_.terminal().empty() ? terminals::warp() : terminals::find(adapter_.terminal());
    Report report{folder_.empty() ? "ttywire's emitter" : folder_, shell_, shell_};
    if (reporting_.only_lists()) return report;
    os::catch_interrupts();
    RunOptions options = run_options();
    options.on_case_done = reporting_.watch(cases.size());
    report.cases = run_shell_cases(shell_, folder_, cases, terminal, options);
    return report;
  }

  [[nodiscard]] RunOptions run_options() const {
    RunOptions options = running_.options(adapter_.measures_latency());
    if (adapter_.is_live() && !running_.names_jobs()) options.jobs = std::clamp(options.jobs / 2, 1U, max_agents);
    return options;
  }

  [[nodiscard]] std::string rerun(const CaseResult& result) const {
    auto subject_flags = shell_.empty() ? adapter_.rerun_flags(result) : std::vector<std::string>{"--shell", shell_};
    if (!shell_.empty() && !adapter_.terminal().empty()) {
      subject_flags.insert(subject_flags.end(), {"--terminal", adapter_.terminal()});
    }
    return rerun_command("check", folder_, {subject_flags, running_.rerun_flags(), reporting_.rerun_flags(result.id)},
                         command_);
  }

  AdapterCheck adapter_;
  RunFlags running_;
  Reporting reporting_;
  std::string folder_;
  std::string shell_;
  std::vector<std::string> command_;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace ttywire::cli
