#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/stream_input.hpp"
#include "cli/stream_options.hpp"
#include "picture/ansi.hpp"
#include "picture/svg.hpp"
#include "streams/block_text.hpp"
#include "streams/player.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {
namespace {

/// One `--format`. By itself it is `json`, which prints nothing until the end.
class ReplayView : public replay::Observer {
 public:
  virtual void finish(const replay::Player& player) { replay::write_state(player.terminal(), player.log(), print); }

 protected:
  static std::string omitted_line(std::uint64_t count, std::string_view what) {
    return count == 0 ? "" : fmt::format("{} not shown: {}\n", what, count);
  }
};

class ScreenView final : public ReplayView {
 public:
  explicit ScreenView(std::string_view format) : format_(format) {}

  void on_finding(const Finding& finding) override { print_error(replay::finding_text(finding, {})); }

  void finish(const replay::Player& player) override {
    print_error(omitted_line(player.log().findings.omitted, "findings"));
    if (format_ == "text") print(join(player.terminal().screen(), "\n") + "\n");
    if (format_ == "ansi") print(to_ansi(Picture::of(player.terminal())));
    if (format_ == "svg") print(to_svg(Picture::of(player.terminal())));
  }

 private:
  std::string_view format_;
};

class BlocksView final : public ReplayView {
 public:
  void on_block(const Block& block) override {
    has_blocks_ = true;
    print(replay::block_text(block, palette_));
  }
  void on_finding(const Finding& finding) override { print(replay::finding_text(finding, palette_)); }
  void on_recovery(const replay::Recovery& recovery) override {
    // Every start-up and every empty line leaves a record, though nothing was lost.
    if (lifecycle::diagnose(recovery.record)) print(replay::recovery_text(recovery, palette_));
  }

  void finish(const replay::Player& player) override {
    if (const auto active = player.terminal().active_block(); active && replay::is_worth_showing(*active)) {
      on_block(*active);
    }
    if (!has_blocks_) print("no blocks: no shell hook was accepted, and no prompt marks enclose a command\n");
    print(omitted_line(player.log().recoveries.omitted, "recoveries") +
          omitted_line(player.log().findings.omitted, "findings"));
    if (const auto& agent = player.terminal().agent()) print(replay::agent_text(*agent, palette_));
  }

 private:
  Palette palette_ = stdout_palette();
  bool has_blocks_ = false;
};

class ReplayCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", file_, "The recording to play, or - for stdin", true);
    arguments.choice(
        "--format", {"text", "json", "blocks", "ansi", "svg"}, format_,
        "text: the screen (default); json: the whole state; blocks: each command; ansi, svg: the screen in colour");
    arguments.list("--size", "COLUMNSxROWS", size_, "The screen's size (default: the recording's, or 120x40)");
    input_.declare(arguments);
    arguments.flag("--no-recovery", no_recovery_, "Do not repair blocks after a lost shell hook");
  }

  int run() override {
    const std::unique_ptr<ReplayView> view = make_view();
    replay::Player player({size_argument(size_), input_.sessions(), !no_recovery_}, *view);
    recording::Reader reader(player, file_, input_.format());
    stream_recording(file_, input_.format(), [&](std::string_view chunk) { reader.feed(chunk); });
    reader.finish();
    player.finish();
    view->finish(player);
    return player.found_error() ? exit_findings : exit_clean;
  }

 private:
  [[nodiscard]] std::unique_ptr<ReplayView> make_view() const {
    if (format_ == "json") return std::make_unique<ReplayView>();
    if (format_ == "blocks") return std::make_unique<BlocksView>();
    return std::make_unique<ScreenView>(format_);
  }

  std::string file_;
  std::string format_ = "text";
  std::vector<std::string> size_;
  StreamOptions input_;
  bool no_recovery_ = false;
};

}  // namespace

std::unique_ptr<Command> replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace ttywire::cli
