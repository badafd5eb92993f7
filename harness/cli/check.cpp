#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "check/orphan_guard.hpp"
#include "check/program_check.hpp"
#include "check/runner.hpp"
#include "check/scenario_reader.hpp"
#include "cli/command.hpp"
#include "cli/reporting.hpp"
#include "os/platform.hpp"
#include "shell/shell_runner.hpp"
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
    arguments.text("--host", "NAME[@VERSION]", host_, "claude, gemini or opencode (default: from DIR, newest version)");
    arguments.text("--shell", "NAME", shell_, "Check a script's hooks in bash, zsh, fish or pwsh (default: ours)");
    arguments.list("--scenarios", "PATH", scenario_paths_,
                   "Add the cases of a file, or of every *.json below a folder");
    arguments.flag("--exact", exact_, "Fail on bytes that differ from the builder's");
    arguments.count("-j,--jobs", "N", jobs_, 256, "Cases to run at once (default: two for each core)");
    arguments.number("--timeout", "SECONDS", timeout_, 3600, "When to give up on a hook (default: 10)");
    reporting_.declare(arguments);
    arguments.command(command_, "Check a program that reports its status or, with --host, handles every hook");
  }

  int run() override {
    const OrphanGuard orphans;
    return shell_.empty() ? check_adapter() : check_shell();
  }

 private:
  int check_adapter() {
    if (folder_.empty() == command_.empty())
      throw InputError("name a plugin's folder, or a command after --, but not both");
    if (!command_.empty() && host_.empty()) return check_hostless();
    const Profile profile = find_profile(host_.empty() ? detect_host(folder_).slug : host_);
    const std::unique_ptr<Adapter> adapter =
        command_.empty() ? load_plugin(*profile.host, folder_) : load_command(*profile.host, command_);
    const std::vector<Scenario> scenarios = reporting_.select(scenarios_for(*profile.host));
    if (reporting_.only_lists()) return reporting_.list();

    os::catch_interrupts();
    Report report{command_.empty() ? folder_ : shell_command(command_), profile.id(), profile.name(),
                  adapter->findings};
    report.cases = run_cases(*adapter, profile, scenarios, run_options(scenarios.size()));
    return finish(std::move(report));
  }

  int check_hostless() {
    if (!scenario_paths_.empty())
      throw InputError("a command needs --host to run scenarios, to say whose hooks it handles");
    Report report{.subject = shell_command(command_),
                  .host = "terminal",
                  .host_name = "a terminal",
                  .cases = reporting_.select(std::vector{blank_program_case()})};
    if (reporting_.only_lists()) return reporting_.list();
    const RunOptions options = run_options(report.cases.size());
    for (CaseResult& result : report.cases) result = check_program(command_, options.environment, options.timeout);
    return finish(std::move(report));
  }

  int check_shell() {
    if (!host_.empty() || !command_.empty() || !scenario_paths_.empty() || exact_) {
      throw InputError("--shell takes a script, and does not go with --host, --scenarios, --exact or a command");
    }
    if (reporting_.uses_goldens())
      throw InputError("--shell does not go with --golden: a shell's hooks differ from run to run");
    const std::vector<ShellCase> cases = reporting_.select(shell_cases(shell_kind(shell_)));
    if (reporting_.only_lists()) return reporting_.list();
    os::catch_interrupts();
    Report report{folder_.empty() ? "ttywire's emitter" : folder_, shell_, shell_};
    report.cases = run_shell_cases(shell_, folder_, cases, run_options(cases.size()));
    return finish(std::move(report));
  }

  int finish(Report report) {
    program_ = own_name();
    for (CaseResult& result : report.cases) result.rerun = rerun(result.id);
    report.each_list([&](Findings& findings) {
      for (Finding& finding : findings) {
        if (exact_ && finding.rule == "bytes/mismatch") finding.severity = Severity::error;
      }
    });
    return reporting_.finish(std::move(report));
  }

  [[nodiscard]] RunOptions run_options(std::size_t cases) {
    return {.jobs = jobs_,
            .timeout = std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(timeout_)),
            .on_case_done = reporting_.progress(cases)};
  }

  [[nodiscard]] std::vector<Scenario> scenarios_for(const Host& host) const {
    std::vector<Scenario> scenarios = load_scenarios(scenario_paths_);
    std::erase_if(scenarios, [&](const Scenario& scenario) {
      return !scenario.hosts.empty() && std::ranges::find(scenario.hosts, host.slug) == scenario.hosts.end();
    });
    return scenarios;
  }

  [[nodiscard]] std::string rerun(const std::string& id) const {
    std::vector<std::string> words{program_, "check"};
    if (!shell_.empty()) words.insert(words.end(), {"--shell", shell_});
    if (!folder_.empty()) words.push_back(folder_);
    if (!host_.empty()) words.insert(words.end(), {"--host", host_});
    for (const std::string& path : scenario_paths_) words.insert(words.end(), {"--scenarios", path});
    if (exact_) words.emplace_back("--exact");
    if (timeout_ != usual_timeout) words.insert(words.end(), {"--timeout", fmt::format("{}", timeout_)});
    std::ranges::copy(reporting_.rerun_flags(id), std::back_inserter(words));
    if (!command_.empty()) words.emplace_back("--");
    words.insert(words.end(), command_.begin(), command_.end());
    return shell_command(words);
  }

  static constexpr double usual_timeout = 10;

  Reporting reporting_;
  std::string program_;
  std::string folder_;
  std::string host_;
  std::string shell_;
  std::vector<std::string> command_;
  std::vector<std::string> scenario_paths_;
  bool exact_ = false;
  unsigned jobs_ = std::clamp(2 * std::thread::hardware_concurrency(), 2U, 32U);
  double timeout_ = usual_timeout;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace ttywire::cli
