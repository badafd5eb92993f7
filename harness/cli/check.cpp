#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "check/orphan_guard.hpp"
#include "check/runner.hpp"
#include "check/scenario_reader.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "os/platform.hpp"
#include "report/json_report.hpp"
#include "report/text_report.hpp"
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
    arguments.positional("DIR", folder_, "The plugin's folder, or an OpenCode module");
    arguments.text("--host", "NAME[@VERSION]", host_, "claude, gemini or opencode (default: from DIR, newest version)");
    arguments.list("--case", "GLOB", globs_, "Run only these cases, such as 'basic/*'");
    arguments.list("--scenarios", "PATH", scenario_paths_,
                   "Add the cases of a file, or of every *.json below a folder");
    arguments.flag("--exact", exact_, "Fail on bytes that differ from the builder's");
    arguments.choice("--format", {"text", "json"}, format_, "Output format (default: text)");
    arguments.count("-j,--jobs", "N", jobs_, 256, "Cases to run at once (default: two for each core)");
    arguments.number("--timeout", "SECONDS", timeout_, 3600, "When to give up on a hook (default: 10)");
    arguments.command(command_, "Check one command that handles every hook; needs --host");
  }

  int run() override {
    if (folder_.empty() == command_.empty())
      throw InputError("name a plugin's folder, or a command after --, but not both");
    if (!command_.empty() && host_.empty()) throw InputError("a command needs --host, to say whose hooks it handles");
    const Profile profile = find_profile(host_.empty() ? detect_host(folder_).slug : host_);
    const std::unique_ptr<Adapter> adapter =
        command_.empty() ? load_plugin(*profile.host, folder_) : load_command(*profile.host, command_);
    const std::vector<Scenario> scenarios = selected(*profile.host);

    os::catch_interrupts();
    const OrphanGuard orphans;
    Report report{command_.empty() ? folder_ : shell_command(command_), profile.id(), profile.name(),
                  adapter->findings};
    report.cases =
        run_cases(*adapter, profile, scenarios,
                  {jobs_, std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(timeout_))});
    program_ = own_name();
    for (CaseResult& result : report.cases) result.rerun = rerun(result.id);
    report.each_list([&](Findings& findings) {
      for (Finding& finding : findings) {
        if (exact_ && finding.rule == "bytes/mismatch") finding.severity = Severity::error;
      }
    });

    if (format_ == "json") {
      print_json(to_json(report));
    } else {
      print(text_report(report, stdout_palette()));
    }
    return report.summary().errors > 0 ? exit_findings : exit_clean;
  }

 private:
  [[nodiscard]] std::vector<Scenario> selected(const Host& host) const {
    std::vector<Scenario> scenarios = load_scenarios(scenario_paths_);
    std::erase_if(scenarios, [&](const Scenario& scenario) {
      return !scenario.hosts.empty() && std::ranges::find(scenario.hosts, host.slug) == scenario.hosts.end();
    });
    for (const std::string& glob : globs_) {
      if (std::ranges::none_of(scenarios, [&](const Scenario& scenario) { return selects(glob, scenario.id); })) {
        throw InputError(fmt::format("no case matches {}", shell_quote(glob)));
      }
    }
    std::erase_if(scenarios, [&](const Scenario& scenario) {
      return !globs_.empty() &&
             std::ranges::none_of(globs_, [&](const std::string& glob) { return selects(glob, scenario.id); });
    });
    return scenarios;
  }

  [[nodiscard]] std::string rerun(const std::string& id) const {
    std::vector<std::string> words{program_, "check"};
    if (!folder_.empty()) words.push_back(folder_);
    if (!host_.empty()) words.insert(words.end(), {"--host", host_});
    for (const std::string& path : scenario_paths_) words.insert(words.end(), {"--scenarios", path});
    if (exact_) words.emplace_back("--exact");
    if (timeout_ != usual_timeout) words.insert(words.end(), {"--timeout", fmt::format("{}", timeout_)});
    words.insert(words.end(), {"--case", id});
    if (!command_.empty()) words.emplace_back("--");
    words.insert(words.end(), command_.begin(), command_.end());
    return shell_command(words);
  }

  static constexpr double usual_timeout = 10;

  std::string program_;
  std::string folder_;
  std::string host_;
  std::vector<std::string> command_;
  std::vector<std::string> globs_;
  std::vector<std::string> scenario_paths_;
  std::string format_ = "text";
  bool exact_ = false;
  unsigned jobs_ = std::clamp(2 * std::thread::hardware_concurrency(), 2U, 32U);
  double timeout_ = usual_timeout;
};

}  // namespace

std::unique_ptr<Command> check_command() { return std::make_unique<CheckCommand>(); }

}  // namespace ttywire::cli
