#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "check/program_check.hpp"
#include "cli/adapter_check.hpp"
#include "cli/command.hpp"
#include "cli/reporting.hpp"
#include "os/orphan_guard.hpp"
#include "os/platform.hpp"
#include "shell/shell_runner.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ttywire::cli {
namespace {

/// What to type, in the caller's folder, to run this very program.
std::string own_name() {
  const os::Path self = os::executable_path();
  std::error_code ignored;
  const auto found = os::find_program("ttywire", os::current_environment()["PATH"]);
  if (found && std::filesystem::equivalent(*found, self, ignored)) return "ttywire";
  const os::Path relative = self.lexically_relative(std::filesystem::current_path(ignored));
  if (relative.empty() || *relative.begin() == "..") return self;
  return relative.has_parent_path() ? relative : "." / relative;
}

class CheckCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("DIR", folder_, "The plugin's folder, an OpenCode module, or with --shell a script");
    adapter_.declare(arguments);
    arguments.text("--shell", "NAME", shell_, "Check a script's hooks in bash, zsh, fish or pwsh (default: ours)");
    arguments.list("--env", "NAME=VALUE", variables_, "Add a variable to the environment");
    arguments.count("-j,--jobs", "N", jobs_, 256, "Cases to run at once (default: two for each core)");
    arguments.number("--timeout", "SECONDS", timeout_, 3600, "When to give up on a hook (default: 10)");
    reporting_.declare(arguments);
    arguments.command(command_, "Check a program that reports its status or, with --host, handles every hook");
  }

  int run() override {
    const os::OrphanGuard orphans;
    Report report = check_subject();
    if (reporting_.only_lists()) return reporting_.list();
    const std::string program = own_name();
    for (CaseResult& result : report.cases) result.rerun = rerun(program, result);
    return reporting_.finish(std::move(report));
  }

 private:
  Report check_subject() {
    if (!shell_.empty()) return check_shell();
    if (folder_.empty() == command_.empty())
      throw InputError("name a plugin's folder, or a command after --, but not both");
    if (!command_.empty() && !adapter_.names_host()) return check_hostless();
    return adapter_.run(folder_, command_, run_options(), reporting_);
  }

  Report check_hostless() {
    if (adapter_.has_flags())
      throw InputError("a command needs --host to be run as an adapter, to say whose hooks it handles");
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
    Report report{folder_.empty() ? "ttywire's emitter" : folder_, shell_, shell_};
    if (reporting_.only_lists()) return report;
    os::catch_interrupts();
    RunOptions options = run_options();
    options.on_case_done = reporting_.progress(cases.size());
    report.cases = run_shell_cases(shell_, folder_, cases, options);
    return report;
  }

  [[nodiscard]] RunOptions run_options() const {
    const unsigned usual_jobs =
        adapter_.measures_latency() ? 1 : std::clamp(2 * std::thread::hardware_concurrency(), 2U, 32U);
    RunOptions options{
        .jobs = jobs_ != 0 ? jobs_ : usual_jobs,
        .timeout = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(timeout_))};
    for (const std::string& setting : variables_) {
      const std::size_t equals = setting.find('=');
      if (equals == 0 || equals == std::string::npos)
        throw InputError(fmt::format("--env takes NAME=VALUE, not {}", setting));
      options.environment[setting.substr(0, equals)] = setting.substr(equals + 1);
    }
    return options;
  }

  [[nodiscard]] std::string rerun(const std::string& program, const CaseResult& result) const {
    std::vector<std::string> words{program, "check"};
    if (!shell_.empty()) words.insert(words.end(), {"--shell", shell_});
    if (!folder_.empty()) words.push_back(folder_);
    std::ranges::copy(adapter_.rerun_flags(result), std::back_inserter(words));
    for (const std::string& setting : variables_) words.insert(words.end(), {"--env", setting});
    if (timeout_ != usual_timeout) words.insert(words.end(), {"--timeout", fmt::format("{}", timeout_)});
    std::ranges::copy(reporting_.rerun_flags(result.id), std::back_inserter(words));
    if (!command_.empty()) words.emplace_back("--");
    words.insert(words.end(), command_.begin(), command_.end());
    return shell_command(words);
  }

  static constexpr double usual_timeout = 10;

  AdapterCheck adapter_;
  Reporting reporting_;
  std::string folder_;
  std::string shell_;
  std::vector<std::string> command_;
  std::vector<std::string> variables_;
  unsigned jobs_ = 0;
  double timeout_ = usual_timeout;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace ttywire::cli
