#include <fmt/format.h>
#include <unistd.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/own_terminal.hpp"
#include "cli/reporting.hpp"
#include "cli/run_flags.hpp"
#include "suites/inside/inside_runner.hpp"
#include "suites/receiver/suite_runner.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/orphan_guard.hpp"
#include "system/os/signals.hpp"

namespace ttywire::cli {
namespace {

class ConformCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.flag("--inside", is_inside_, "Test the terminal that this command runs in, with no driver");
    arguments.flag("--notify", may_notify_, "With --inside, also run the cases that can raise a desktop notification");
    arguments.number("--timeout", "SECONDS", timeout_, 3600, "How long to wait for each answer (default: 5)");
    arguments.text("--export", "DIR", export_folder_, "Write the cases to this folder as JSON, and run none");
    reporting_.declare_without_goldens(arguments, "framing");
    arguments.command(command_, "The driver: a program that wraps the terminal's parser, such as `ttywire driver`");
  }

  int run() override {
    if (is_inside_) return run_inside();
    if (may_notify_) throw InputError("--notify needs --inside");
    const std::vector<conform::Case> cases = reporting_.select(conform::load_cases());
    if (reporting_.only_lists()) return reporting_.list();
    if (!export_folder_.empty()) return export_cases(cases);
    if (command_.empty())
      throw InputError("name a driver after --, as in `ttywire conform -- ttywire driver`, or use --inside");

    os::catch_interrupts();
    const os::OrphanGuard orphans;
    Report report{.subject = shell_command(command_),
                  .host = "receiver",
                  .host_name = "the conformance suite",
                  .cases = conform::run_suite({command_, os::current_environment()}, cases, timeout(),
                                              reporting_.watch(cases.size()))};
    return finish(std::move(report));
  }

 private:
  [[nodiscard]] int run_inside() {
    if (!command_.empty()) throw InputError("--inside runs no driver; leave out --");
    if (!export_folder_.empty()) throw InputError("--export writes the cases for a driver; leave out --inside");
    const std::vector<inside::Case> cases = reporting_.select(inside::load_cases());
    if (reporting_.only_lists()) return reporting_.list();
    return finish(test_own_terminal(cases));
  }

  /// The terminal has its settings back before the report is printed.
  [[nodiscard]] Report test_own_terminal(const std::vector<inside::Case>& cases) {
    os::Fd terminal = inside::open_own_terminal();
    if (::dup2(terminal.get(), STDIN_FILENO) < 0) os::throw_errno("cannot use the terminal as stdin");  // For RawMode.
    inside::Options options{.first_timeout = timeout_ > 0 ? timeout() : usual_first_timeout,
                            .timeout = timeout(),
                            .may_notify = may_notify_};
    if (const auto size = window_size()) options.columns = size->columns;
    const RawMode raw;
    inside::Runner runner(std::move(terminal), options);
    return runner.run(cases, reporting_.watch(cases.size()));
  }

  [[nodiscard]] int finish(Report report) {
    for (CaseResult& result : report.cases) result.rerun = rerun(result.id);
    return reporting_.finish(std::move(report));
  }

  [[nodiscard]] std::chrono::milliseconds timeout() const {
    if (timeout_ <= 0) return usual_timeout;
    return std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(timeout_));
  }

  [[nodiscard]] int export_cases(const std::vector<conform::Case>& cases) const {
    if (!command_.empty()) throw InputError("--export runs no driver; leave out --");
    if (std::error_code ignored;
        std::filesystem::exists(export_folder_, ignored) && !std::filesystem::is_directory(export_folder_, ignored))
      throw InputError(fmt::format("--export takes a folder, and {} is not one", export_folder_));
    const std::size_t files = conform::export_cases(cases, export_folder_);
    hint(fmt::format("wrote {} to {} in {}", counted(cases.size(), "case"), counted(files, "file"), export_folder_));
    return exit_clean;
  }

  [[nodiscard]] std::string rerun(const std::string& id) const {
    std::vector<std::string> own;
    if (is_inside_) own.emplace_back("--inside");
    if (may_notify_) own.emplace_back("--notify");
    if (timeout_ > 0) own.insert(own.end(), {"--timeout", fmt::format("{}", timeout_)});
    return rerun_command("conform", "", {own, reporting_.rerun_flags(id)}, command_);
  }

  static constexpr std::chrono::milliseconds usual_timeout{5000};
  static constexpr std::chrono::milliseconds usual_first_timeout{3000};

  Reporting reporting_;
  std::string export_folder_;
  std::vector<std::string> command_;
  double timeout_ = 0;  ///< 0 unless it was given.
  bool is_inside_ = false;
  bool may_notify_ = false;
};

}  // namespace

std::unique_ptr<Command> conform_command() { return std::make_unique<ConformCommand>(); }

}  // namespace ttywire::cli
