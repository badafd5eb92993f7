#include "hosts/live_rules.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "hosts/host_values.hpp"
#include "hosts/template.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Type;
using json::Value;

class LiveReader {
 public:
  LiveReader(const Document& file, const Value& live) : file_(file), live_(live) {}

  [[nodiscard]] LiveRules read() const {
    file_.allow_only(
        live_, {"program", "arguments", "env", "files", "plugin", "settings", "tools", "screens", "dialogs", "keys",
                "exit", "starts_with_prompt", "holds_start", "responses", "optional_fields", "unobserved"});
    LiveRules rules{.program = std::string(file_.required(live_, "program", Type::string).string()),
                    .arguments = words(file_.optional(live_, "arguments", Type::array)),
                    .env = checked(file_.optional(live_, "env", Type::object), setting_names),
                    .files = files(live_),
                    .settings_file = file_.text(live_, "settings"),
                    .tools = checked(file_.required(live_, "tools", Type::object), "text name project"),
                    .responses = file_.optional(live_, "responses", Type::object),
                    .exit_command = file_.text(live_, "exit"),
                    .starts_with_prompt = file_.flag(live_, "starts_with_prompt"),
                    .holds_start = file_.flag(live_, "holds_start"),
                    .optional_fields = file_.texts(live_, "optional_fields"),
                    .unobserved = file_.texts(live_, "unobserved")};
    if (rules.program.empty()) file_.fail(live_["program"], "\"program\" is empty");
    expect_below_home(live_["settings"], rules.settings_file);
    for (const auto& [name, value] : rules.env.members()) file_.expect(value, Type::string, "a variable's value");
    file_.allow_only(rules.tools, {"shell", "write", "question"});
    static_cast<void>(file_.required(rules.tools, "shell", Type::object));
    for (const auto& [kind, tool] : rules.tools.members()) {
      static_cast<void>(file_.required(file_.expect(tool, Type::object, "a tool"), "name", Type::string));
      static_cast<void>(file_.required(tool, "input", Type::object));
    }
    read_plugin(rules);
    read_screens(rules);
    return rules;
  }

 private:
  static constexpr std::string_view setting_names = "model home project root plugin_name entry module probe";

  void check_names(const Value& at, const Value& text, std::string_view names) const {
    static_cast<void>(fill_text(text, [&](std::string_view name) {
      if (std::ranges::count(split(names, ' '), name) == 0)
        file_.fail(at,
                   fmt::format("${{{}}} is not one of the variables here: {}", name, replace_all(names, " ", ", ")));
      return nullptr;
    }));
  }

  Value checked(const Value& pattern, std::string_view names) const {
    check_names(pattern, pattern, names);
    for (const Value& item : pattern.items()) checked(item, names);
    for (const auto& [key, member] : pattern.members()) {
      check_names(member, key, names);
      checked(member, names);
    }
    return pattern;
  }

  Value words(const Value& list) const {
    for (const Value& word : list.items()) file_.expect(word, Type::string, "an argument");
    return checked(list, setting_names);
  }

  void expect_below_home(const Value& at, std::string_view path) const {
    if (path.starts_with('/') || contains(path, "..") || contains(path, "${"))
      file_.fail(at, "a path here is below the scratch home, and has neither .. nor variables");
  }

  [[nodiscard]] Value files(const Value& object) const {
    const Value& found = file_.optional(object, "files", Type::object);
    for (const auto& [path, contents] : found.members()) expect_below_home(contents, path);
    return checked(found, setting_names);
  }

  void read_plugin(LiveRules& rules) const {
    const Value& plugin = section_of(file_, live_, "plugin", {"folder", "arguments", "files", "commands", "link"});
    rules.plugin = {file_.text(plugin, "folder", "plugins/plugin"),
                    words(file_.optional(plugin, "arguments", Type::array)), files(plugin),
                    file_.optional(plugin, "commands", Type::array), file_.text(plugin, "link")};
    expect_below_home(plugin["link"], rules.plugin.link.string());
    expect_below_home(plugin["folder"], rules.plugin.folder.string());
    for (const Value& command : rules.plugin.commands.items()) words(file_.expect(command, Type::array, "a command"));
  }

  [[nodiscard]] std::string pattern(const Value& object, std::string_view key) const {
    std::string text = file_.text(object, key);
    if (const RE2 compiled(text, RE2::Quiet); !compiled.ok())
      file_.fail(object[key], fmt::format("\"{}\" is no regular expression: {}", key, compiled.error()));
    return text;
  }

  void read_screens(LiveRules& rules) const {
    const Value& screens = file_.required(live_, "screens", Type::object);
    file_.allow_only(screens, {"ready", "busy", "dialog", "question"});
    static_cast<void>(file_.required(screens, "ready", Type::string));
    rules.screens = {pattern(screens, "ready"), pattern(screens, "busy"), pattern(screens, "dialog"),
                     pattern(screens, "question")};
    for (const Value& dialog : file_.optional(live_, "dialogs", Type::array).items()) {
      file_.allow_only(file_.expect(dialog, Type::object, "a dialog"), {"shows", "keys"});
      rules.dialogs.push_back({pattern(dialog, "shows"), file_.texts(dialog, "keys")});
    }
    const Value& keys = section_of(file_, live_, "keys", {"approve", "refuse", "interrupt", "delay_ms"});
    const std::int64_t delay = keys.find("delay_ms") != nullptr ? keys["delay_ms"].integer().value_or(-1) : 0;
    if (delay < 0 || delay > 60'000) file_.fail(keys["delay_ms"], R"("delay_ms" takes whole numbers from 0 to 60000)");
    rules.dialog_delay = std::chrono::milliseconds(delay);
    const auto pressed = [&](std::string_view action, const char* usual) {
      return keys.find(action) != nullptr ? file_.texts(keys, action) : std::vector<std::string>{usual};
    };
    rules.keys = {pressed("approve", "enter"), pressed("refuse", "escape"), pressed("interrupt", "escape")};
  }

  const Document& file_;
  const Value& live_;
};

}  // namespace

LiveRules read_live_rules(const Document& file, const Value& root) {
  const Value& live = file.optional(root, "live", Type::object);
  return live.is(Type::null) ? LiveRules() : LiveReader(file, live).read();
}

bool screen_shows(const std::string& screen, const std::string& pattern) {
  return !pattern.empty() && RE2::PartialMatch(screen, RE2("(?m)" + pattern, RE2::Quiet));
}

}  // namespace ttywire
