#include <fmt/format.h>

#include <utility>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/stream_input.hpp"
#include "cli/stream_options.hpp"
#include "core/state/items.hpp"
#include "report/json_report.hpp"
#include "streams/item_text.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "terminals/terminals.hpp"

namespace ttywire::cli {
namespace {

/// Prints the items of a recording's output, with the recording's own findings among them.
class ItemPrinter final : public recording::Sink {
 public:
  ItemPrinter(bool all, bool as_json)
      : as_json_(as_json), items_(all, [this](const json::Value& item) { add(item); }) {}

  void on_output(std::string_view bytes) override { items_.feed(bytes); }
  void on_finding(const Finding& finding) override {
    is_damaged_ |= finding.severity == Severity::error;
    json::Value item = json::Value::object({{"type", "finding"}, {"offset", 0}, {"length", 0}});
    for (json::Value found = to_json(finding); const auto& [key, value] : found.members()) item.set(key, value);
    add(item);
  }

  void flush() { print(std::exchange(out_, {})); }
  [[nodiscard]] ItemReader& items() noexcept { return items_; }
  [[nodiscard]] bool is_empty() const noexcept { return is_empty_; }
  [[nodiscard]] bool found_error() const noexcept { return is_damaged_ || items_.found_error(); }

 private:
  static constexpr std::size_t batch_size = 65536;

  void add(const json::Value& item) {
    is_empty_ = false;
    out_ += as_json_ ? json::write(item) + "\n" : item_text(item, palette_);
    if (out_.size() >= batch_size) flush();
  }

  bool as_json_;
  Palette palette_ = stdout_palette();
  std::string out_;
  bool is_empty_ = true;
  bool is_damaged_ = false;
  ItemReader items_;
};

class DecodeCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", file_, "The recording or raw output to read (default: -, which is stdin)");
    arguments.choice("--format", {"text", "jsonl"}, format_, "Output format (default: text)");
    arguments.flag("--all", all_, "Also show text, controls and every other sequence");
    input_.declare(arguments);
    arguments.command(command_, "Run this program on a pty, with Warp's variables, and decode its output");
  }

  int run() override {
    if (file_ != "-" && !command_.empty()) throw InputError("give a file or a command, not both");
    ItemPrinter printer(all_, format_ == "jsonl");
    if (const auto sessions = input_.sessions(); !sessions.empty()) printer.items().accept_only(sessions);
    // What a command prints is its own output, whatever it looks like.
    recording::Reader reader(printer, file_,
                             command_.empty() ? input_.format() : input_.format().value_or(recording::Format::raw));
    std::size_t bytes = 0;
    const auto handle = [&](std::string_view chunk) {
      bytes += chunk.size();
      reader.feed(chunk);
      printer.flush();
    };

    os::ExitStatus ended;
    if (command_.empty()) {
      stream_recording(file_, input_.format(), handle);
    } else {
      os::Command command{command_, os::current_environment()};
      command.environment.merge(os::Environment(terminals::warp().environment));
      ended = stream_command(command, handle);
    }
    reader.finish();
    printer.items().finish();
    printer.flush();
    if (ended.signal != 0) {
      complain(fmt::format("{} was ended by signal {}", command_[0], ended.signal));
    } else if (ended.code != 0) {
      complain(fmt::format("{} exited with status {}", command_[0], ended.code));
    }
    if (printer.is_empty()) {
      hint(fmt::format("no event in {}{}", counted(bytes, "byte"),
                       bytes > 0 && !all_ ? "; --all shows text and other sequences" : ""));
    }
    return printer.found_error() ? exit_findings : exit_clean;
  }

 private:
  std::string file_ = "-";
  std::string format_ = "text";
  bool all_ = false;
  StreamOptions input_;
  std::vector<std::string> command_;
};

}  // namespace

std::unique_ptr<Command> decode_command() { return std::make_unique<DecodeCommand>(); }

}  // namespace ttywire::cli
