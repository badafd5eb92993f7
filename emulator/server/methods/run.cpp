#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "base/utf8.hpp"
#include "server/methods/app.hpp"
#include "server/methods/families.hpp"
#include "server/methods/surface_waiter.hpp"
#include "system/files/text.hpp"

namespace ttywire::server {
namespace {

/// How long a run waits for the prompt, so that it can follow a quick command or a ctrl-c.
constexpr std::chrono::milliseconds wait_for_prompt{2000};

std::string quoted_command(const Block& block) {
  return abridge(printable(command_of_shell_line(block.command.value_or(""))), 200);
}

class RunWaiter : SurfaceWaiter {
 public:
  RunWaiter(const Call& call, const Reply& reply)
      : SurfaceWaiter(call.surface(), reply),
        loop_(call.app.loop),
        terminal_(surface.terminal()),
        command_(utf8::trim(call.params["command"].string())),
        budget_(call.params.integer("timeout_ms")) {
    keep(terminal_.changed.connect([this](Change /*change*/) { enter_if_ready(); }));
    keep(surface.shell_prompt.block_completed.connect([this](const Block& block) { on_completed(block); }));
    keep(surface.closing.connect([this] { on_closing(); }));
    fail_on_restart();
    keep(loop_.after(budget_, [this] { on_timeout(); }));
    poll();
  }

 private:
  using State = ShellPrompt::State;

  /// No event tells that the shell has settled, or that a shell without hooks has run nothing for a line.
  void poll() {
    enter_if_ready();
    if (is_answered()) return;
    if (is_entered_ && surface.shell_prompt.state() == State::running) return;
    if (is_entered_ && surface.shell_prompt.has_prompted_anew()) {
      succeed(outcome_of({.output = active_block().background}));
      return;
    }
    next_poll_ = loop_.after(ShellPrompt::settling_time / 4, [this] { poll(); });
  }

  void enter_if_ready() {
    if (is_entered_ || is_answered()) return;
    const State state = surface.shell_prompt.state();
    const auto now = ShellPrompt::Clock::now();
    if (is_starting(state)) waiting_since_ = now;
    if (state != State::ready) {
      if (now > waiting_since_ + wait_for_prompt) fail(refusal(state));
      return;
    }
    try {
      surface.shell_prompt.enter(command_);
      is_entered_ = true;
    } catch (const Failure& failure) {
      fail(failure);
    }
  }

  [[nodiscard]] bool is_starting(State state) const {
    return state == State::no_prompt && surface.shell_prompt.expects_shell();
  }

  [[nodiscard]] Failure refusal(State state) const {
    if (state == State::no_prompt) {
      return {"not_supported", fmt::format("No shell in {} reports its prompts; nothing was sent. The server sets this "
                                           "up for bash, zsh and fish. For any other program, use surface.send_text",
                                           surface.ref)};
    }
    std::string cause = "has not settled at its prompt";
    if (state == State::has_draft) cause = "has text typed at its prompt, which ctrl-c clears";
    if (state == State::unanswered) cause = "has shown no new prompt since its last line, which may be unfinished";
    if (state == State::running) cause = fmt::format("is running `{}`", quoted_command(active_block()));
    return {"terminal_busy", fmt::format("{} {}; nothing was sent", surface.ref, cause)};
  }

  [[nodiscard]] static std::vector<json::Member> outcome_of(const Block& block) {
    return {{"output", block.output}, {"exit_code", block.exit_code}, {"truncated", block.is_truncated}};
  }

  [[nodiscard]] Block active_block() const { return terminal_.core().active_block().value_or(Block()); }

  void on_completed(const Block& block) {
    if (!is_entered_) return;
    if (surface.shell_prompt.ran_as_entered(block)) {
      succeed(outcome_of(block));
      return;
    }
    fail({"terminal_busy", fmt::format("The command was typed, but other input reached {} too, and the shell ran: {}",
                                       surface.ref, quoted_command(block))});
  }

  void on_closing() {
    if (!is_entered_) {
      fail(not_found(fmt::format("{} closed before it showed a prompt; nothing was sent", surface.ref)));
      return;
    }
    Block block = active_block();
    if (const std::optional<os::ExitStatus>& status = terminal_.exit_status()) block.exit_code = status->code;
    std::vector<json::Member> fields = outcome_of(block);
    fields.push_back({"outcome", "closed"});
    succeed(std::move(fields));
  }

  void on_timeout() {
    if (!is_entered_) {
      const State state = surface.shell_prompt.state();
      fail(
          is_starting(state)
              ? timed_out(fmt::format("Nothing was sent, since the shell in {} showed no prompt", surface.ref), budget_)
              : refusal(state));
      return;
    }
    Failure failure =
        timed_out(fmt::format("The command in {} is left running, since it did not end", surface.ref), budget_);
    const Block block = active_block();
    failure.data.set("output", block.output).set("truncated", block.is_truncated);
    fail(failure);
  }

  Loop& loop_;
  LiveTerminal& terminal_;
  std::string command_;
  std::chrono::milliseconds budget_;
  ShellPrompt::Clock::time_point waiting_since_ = ShellPrompt::Clock::now();
  bool is_entered_ = false;
  Handle next_poll_;
};

Handle surface_run(const Call& call, const Reply& reply) { return std::make_shared<RunWaiter>(call, reply); }

Json surface_blocks(const Call& call) {
  const Surface& surface = call.surface();
  const Terminal& core = surface.terminal().core();
  const auto limit = static_cast<std::size_t>(call.params.integer("limit"));
  std::vector<Json> blocks;
  const auto add = [&](const Block& block) {
    if (block.kind != BlockKind::command || !block.command) return;
    blocks.push_back(Json::object({{"command", command_of_shell_line(*block.command)},
                                   {"output", block.output},
                                   {"exit_code", block.exit_code},
                                   {"truncated", block.is_truncated},
                                   {"finished", block.finished},
                                   {"pwd", block.pwd}}));
  };
  if (const std::optional<Block> active = core.active_block()) add(*active);
  const std::deque<Block>& finished = core.finished_blocks();
  for (auto block = finished.rbegin(); block != finished.rend() && blocks.size() < limit; ++block) add(*block);
  std::ranges::reverse(blocks);
  return place_of(surface).set("blocks", Json::array(std::move(blocks)));
}

}  // namespace

void add_run_methods(Dispatcher& dispatcher) {
  dispatcher.add("surface.run", surface_run);
  dispatcher.add("surface.blocks", surface_blocks);
}

}  // namespace ttywire::server
