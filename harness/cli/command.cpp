#include "cli/command.hpp"

#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <array>

#include "cli/console.hpp"
#include "support/errors.hpp"
#include "support/text.hpp"

namespace ttywire::cli {
namespace {

struct Subcommand {
  const char* name;
  const char* summary;
  std::unique_ptr<Command> (*make)();
};

constexpr auto subcommands = std::to_array<Subcommand>({
    {"check", "Run an adapter as its host would, and check every byte", check_command},
    {"decode", "Explain the sequences in a stream as they arrive", decode_command},
    {"replay", "Play a recording into a terminal, and show what it holds", replay_command},
    {"record", "Run a program, and save the exact bytes that it writes", record_command},
    {"emit", "Build one cli-agent event and send it to the terminal", emit_command},
    {"hook", "Be the adapter: turn the hook input on stdin into an event", hook_command},
    {"rules", "List the rules, or explain some", rules_command},
});

template <class Number>
void add_number(CLI::App& app, const std::string& name, const std::string& value_name, Number& target, Number most,
                const std::string& help) {
  const auto in_range = [most](const std::string& text) {
    Number value{};
    if (!text.starts_with('-') && CLI::detail::lexical_cast(text, value) && value > 0 && value <= most)
      return std::string();
    return fmt::format("{} is not a {}number above 0 and at most {}", text, std::is_integral_v<Number> ? "whole " : "",
                       most);
  };
  app.add_option(name, target, help)->type_name(value_name)->check(in_range);
}

}  // namespace

Arguments::Arguments(CLI::App& app, std::vector<std::string> after_dashes)
    : app_(&app), after_dashes_(std::move(after_dashes)) {}

void Arguments::positional(const std::string& name, std::string& target, const std::string& help, bool is_required) {
  app_->add_option(name, target, help)->type_name("")->required(is_required);
}

void Arguments::flag(const std::string& name, bool& target, const std::string& help) {
  app_->add_flag(name, target, help);
}

void Arguments::text(const std::string& name, const std::string& value_name, std::string& target,
                     const std::string& help) {
  app_->add_option(name, target, help)->type_name(value_name);
}

void Arguments::list(const std::string& name, const std::string& value_name, std::vector<std::string>& target,
                     const std::string& help) {
  app_->add_option_function<std::string>(
          name, [&target](const std::string& value) { target.push_back(value); }, help)
      ->type_name(value_name)
      ->trigger_on_parse();
}

void Arguments::choice(const std::string& name, const std::vector<std::string>& choices, std::string& target,
                       const std::string& help) {
  const auto is_listed = [choices](const std::string& value) {
    return std::ranges::find(choices, value) != choices.end()
               ? ""
               : fmt::format("{} is not one of {}", value, join(choices, ", "));
  };
  app_->add_option(name, target, help)->type_name(join(choices, "|"))->check(is_listed);
}

void Arguments::number(const std::string& name, const std::string& value_name, double& target, double most,
                       const std::string& help) {
  add_number(*app_, name, value_name, target, most, help);
}

void Arguments::count(const std::string& name, const std::string& value_name, unsigned& target, unsigned most,
                      const std::string& help) {
  add_number(*app_, name, value_name, target, most, help);
}

void Arguments::command(std::vector<std::string>& target, const std::string& help) {
  target = after_dashes_;
  takes_command_ = true;
  app_->footer(fmt::format("  {:<30}{}", "-- COMMAND...", help));
}

int run_command_line(std::vector<std::string> words) {
  const auto dashes = std::ranges::find(words, "--");
  const bool has_dashes = dashes != words.end();
  const std::vector<std::string> after_dashes(has_dashes ? dashes + 1 : dashes, words.end());
  words.erase(dashes, words.end());

  CLI::App app("Read, write and check the escape sequences of coding agents and shells.", "ttywire");
  app.set_version_flag("--version", "ttywire " TTYWIRE_VERSION);
  app.get_formatter()->column_width(32);
  app.require_subcommand(0, 1);
  std::unique_ptr<Command> chosen;
  for (const Subcommand& entry : subcommands) {
    CLI::App* subcommand = app.add_subcommand(entry.name, entry.summary);
    if (words.empty() || words[0] != entry.name) continue;
    chosen = entry.make();
    Arguments arguments(*subcommand, after_dashes);
    chosen->declare(arguments);
    if (has_dashes && !arguments.takes_command())
      throw InputError(fmt::format("{} runs no command; leave out --", entry.name));
    if (has_dashes && after_dashes.empty()) throw InputError("-- must be followed by a command");
  }
  if (!chosen && !words.empty() && !words[0].starts_with('-')) {
    throw InputError(fmt::format("there is no command {}; `ttywire --help` lists them", words[0]));
  }

  const std::string help_hint = fmt::format("ttywire {}--help", chosen ? words[0] + " " : "");
  try {
    std::ranges::reverse(words);
    app.parse(words);
  } catch (const CLI::CallForVersion& version) {
    print(fmt::format("{}\n", version.what()));
    return exit_clean;
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return exit_clean;
  } catch (const CLI::ParseError& error) {
    throw InputError(fmt::format("{}; see `{}`", error.what(), help_hint));
  }
  if (chosen) return chosen->run();
  print_error(app.help());
  return exit_bad_input;
}

}  // namespace ttywire::cli
