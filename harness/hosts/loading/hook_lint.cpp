#include "hosts/loading/hook_lint.hpp"

#include <fmt/format.h>
#include <re2/re2.h>
#include <unistd.h>

#include <algorithm>

#include "hosts/loading/config_file.hpp"
#include "hosts/loading/credentials.hpp"
#include "hosts/loading/shell_words.hpp"
#include "hosts/process/matcher.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using Role = Word::Role;
using Spellings = std::vector<std::string>;

/// Every way in which a command can name the folder that the template `folder` stands for, the usual one first.
Spellings spellings_of(const Profile& profile, std::string_view folder) {
  Spellings spellings;
  for (const auto& [text, value] : profile.placeholders.members()) {
    if (value.string() == folder) spellings.push_back(text);
  }
  for (const auto& [name, value] : profile.env.members()) {
    if (value.string() == folder) spellings.insert(spellings.end(), {"${" + name + "}", "$" + name});
  }
  return spellings;
}

/// The spelling that `text` begins with, before a slash.
std::string_view folder_prefix(std::string_view text, const Spellings& spellings) {
  for (const std::string& spelling : spellings) {
    if (text.starts_with(spelling + "/")) return spelling;
  }
  return {};
}

/// Only the shell knows what such a word names.
bool is_expanded(std::string_view text) { return text.find_first_of("$*?`\\[{") != std::string_view::npos; }

/// Whether a program or a script is looked for from the hook's working directory.
bool is_relative_path(const Word& word) {
  return !word.follows_cd && !word.text.starts_with('/') && !word.text.starts_with('~') &&
         (contains(word.text, "/") || word.role == Role::script);
}

constexpr std::size_t max_script_head = 4096;

std::string head_of(const os::Path& path) {
  std::string head;
  if (!is_credential(path) && ::access(path.c_str(), R_OK) == 0)
    os::read_some(os::open_for_reading(path).get(), head, max_script_head);
  return contains(head, {"\0", 1}) ? "" : head;
}

/// The checks that plugins and settings share.
class HookLint {
 public:
  HookLint(const Profile& profile, HookSet& set) : profile_(profile), set_(set) {}
  HookLint(const HookLint&) = delete;
  HookLint& operator=(const HookLint&) = delete;
  virtual ~HookLint() = default;

  void run() {
    for (const Host& host : builtin_outlines()) {
      for (std::string& spelling : spellings_of(host.newest(), "${root}")) plugin_roots_.push_back(std::move(spelling));
    }
    for (HookGroup& group : set_.groups) {
      group_ = &group;
      bool is_used = group.hooks.empty();
      for (Hook& hook : group.hooks) {
        if (!hook.why_not_run.empty()) continue;
        is_used = true;
        hook_ = &hook;
        check_timeout();
        check_lone_word();
        prepare();
        for (const Word& word : words_of(hook)) {
          if (!check_own_script(word)) check(word);
        }
      }
      if (is_used) remark_on_opt_in_fields();
      if (auto finding = is_used ? matcher_finding(profile_, group.event, group.matcher) : std::nullopt) {
        finding->file = group.file;
        finding->line = group.line;
        set_.findings.push_back(std::move(*finding));
      }
    }
  }

 protected:
  /// May change the hook's command, before its words are checked.
  virtual void prepare() {}
  virtual void check(const Word& word) = 0;
  /// Where the hook's configuration lies: each folder as it is called below the plugin or the home, and on disk.
  [[nodiscard]] virtual std::vector<std::pair<os::Path, os::Path>> own_folders() const = 0;

  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] Hook& hook() const { return *hook_; }
  /// How any built-in host names a plugin's root.
  [[nodiscard]] const Spellings& plugin_roots() const { return plugin_roots_; }

  void add(Finding finding) {
    finding.file = hook_->file;
    finding.line = hook_->line;
    hook_->is_unrunnable |= finding.fails();
    set_.findings.push_back(std::move(finding));
  }

  void add_missing(std::string message, std::string fix) {
    add({.rule = "manifest/missing-script", .message = std::move(message), .fix = std::move(fix)});
  }

  /// `path` is a regular file that `word` names.
  void check_script(const Word& word, const os::Path& path, const std::string& shown, const std::string& chmod_fix) {
    const std::string head = head_of(path);
    const std::size_t end = head.find('\n');
    const bool is_shell = path.extension() == ".sh" || path.extension() == ".bash";
    if (word.role == Role::program && ::access(path.c_str(), X_OK) != 0) {
      add_missing(fmt::format("{} is not executable", shown), chmod_fix);
    } else if ((word.role == Role::program || is_shell) && end != std::string::npos && end > 0 &&
               head[end - 1] == '\r') {
      add({"manifest/crlf-script", fmt::format("{} has CRLF line endings", shown)});
    } else if (is_shell && word.role != Role::argument && word.is_last && !group_->is_program && needs_argument(head)) {
      add({"manifest/empty-argument",
           fmt::format("{} reads $1, and {} gives a hook no argument", shown, profile_.product)});
    } else if (const std::string name = unset_input_variable(head);
               is_shell && word.role != Role::argument && word.is_last && !group_->is_program && !name.empty()) {
      add({.rule = "manifest/empty-argument",
           .message = fmt::format("{} reads ${}, which {} does not set", shown, name, profile_.product),
           .fix = "read the JSON on stdin, as in jq -r .tool_input.file_path"});
    }
  }

 private:
  /// The script takes its text from $1 before it defines a function, and has no other source of it.
  static bool needs_argument(const std::string& head) {
    static const RE2 assignment(R"re((?m)^\w+="?\$(1|\{1\})"?$)re", RE2::Latin1);
    static const RE2 other_source(R"(\(\)|\b(function|set --|cat|jq|read|stdin|python3?|node)\b|\$#|-[zn] )",
                                  RE2::Latin1);
    return head.size() < max_script_head && RE2::PartialMatch(head, assignment) &&
           !RE2::PartialMatch(head, other_source);
  }

  /// Where the host's working directory is not known, a script beside the configuration is taken to be found.
  bool check_own_script(const Word& word) {
    if (!profile_.unknown.contains(Fact::directory) || (word.role != Role::program && word.role != Role::script) ||
        word.follows_cd || word.text.starts_with('/')) {
      return false;
    }
    for (const auto& [folder, real] : own_folders()) {
      if (std::error_code ignored; !is_regular_file(real / word.text, ignored)) continue;
      hook_->folder = folder;
      check_script(word, real / word.text, word.text, "run chmod +x on it");
      return true;
    }
    return false;
  }

  void check_lone_word() {
    const std::string& special = profile_.process.shell_characters;
    std::string command = hook_->command;
    for (const json::Member& placeholder : profile_.placeholders.members())
      command = replace_all(command, placeholder.key, "");
    if (special.empty() || profile_.unknown.contains(Fact::shell) || hook_->args || !contains(command, "\"") ||
        command.find_first_of(special) != std::string::npos) {
      return;
    }
    const std::string cause = fmt::format(
        "{} runs a command of one word without a shell, so its quotes become part of the path", profile_.product);
    const std::string fix = "put the script's interpreter before it, as in bash " + hook_->command;
    add_missing(cause, fix);
    hook_->drop(cause, fix);
  }

  void remark_on_opt_in_fields() {
    const EventRules event = profile_.event(group_->event);
    for (const auto& [field, key] : event.opt_in_fields.members()) {
      if (set_.requested.contains({event.name, field})) continue;
      set_.remarks.push_back(fmt::format(R"(The input of {} has no "{}", since none of its groups sets {} to true.)",
                                         event.name, field, key.string()));
    }
  }

  /// A variable such as $TOOL_INPUT that the script takes its input from, though nothing sets it. Or else empty.
  [[nodiscard]] std::string unset_input_variable(const std::string& head) const {
    static const RE2 variable(R"((?m)^[^#\n]*\$\{?((?:CLAUDE_)?TOOL_(?:INPUT|NAME|OUTPUT))\b)", RE2::Latin1);
    static const RE2 other_source(R"((?m)^[^#\n]*\b(source|eval|cat|jq|read|stdin|python3?|node)\b|^\s*\. )",
                                  RE2::Latin1);
    std::string name;
    if (head.size() >= max_script_head || !RE2::PartialMatch(head, variable, &name) ||
        RE2::PartialMatch(head, other_source))
      return {};
    const bool is_set = contains(head + hook_->command, name + "=") || profile_.env.find(name) != nullptr ||
                        set_.environment.contains(name) || hook_->environment.contains(name);
    return is_set ? "" : name;
  }

  void check_timeout() {
    if (!hook_->timeout) return;
    const auto given = hook_->timeout->count();
    const auto warn = [&](std::string_view unit, std::string detail, std::string fix) {
      add({.rule = "manifest/invalid",
           .message = fmt::format("{} counts a hook's timeout in {}", profile_.product, unit),
           .detail = std::move(detail),
           .severity = Severity::warning,
           .fix = std::move(fix)});
    };
    if (profile_.hooks.timeout_unit.count() == 1) {
      if (given < 200)
        warn("milliseconds", fmt::format("this hook is given {} ms", given), "multiply the timeout by 1000");
    } else if (!profile_.hooks.milliseconds_from && given > 0 && given % 1'000'000 == 0 && given % 3'600'000 != 0) {
      // Someone who means a long wait writes whole hours or minutes, and not thousands of seconds.
      warn("seconds", fmt::format("this hook is given {} seconds, or about {} minutes", given / 1000, given / 60'000),
           "if milliseconds were meant, divide the timeout by 1000");
    }
  }

  const Profile& profile_;
  HookSet& set_;
  Spellings plugin_roots_;
  const HookGroup* group_ = nullptr;
  Hook* hook_ = nullptr;
};

class PluginLint final : public HookLint {
 public:
  PluginLint(const Profile& profile, HookSet& set, const os::Path& root)
      : HookLint(profile, set), root_(root), roots_(spellings_of(profile, "${root}")) {}

 private:
  void check(const Word& word) override {
    check_option(word);
    for (const std::string& spelling : roots_) {
      if (const std::size_t at = word.text.find(spelling); at != std::string::npos) {
        check_rooted(word, word.quotes[at], word.text.substr(at + spelling.size()), at == 0);
        return;
      }
    }
    if ((word.role != Role::program && word.role != Role::script) || word.is_guarded || roots_.empty()) return;
    if (const std::string_view foreign = folder_prefix(word.text, plugin_roots()); !foreign.empty()) {
      add_missing(fmt::format("{} does not set {}", profile().product, foreign),
                  fmt::format("write \"{}\" in its place", roots_[0]));
    } else if (profile().process.runs_in_plugin && is_relative_path(word) && !is_expanded(word.text)) {
      check_relative(word);
    } else if (word.role == Role::program && !word.text.empty() && !contains(word.text, "/") && word.text != "." &&
               is_present(root_ / "bin" / word.text) && !contains(hook().command, "PATH=") &&
               !os::find_program(word.text, os::current_environment()["PATH"])) {
      add_missing(fmt::format("{} is not found: a plugin's bin/ is not on a hook's PATH", word.text),
                  fmt::format("write it as \"{}/bin/{}\"", roots_[0], word.text));
    }
  }

  /// A plugin may name its own script by the path at which the host installs it. The check has it somewhere else.
  void prepare() override {
    const std::string& below = profile().plugin.install_folder;
    if (below.empty() || roots_.empty() || hook().args) return;
    const RE2 installed(fmt::format(R"((?:~|\$HOME|\$\{{HOME\}})/{}/[\w.-]+/[\w.-]+/)", RE2::QuoteMeta(below)),
                        RE2::Latin1);
    const std::string command = hook().command;
    const std::string root = contains(command, "\"") ? roots_[0] : fmt::format("\"{}\"", roots_[0]);
    if (RE2::GlobalReplace(&hook().command, installed, root + "/") == 0) return;
    add({"manifest/invalid",
         "a hook names the folder of an installed plugin, whose name depends on how it was installed",
         command + "\nit was checked as if that were this plugin's folder", Severity::warning,
         fmt::format("begin the path with \"{}\"", roots_[0])});
  }

  void check_relative(const Word& word) {
    const std::string& directory = hook().directory;
    if (directory.empty()) {
      check_rooted(word, '"', "/" + word.text, true);
    } else if (!is_expanded(directory) && !directory.starts_with('/') && is_present(root_ / directory / word.text)) {
      add_missing(fmt::format("\"cwd\" begins in the user's project, so {} is not looked for in the plugin", word.text),
                  fmt::format("begin \"cwd\" with {}, or leave it out", roots_[0]));
    }
  }

  [[nodiscard]] std::vector<std::pair<os::Path, os::Path>> own_folders() const override {
    const os::Path beside = os::Path(profile().plugin.hooks_file()).parent_path();
    return {{"", root_}, {beside, root_ / beside}};
  }

  void check_option(const Word& word) {
    const PluginRules& rules = profile().plugin;
    const auto has = [&](const std::string& text) { return !text.empty() && contains(word.text, text); };
    if ((!has(rules.option_variable) && !has(rules.option_placeholder)) || contains(word.text, ":-")) return;
    add({.rule = "manifest/invalid",
         .message =
             "a hook reads an option of the plugin, which has no value, not even its default, until the user sets it",
         .severity = Severity::note,
         .fix = fmt::format("let the hook work without it; --env {}NAME=VALUE checks it with a value",
                            rules.option_variable)});
  }

  void check_rooted(const Word& word, char quote, const std::string& rest, bool is_at_start) {
    if (quote == ' ') {
      add({"manifest/unquoted-root",
           fmt::format("{} is not quoted, so a space in the install path stops the hook", roots_[0]), hook().command,
           Severity::warning,
           fmt::format("put the path in double quotes, as in {}\"{}/script\"",
                       profile().process.shell_characters.empty() ? "" : "bash ", roots_[0])});
    } else if (quote == '\'' && !profile().process.pastes_placeholders && word.role == Role::program) {
      add({"manifest/unquoted-root", fmt::format("single quotes keep the shell from expanding {}", roots_[0]),
           hook().command, Severity::error, "put the path in double quotes"});
    }
    const os::Path path = root_.string() + rest;
    const bool is_script = (word.role == Role::program && is_at_start) || has_script_ending(path);
    if (!is_script || is_expanded(rest) || quote == '(' || word.role == Role::redirection) return;
    const std::string shown = rest.substr(rest.starts_with('/') ? 1 : 0);
    const std::string fix(RuleId("manifest/missing-script")->fix);
    if (std::error_code ignored; is_regular_file(path, ignored)) {
      check_script(word, path, shown, fix);
    } else {
      add_missing(fmt::format("the plugin has no file {}", shown), fix);
    }
  }

  const os::Path& root_;
  Spellings roots_;
};

class SettingsLint final : public HookLint {
 public:
  SettingsLint(const Profile& profile, HookSet& set, const SettingsPlace& place)
      : HookLint(profile, set), place_(place), projects_(spellings_of(profile, "${project}")) {}

 private:
  void check(const Word& word) override {
    if ((word.role != Role::program && word.role != Role::script) || word.is_guarded || word.text.empty() ||
        has_fallback())
      return;
    const std::string& text = word.text;
    const char quote = word.quotes[0];
    const std::string_view home = folder_prefix(text, homes_);
    const std::string_view project = folder_prefix(text, projects_);
    const std::string rest = text.substr(home.empty() && project.empty() ? 0 : home.size() + project.size() + 1);
    if (const std::string_view root = folder_prefix(text, plugin_roots()); !root.empty()) {
      add_missing(fmt::format("{} is set only for a plugin's hooks", root),
                  "give the script's path from the home folder or the project");
    } else if (!home.empty() && quote == 'a') {
      add_missing(fmt::format("no shell runs this command, so {} is not expanded", home), "write the path in full");
    } else if (home == "~" && quote != ' ') {
      add_missing("quotes keep the shell from expanding ~", fmt::format("write it as \"$HOME/{}\"", rest));
    } else if (is_expanded(rest) || rest.starts_with('~')) {
      return;
    } else if (!home.empty()) {
      check_below(word, rest, place_.is_home || (!place_.is_repository && place_.is_in_folder(rest)));
    } else if (text.starts_with('/')) {
      check_absolute(word);
    } else if (!project.empty()) {
      check_in_project(word, os::Path(rest).lexically_normal());
    } else if (is_relative_path(word) && !is_expanded(hook().directory) && !hook().directory.starts_with('/')) {
      check_in_project(word, (os::Path(hook().directory) / rest).lexically_normal());
    }
  }

  [[nodiscard]] std::vector<std::pair<os::Path, os::Path>> own_folders() const override {
    const os::Path real = std::filesystem::absolute(hook().file).lexically_normal().parent_path();
    // The hooks of a repository's own settings file run at its top.
    if (place_.is_repository && real == place_.folder) return {};
    return {{place_.name / real.lexically_relative(place_.folder), real}};
  }

  /// With `A || B`, A may be meant to be missing. `|| true` only hides that it is.
  [[nodiscard]] bool has_fallback() const {
    static const RE2 fallback(R"(\|\|\s*([^\st:e]|t[^r]|e[^x]))", RE2::Latin1);
    return RE2::PartialMatch(hook().command, fallback);
  }

  void check_in_project(const Word& word, const os::Path& relative) {
    if (!place_.is_home) {
      check_below(word, relative, !place_.base.empty() || place_.is_in_folder(relative));
    } else if (is_present(place_.real(relative))) {
      add_missing(fmt::format("{} is looked for in the project, and the file is in the home folder", word.text),
                  fmt::format("write it as ~/{}", relative.string()));
    } else {
      hook().drop(fmt::format("{} belongs to a project, and these are the home folder's settings", word.text),
                  "check a project that has the script");
    }
  }

  /// Unless `is_certain`, the file may well be in a folder that was not given to us.
  void check_below(const Word& word, const os::Path& relative, bool is_certain) {
    const os::Path path = place_.real(relative.relative_path());
    if (std::error_code ignored; is_regular_file(path, ignored)) {
      check_script(word, path, word.text, "run chmod +x on it");
      if (is_credential(path) || contains("/" + relative.string(), "/../")) {
        hook().drop(fmt::format("{} is among credentials or outside the folder that was checked", word.text),
                    "move the script");
      }
    } else if (is_certain) {
      add_missing(fmt::format("there is no file {}", word.text), "correct the path, or add the script");
    } else {
      hook().drop(fmt::format("{} is outside the folder that was checked", word.text),
                  "check the folder that holds it");
    }
  }

  void check_absolute(const Word& word) {
    static const RE2 in_home("/(?:Users|home)/[^/]+/(.*)", RE2::Latin1);
    std::string rest;
    if (std::error_code ignored; std::filesystem::is_regular_file(word.text, ignored)) {
      check_script(word, word.text, word.text, "run chmod +x on it");
    } else if (RE2::FullMatch(word.text, in_home, &rest) &&
               !is_present(word.text.substr(0, word.text.size() - rest.size()))) {
      add_missing(fmt::format("{} is in a home folder that this machine does not have", word.text),
                  hook().args ? "write this machine's path"
                              : fmt::format("write it as ~/{}, and see that the file is there", rest));
    } else {
      add_missing(fmt::format("there is no file {}", word.text),
                  "correct the path, or name the program without its folder");
    }
  }

  const SettingsPlace& place_;
  Spellings homes_{"~", "$HOME", "${HOME}"};
  Spellings projects_;
};

}  // namespace

void lint_plugin(const Profile& profile, HookSet& set, const os::Path& root) { PluginLint(profile, set, root).run(); }

void lint_settings(const Profile& profile, HookSet& set, const SettingsPlace& place) {
  SettingsLint(profile, set, place).run();
}

}  // namespace ttywire
