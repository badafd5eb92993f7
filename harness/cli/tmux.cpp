#include <stdexcept>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "system/files/text.hpp"
#include "tmux/shim.hpp"

namespace ttywire::cli {
namespace {

class TmuxCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.unparsed("ARGUMENTS", words_, "What would follow `tmux`, such as: split-window -d -P htop");
  }

  /// Its callers expect tmux's bare messages, and the status 1 for every failure.
  int run() override {
    const auto warn = [](std::string_view message) { print_error(printable(message) + "\n"); };
    try {
      tmux::run_command_line(words_, {print, warn});
      return exit_clean;
    } catch (const std::runtime_error& error) {
      warn(error.what());
      return exit_findings;
    }
  }

 private:
  std::vector<std::string> words_;
};

}  // namespace

std::unique_ptr<Command> tmux_command() { return std::make_unique<TmuxCommand>(); }

}  // namespace ttywire::cli
