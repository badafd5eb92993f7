#include "native/hook.hpp"

#include "cli/command.hpp"

namespace ttywire::cli {
namespace {

class HookCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("HOST", host_, "claude, codex or gemini; TTYWIRE_DEBUG=1 says why nothing was sent", true);
    arguments.positional("EVENT", event_, "The hook's name (default: hook_event_name of the input)");
  }

  int run() override {
    native::run_hook(host_, event_);
    return exit_clean;
  }

 private:
  std::string host_;
  std::string event_;
};

}  // namespace

std::unique_ptr<Command> hook_command() { return std::make_unique<HookCommand>(); }

}  // namespace ttywire::cli
