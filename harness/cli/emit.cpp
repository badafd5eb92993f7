#include <fmt/format.h>

#include <array>
#include <filesystem>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "native/hook.hpp"
#include "native/terminal.hpp"
#include "system/files/document.hpp"
#include "system/files/text.hpp"
#include "ttywire/protocol/cli_agent.hpp"

namespace ttywire::cli {
namespace {

using cli_agent::Kind;

class EmitCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("EVENT", event_, event_names(), true);
    arguments.text("--agent", "SLUG", session_.agent, "The agent's short name (default: claude)");
    arguments.text("--session-id", "ID", session_.id, "The session's id");
    arguments.text("--cwd", "PATH", session_.cwd, "The working directory (default: this one)");
    arguments.text("--plugin-version", "VERSION", plugin_version_, "For session_start");
    arguments.text("--query", "TEXT", query_, "For prompt_submit, stop and stop_failure");
    arguments.text("--response", "TEXT", response_, "For stop and stop_failure");
    arguments.text("--error-type", "TEXT", error_type_, "For stop_failure");
    arguments.text("--transcript-path", "PATH", transcript_path_, "For stop and stop_failure");
    arguments.text("--summary", "TEXT", summary_, "For idle_prompt, question_asked and permission_request");
    arguments.text("--tool-name", "NAME", tool_name_, "For tool_complete, question_asked and permission_request");
    arguments.text("--tool-input", "JSON", tool_input_,
                   "For permission_request. Write @FILE to read a file, or - to read stdin");
    arguments.choice("--spelling", {"safe", "compact"}, spelling_,
                     "How the JSON is written. safe, the default, also escapes ; and C1 controls");
    arguments.count("--max-bytes", "N", max_bytes_, 1U << 30U, "Shrink the event to fit (default: 4096)");
    arguments.flag("--stdout", to_stdout_,
                   "Print the sequence on stdout, even if the terminal has not asked for events");
    arguments.flag("--force", force_, "Send it even to a terminal that has not asked for events");
  }

  int run() override {
    const cli_agent::Event event = build();
    hint_at_unused_options(event);
    const auto encode = [&](std::size_t budget) {
      std::string sequence = cli_agent::encode(
          event, {spelling_ == "safe" ? cli_agent::Spelling::safe : cli_agent::Spelling::compact, budget});
      if (sequence.empty()) throw InputError(fmt::format("no event fits in {} bytes", budget));
      return sequence;
    };
    if (to_stdout_) {
      print(encode(max_bytes_ != 0 ? max_bytes_ : native::max_sequence_bytes));
      return exit_clean;
    }
    const std::string sequence = max_bytes_ != 0 ? encode(max_bytes_) : native::fit_to_terminal(encode);
    if (const agent::Gate gate = native::gate_from_environment(); gate != agent::Gate::open && !force_) {
      hint(fmt::format("nothing sent: {}; see --force", explain(gate)));  // A script calls this in every terminal.
      return exit_clean;
    }
    if (!native::send_to_terminal(sequence))
      throw std::runtime_error("/dev/tty does not open; --stdout prints the sequence");
    return exit_clean;
  }

 private:
  static std::string event_names() {
    std::array<std::string_view, static_cast<std::size_t>(Kind::unknown)> names;
    for (std::size_t kind = 0; kind < names.size(); ++kind) names.at(kind) = name(static_cast<Kind>(kind));
    return join(names, ", ");
  }

  [[nodiscard]] std::string tool_input() const {
    if (tool_input_.empty()) return {};
    const bool is_file = tool_input_ == "-" || tool_input_.starts_with('@');
    const Document document =
        is_file ? Document::load(tool_input_.substr(tool_input_ == "-" ? 0 : 1), native::max_hook_input)
                : Document("--tool-input", tool_input_);
    return json::write(document.root());
  }

  [[nodiscard]] cli_agent::Event build() const {
    switch (cli_agent::kind_named(event_)) {
      case Kind::session_start: return session_.session_start(plugin_version_);
      case Kind::prompt_submit: return session_.prompt_submit(query_);
      case Kind::tool_complete: return session_.tool_complete(tool_name_);
      case Kind::permission_request: {
        cli_agent::Event event = session_.permission_request(tool_name_, tool_input());
        if (!summary_.empty()) event.summary = summary_;
        return event;
      }
      case Kind::permission_replied: return session_.permission_replied();
      case Kind::question_asked: return session_.question_asked(tool_name_, summary_);
      case Kind::idle_prompt: return session_.idle_prompt(summary_);
      case Kind::stop: return session_.stop(query_, response_, transcript_path_);
      case Kind::stop_failure: return session_.stop_failure(query_, response_, error_type_, transcript_path_);
      case Kind::unknown: break;
    }
    throw InputError(fmt::format("there is no event {}; the events are {}", event_, event_names()));
  }

  void hint_at_unused_options(const cli_agent::Event& event) const {
    const auto check = [&](std::string_view option, const std::string& given, const std::optional<std::string>& field) {
      if (!given.empty() && !field) hint(fmt::format("{} ignores {}", event_, option));
    };
    check("--plugin-version", plugin_version_, event.plugin_version);
    check("--query", query_, event.query);
    check("--response", response_, event.response);
    check("--error-type", error_type_, event.error_type);
    check("--transcript-path", transcript_path_, event.transcript_path);
    check("--summary", summary_, event.summary);
    check("--tool-name", tool_name_, event.tool_name);
    check("--tool-input", tool_input_, event.tool_input);
  }

  static std::string current_directory() {
    std::error_code ignored;
    return std::filesystem::current_path(ignored);
  }

  std::string event_;
  cli_agent::Session session_{"claude", "", current_directory()};
  std::string plugin_version_, query_, response_, error_type_, transcript_path_, summary_, tool_name_, tool_input_;
  std::string spelling_ = "safe";
  unsigned max_bytes_ = 0;
  bool to_stdout_ = false;
  bool force_ = false;
};

}  // namespace

std::unique_ptr<Command> emit_command() { return std::make_unique<EmitCommand>(); }

}  // namespace ttywire::cli
