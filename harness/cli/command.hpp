#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace ttywire::cli {

enum ExitStatus : std::uint8_t { exit_clean = 0, exit_findings = 1, exit_bad_input = 2, exit_could_not_run = 3 };

/// Declares a subcommand's arguments. It keeps CLI11, which is slow to compile, in one file.
/// Each target must outlive the parse, and its initial value is the default.
class Arguments {
 public:
  /// Gives `app` every option that is declared.
  explicit Arguments(CLI::App& app) : app_(&app) {}
  /// Gives it only the options that `words` may use, since adding options is most of the time that CLI11 takes.
  Arguments(CLI::App& app, std::span<const std::string> words);

  void positional(const std::string& name, std::string& target, const std::string& help, bool is_required = false);
  /// The words after the first positional, and whatever follows `--`.
  void operands(const std::string& name, std::vector<std::string>& target, const std::string& help);
  /// Every word, for a subcommand with another program's syntax. A lone `--help` still prints our help.
  void unparsed(const std::string& name, std::vector<std::string>& target, const std::string& help);
  void flag(const std::string& name, bool& target, const std::string& help);
  void text(const std::string& name, const std::string& value_name, std::string& target, const std::string& help);
  /// `--name` or `--name=VALUE`. The first gives the empty string.
  void optional_text(const std::string& name, const std::string& value_name, std::optional<std::string>& target,
                     const std::string& help);
  /// May be given more than once.
  void list(const std::string& name, const std::string& value_name, std::vector<std::string>& target,
            const std::string& help);
  void choice(const std::string& name, const std::vector<std::string>& choices, std::string& target,
              const std::string& help);
  /// Any number above 0 and at most `most`.
  void number(const std::string& name, const std::string& value_name, double& target, double most,
              const std::string& help);
  void count(const std::string& name, const std::string& value_name, unsigned& target, unsigned most,
             const std::string& help);
  /// Accepts `-- COMMAND...`.
  void command(std::vector<std::string>& target, const std::string& help);

  /// The help given to `command`; empty if no command is accepted.
  [[nodiscard]] const std::string& command_help() const noexcept { return command_help_; }

  /// Fills the targets from the words after the subcommand's name. Throws InputError, or what CLI11 throws.
  void parse(std::span<const std::string> words);

 private:
  [[nodiscard]] bool is_unused(const std::string& name) const;
  [[nodiscard]] bool takes_value(const std::string& word) const;

  CLI::App* app_;
  std::optional<std::span<const std::string>> words_;  ///< Absent if every option is wanted.
  std::vector<std::string>* command_ = nullptr;
  std::vector<std::string>* operands_ = nullptr;
  bool is_unparsed_ = false;
  std::string command_help_;
  std::map<std::string, std::optional<std::string>*> optional_texts_;
};

class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;
  /// Returns the exit status. Throws InputError for `exit_bad_input`, and anything else for `exit_could_not_run`.
  virtual int run() = 0;
};

[[nodiscard]] std::unique_ptr<Command> check_command();
[[nodiscard]] std::unique_ptr<Command> conform_command();
[[nodiscard]] std::unique_ptr<Command> ctl_command();
[[nodiscard]] std::unique_ptr<Command> decode_command();
[[nodiscard]] std::unique_ptr<Command> driver_command();
[[nodiscard]] std::unique_ptr<Command> emit_command();
[[nodiscard]] std::unique_ptr<Command> fuzz_command();
[[nodiscard]] std::unique_ptr<Command> generate_command();
[[nodiscard]] std::unique_ptr<Command> hook_command();
[[nodiscard]] std::unique_ptr<Command> hosts_command();
[[nodiscard]] std::unique_ptr<Command> init_command();
[[nodiscard]] std::unique_ptr<Command> mcp_command();
[[nodiscard]] std::unique_ptr<Command> record_command();
[[nodiscard]] std::unique_ptr<Command> replay_command();
[[nodiscard]] std::unique_ptr<Command> rules_command();
[[nodiscard]] std::unique_ptr<Command> serve_command();
[[nodiscard]] std::unique_ptr<Command> tmux_command();

/// Parses the words after the program's name, and runs the subcommand. Returns the exit status.
int run_command_line(std::vector<std::string> words);

}  // namespace ttywire::cli
