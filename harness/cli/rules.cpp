#include "report/rules.hpp"

#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {
namespace {

std::string markdown_cell(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (contains("\\|*_<$", {&c, 1})) out += '\\';
    out += c;
  }
  return out;
}

class RulesCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("ID", pattern_, "Explain a rule, a family such as host, or a glob");
    arguments.choice("--format", {"text", "json", "markdown"}, format_, "Output format (default: text)");
  }

  int run() override {
    if (pattern_.size() > 1 && pattern_.back() == '/') pattern_.pop_back();
    const std::vector<RuleId> rules = pattern_.empty() ? all_rules() : select_rules(pattern_);
    if (format_ == "json") {
      const auto convert = [](RuleId rule) {
        return json::Value::object(
            {{"id", rule->id}, {"severity", name(rule->severity)}, {"cause", rule->cause}, {"fix", rule->fix}});
      };
      print_json(json::Value::object({{"schema", 1}, {"rules", json_array(rules, convert)}}));
      return exit_clean;
    }
    std::string out = format_ == "markdown" ? "| Rule | Severity | Cause | Fix |\n|---|---|---|---|\n" : "";
    for (const RuleId rule : rules) out += entry(rule);
    print(out);
    return exit_clean;
  }

 private:
  [[nodiscard]] std::string entry(RuleId rule) const {
    const std::string_view severity = name(rule->severity);
    if (format_ == "markdown") {
      return fmt::format("| `{}` | {} | {} | {} |\n", rule->id, severity, markdown_cell(rule->cause),
                         markdown_cell(rule->fix));
    }
    if (pattern_.empty()) {
      return fmt::format("{:<28} {} {}\n", rule->id,
                         palette_.by_severity(rule->severity, fmt::format("{:<8}", severity)), rule->cause);
    }
    return fmt::format("{} ({})\n  cause  {}\n  fix    {}\n", palette_.bold(rule->id),
                       palette_.by_severity(rule->severity, severity), rule->cause, rule->fix);
  }

  std::string pattern_;
  std::string format_ = "text";
  Palette palette_ = stdout_palette();
};

}  // namespace

std::unique_ptr<Command> rules_command() { return std::make_unique<RulesCommand>(); }

}  // namespace ttywire::cli
