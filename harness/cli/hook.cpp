#include "native/hook.hpp"

#include "cli/command.hpp"

namespace ttywire::cli {
namespace {

class HookCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional(
        "HOST", host_, "claude, codex, copilot, gemini or qwen. Set TTYWIRE_DEBUG=1 to see why nothing was sent", true);
    arguments.positional(
        "EVENT", event_,
        "The hook's name (default: the input's hook_event_name), or the JSON that Codex passes to its notify program");
    arguments.choice("--protocol", {native::protocol_names.begin(), native::protocol_names.end()}, protocol_,
                     "What to send: cli-agent events (the default), an OSC 7501 status, or a notification. "
                     "auto sends events if the terminal has asked for them, and otherwise notifications");
  }

  int run() override {
    native::run_hook(host_, event_, native::protocol_named(protocol_).value_or(native::Protocol::none));
    return exit_clean;
  }

 private:
  std::string host_;
  std::string event_;
  std::string protocol_ = "cli-agent";
};

}  // namespace

std::unique_ptr<Command> hook_command() { return std::make_unique<HookCommand>(); }

}  // namespace ttywire::cli
