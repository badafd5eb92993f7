#include "check/sandbox.hpp"
#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/stream_input.hpp"
#include "stream/item_text.hpp"
#include "stream/items.hpp"
#include "support/errors.hpp"

namespace ttywire::cli {
namespace {

class DecodeCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", file_, "The stream; - or nothing is stdin");
    arguments.choice("--format", {"text", "jsonl"}, format_, "Output format (default: text)");
    arguments.flag("--all", all_, "Also show text, controls and every other sequence");
    arguments.command(command_, "Decode this command's output on a pty that asks for events");
  }

  int run() override {
    if (!file_.empty() && !command_.empty()) throw InputError("give a file or a command, not both");
    const Palette palette = stdout_palette();
    std::string out;
    ItemReader reader(all_, [&](const json::Value& item) {
      out += format_ == "jsonl" ? json::write(item) + "\n" : item_text(item, palette);
    });
    const auto handle = [&](std::string_view chunk) {
      reader.feed(chunk);
      print(std::exchange(out, {}));
    };

    if (command_.empty()) {
      stream_file(file_.empty() ? "-" : file_, handle);
    } else {
      os::Command command{command_, os::current_environment()};
      command.environment.merge(warp_identity());
      stream_command(command, {}, handle);
    }
    reader.finish();
    print(out);
    return reader.found_error() ? exit_findings : exit_clean;
  }

 private:
  std::string file_;
  std::string format_ = "text";
  bool all_ = false;
  std::vector<std::string> command_;
};

}  // namespace

std::unique_ptr<Command> decode_command() { return std::make_unique<DecodeCommand>(); }

}  // namespace ttywire::cli
