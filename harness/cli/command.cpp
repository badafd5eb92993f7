#include "cli/command.hpp"

#include <fmt/format.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "cli/console.hpp"
#include "cli/grammar.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {
namespace {

struct Subcommand {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"init", "Write a working adapter for an agent, with a README and a CI job", init_command},
    {"check", "Run an adapter as its agent would, and check every byte", check_command},
    {"fuzz", "Try an adapter on made-up sessions, and shrink each failure", fuzz_command},
    {"conform", "Test a terminal, from inside it or through a driver", conform_command},
    {"driver", "Act as the `conform` driver for ttywire's own terminal", driver_command},
    {"decode", "Explain the sequences in a stream as they arrive", decode_command},
    {"replay", "Play a recording into a terminal, and show what it holds", replay_command},
    {"record", "Run a program, and save the exact bytes that it writes", record_command},
    {"emit", "Build one cli-agent event and send it to the terminal", emit_command},
    {"hook", "Act as an adapter: turn the hook input on stdin into an event", hook_command},
    {"serve", "Run headless terminals behind a control socket", serve_command},
    {"ctl", "Control the terminals of `serve`: run, send, read, wait and more", ctl_command},
    {"mcp", "Give an agent terminals as tools: an MCP server on stdin and stdout", mcp_command},
    {"tmux", "Run a tmux command on a ttywire server, whose terminals are the panes", tmux_command},
    {"hosts", "List the supported agents, or show the input that one gives its hooks", hosts_command},
    {"rules", "List the rules that findings refer to, or explain one", rules_command},
    {"generate", "Print the man page, a shell's completions, or the socket's contract", generate_command},
});

/// CLI11's own conversion would read 010 as eight.
template <class Number>
void add_number(CLI::App& app, const std::string& name, const std::string& value_name, Number& target, Number most,
                const std::string& help) {
  const auto assign = [&target, most, name](const std::string& text) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, target);
    if (error == std::errc() && stop == end && target > 0 && target <= most) return;
    throw CLI::ValidationError(name, fmt::format("{} is not a {}number above 0 and at most {}", text,
                                                 std::is_integral_v<Number> ? "whole " : "", most));
  };
  app.add_option_function<std::string>(name, assign, help)->type_name(value_name);
}

std::string overview() {
  std::string text = fmt::format("{}.\nUsage: ttywire COMMAND [ARGUMENTS]\n\nCommands:\n", program_summary);
  for (const Subcommand& entry : subcommands) text += fmt::format("  {:<10}{}\n", entry.name, entry.summary);
  return text +
         "\n`ttywire COMMAND --help` describes a command, and `ttywire --version` prints the version.\n"
         "Exit status: 0 clean, 1 an error was found, 2 bad usage or unreadable input, 3 could not run.\n";
}

std::string help_row(const std::string& term, const std::string& help) {
  constexpr std::size_t width = 30;
  if (term.size() < width) return fmt::format("  {:<{}}{}\n", term, width, help);
  return fmt::format("  {}\n  {:<{}}{}\n", term, "", width, help);
}

/// CLI11's own help has another layout in each of its versions, and the newer ones drop the word "Usage".
std::string help_of(const CLI::App& app, const std::string& command_help) {
  std::string usage = app.get_name() + " [OPTIONS]";
  std::string positionals;
  std::string options;
  for (const CLI::Option* option : app.get_options()) {
    const std::string name = option->get_name(option->get_positional(), !option->get_positional());
    const std::string more = option->get_items_expected_max() > 1 ? "..." : "";
    std::string term = name;
    if (option->get_items_expected_min() > 0 && !option->get_type_name().empty()) term += " " + option->get_type_name();
    if (!more.empty()) term += " " + more;
    if (option->get_required()) term += " REQUIRED";
    (option->get_positional() ? positionals : options) += help_row(term, option->get_description());
    if (option->get_positional()) usage += option->get_required() ? " " + name : fmt::format(" [{}{}]", name, more);
  }
  return fmt::format("{}\nUsage: {}\n{}{}\nOptions:\n{}\n{}", app.get_description(), usage,
                     positionals.empty() ? "" : "\nPositionals:\n", positionals, options,
                     command_help.empty() ? "" : help_row("-- COMMAND...", command_help));
}

int run_subcommand(const std::string& name, std::span<const std::string> words) {
  const auto entry = std::ranges::find(subcommands, name, &Subcommand::name);
  if (entry == subcommands.end()) {
    throw InputError(fmt::format("there is no command {}; `ttywire --help` lists them", name));
  }
  CLI::App app(entry->summary, "ttywire " + name);
  const std::unique_ptr<Command> command = entry->make();
  Arguments arguments(app, words);
  command->declare(arguments);
  try {
    arguments.parse(words);
  } catch (const CLI::CallForHelp&) {
    print(help_of(app, arguments.command_help()));
    return exit_clean;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see `ttywire {} --help`", error.what(), name));
  }
  return command->run();
}

Parameter parameter_of(const CLI::Option& option) {
  Parameter parameter{
      .help = option.get_description(), .is_required = option.get_required(), .repeats = option.get_trigger_on_parse()};
  for (const std::string& name : option.get_snames()) parameter.names.push_back("-" + name);
  for (const std::string& name : option.get_lnames()) parameter.names.push_back("--" + name);
  const std::string type = option.get_type_name();
  if (option.get_items_expected_min() > 0) parameter.value = type.empty() ? option.get_name() : type;
  if (contains(type, "|")) {
    for (const std::string_view choice : split(type, '|')) parameter.choices.emplace_back(choice);
  }
  return parameter;
}

}  // namespace

Grammar grammar() {
  Grammar usages;
  for (const Subcommand& entry : subcommands) {
    CLI::App app;
    const std::unique_ptr<Command> command = entry.make();
    Arguments arguments(app);
    command->declare(arguments);
    Usage usage{.name = entry.name, .summary = entry.summary, .command_help = arguments.command_help()};
    for (const CLI::Option* option : app.get_options()) {
      if (option == app.get_help_ptr()) continue;
      (option->get_positional() ? usage.positionals : usage.options).push_back(parameter_of(*option));
    }
    usages.push_back(std::move(usage));
  }
  return usages;
}

Arguments::Arguments(CLI::App& app, std::span<const std::string> words) : app_(&app) {
  // The help lists every option, and a short word such as -qh may hold any.
  const auto needs_all = [](const std::string& word) {
    return word.starts_with("--help") || (word.starts_with('-') && !word.starts_with("--"));
  };
  if (std::ranges::none_of(words, needs_all)) words_ = words;
}

bool Arguments::is_unused(const std::string& name) const {
  const bool is_one_long_name = name.starts_with("--") && name.find_first_of(",{!") == std::string::npos;
  if (!words_ || !is_one_long_name) return false;
  return std::ranges::none_of(*words_, [&](const std::string& word) { return word.starts_with(name); });
}

void Arguments::positional(const std::string& name, std::string& target, const std::string& help, bool is_required) {
  app_->add_option(name, target, help)->type_name("")->required(is_required);
}

void Arguments::operands(const std::string& name, std::vector<std::string>& target, const std::string& help) {
  operands_ = &target;
  app_->add_option(name, target, help)->type_name("");
}

void Arguments::unparsed(const std::string& name, std::vector<std::string>& target, const std::string& help) {
  operands(name, target, help);
  is_unparsed_ = true;
}

void Arguments::flag(const std::string& name, bool& target, const std::string& help) {
  if (is_unused(name)) return;
  app_->add_flag(name, target, help);
}

void Arguments::text(const std::string& name, const std::string& value_name, std::string& target,
                     const std::string& help) {
  if (is_unused(name)) return;
  app_->add_option(name, target, help)->type_name(value_name);
}

void Arguments::optional_text(const std::string& name, const std::string& value_name,
                              std::optional<std::string>& target, const std::string& help) {
  optional_texts_[name] = &target;
  app_->add_flag(name)->description(fmt::format("{}; {}={} names another", help, name, value_name));
}

void Arguments::list(const std::string& name, const std::string& value_name, std::vector<std::string>& target,
                     const std::string& help) {
  if (is_unused(name)) return;
  app_->add_option_function<std::string>(
          name, [&target](const std::string& value) { target.push_back(value); }, help)
      ->type_name(value_name)
      ->trigger_on_parse();
}

void Arguments::choice(const std::string& name, const std::vector<std::string>& choices, std::string& target,
                       const std::string& help) {
  if (is_unused(name)) return;
  const auto is_listed = [choices](const std::string& value) {
    return std::ranges::find(choices, value) != choices.end()
               ? ""
               : fmt::format("{} is not one of {}", value, join(choices, ", "));
  };
  app_->add_option(name, target, help)->type_name(join(choices, "|"))->check(is_listed);
}

void Arguments::number(const std::string& name, const std::string& value_name, double& target, double most,
                       const std::string& help) {
  if (is_unused(name)) return;
  add_number(*app_, name, value_name, target, most, help);
}

void Arguments::count(const std::string& name, const std::string& value_name, unsigned& target, unsigned most,
                      const std::string& help) {
  if (is_unused(name)) return;
  add_number(*app_, name, value_name, target, most, help);
}

void Arguments::command(std::vector<std::string>& target, const std::string& help) {
  command_ = &target;
  command_help_ = help;
}

bool Arguments::takes_value(const std::string& word) const {
  const CLI::Option* option = word.starts_with('-') ? app_->get_option_no_throw(word) : nullptr;
  return option != nullptr && option->get_items_expected_min() > 0;
}

void Arguments::parse(std::span<const std::string> words) {
  if (is_unparsed_ && (words.size() != 1 || words[0] != "--help")) {
    operands_->assign(words.begin(), words.end());
    return;
  }
  std::vector<std::string> own;
  bool has_positional = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    // Operands bypass CLI11, which would take "[a,b]" for a list and drop an empty one.
    if (operands_ != nullptr && *word == "--") {
      operands_->insert(operands_->end(), word + 1, words.end());
      break;
    }
    const bool is_positional = !word->starts_with('-') || word->size() == 1;
    if (operands_ != nullptr && is_positional && std::exchange(has_positional, true)) {
      operands_->push_back(*word);
      continue;
    }
    if (*word == "--") {
      if (command_ == nullptr) throw InputError(fmt::format("{} runs no command; leave out --", app_->get_name()));
      command_->assign(word + 1, words.end());
      if (command_->empty()) throw InputError("-- must be followed by a command");
      break;
    }
    if (const auto found = optional_texts_.find(word->substr(0, word->find('='))); found != optional_texts_.end()) {
      *found->second = word->substr(std::min(found->first.size() + 1, word->size()));
      continue;
    }
    if (const std::string name = word->substr(0, word->size() - 1); word->ends_with('=') && takes_value(name)) {
      own.insert(own.end(), {name, ""});  // After `--name=`, CLI11 would take the next word for the value.
      continue;
    }
    own.push_back(*word);
    if (takes_value(*word) && word + 1 != words.end()) own.push_back(*++word);  // A value may be `--`.
  }
  std::ranges::reverse(own);
  app_->parse(own);
}

int run_command_line(std::vector<std::string> words) {
  if (words.empty()) {
    print_error(overview());
    return exit_bad_input;
  }
  const bool wants_help = words[0] == "help" || words[0] == "--help" || words[0] == "-h";
  if (wants_help && words.size() > 1) return run_subcommand(words[1], std::array{std::string("--help")});
  if (!wants_help && words[0] != "--version") return run_subcommand(words[0], std::span(words).subspan(1));
  print(wants_help ? overview() : "ttywire " TTYWIRE_VERSION "\n");
  return exit_clean;
}

}  // namespace ttywire::cli
