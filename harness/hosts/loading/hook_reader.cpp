#include "hosts/loading/hook_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <utility>

#include "hosts/loading/field_rules.hpp"
#include "hosts/template.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Type;
using json::Value;

std::string hook_shape(const HookRules& rules) {
  return fmt::format(R"({{"type": "command", "{}": ...}})", rules.command_key);
}

/// What an event's list holds.
std::string entry_shape(const HookRules& rules) {
  return rules.is_flat ? hook_shape(rules) : fmt::format(R"({{"hooks": [{}]}})", hook_shape(rules));
}

/// Whether the hook has a key that takes effect under this host.
bool has_own(const HookRules& rules, const Value& entry, std::string_view key) {
  return entry.find(key) != nullptr && has_field(rules.types.at("command"), key);
}

const Value& command_of(const HookRules& rules, const Value& entry) {
  return entry.is(Type::string) ? entry : entry[command_key_of(rules, entry)];
}

std::optional<std::chrono::milliseconds> timeout_of(const HookRules& rules, const Value& entry) {
  const Value& timeout = entry[entry.find(rules.timeout_key) != nullptr ? rules.timeout_key : "timeout"];
  const double number = std::min(number_in(timeout), 1e9);
  if (timeout.is(Type::null) || (rules.milliseconds_from && !(number > 0))) return std::nullopt;
  const bool is_milliseconds = rules.milliseconds_from && number >= static_cast<double>(*rules.milliseconds_from);
  return std::chrono::ceil<std::chrono::milliseconds>(
      (number > 0 ? number : 1) * (is_milliseconds ? std::chrono::milliseconds(1) : rules.timeout_unit));
}

std::string_view type_of(const HookRules& rules, const Value& entry) {
  return rules.is_type_optional && entry.find("type") == nullptr ? "command" : entry["type"].string();
}

bool is_listed(const std::vector<std::string>& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

bool is_hook_event(const Profile& profile, std::string_view name) {
  return profile.find_event(name) != nullptr && name != profile.settings.program_key;
}

std::string event_named(const Profile& profile, const std::string& key) {
  const auto found =
      std::ranges::find_if(profile.events, [&](const EventRules& each) { return is_listed(each.aliases, key); });
  return found == profile.events.end() ? key : found->name;
}

std::string text_of(const Value& value) { return std::string(value.string()); }

/// The fault for which the host's own validation rejects a hook.
std::optional<Fault> invalid_hook(const HookRules& rules, const Value& entry) {
  if (!entry.is(Type::object)) {
    return Fault{line_of(entry), fmt::format("a hook must be an object, not {}", describe(entry.type())),
                 "write it as " + hook_shape(rules)};
  }
  if (entry.find("type") == nullptr && !rules.is_type_optional)
    return Fault{line_of(entry), "\"type\" is missing", R"(add "type": "command")"};
  const auto type = rules.types.find(type_of(rules, entry));
  if (type != rules.types.end()) return first_fault(type->second, entry);
  std::vector<std::string_view> names;
  names.reserve(rules.types.size());
  for (const auto& each : rules.types) names.emplace_back(each.first);
  return Fault{line_of(entry["type"]),
               fmt::format("there is no hook of type {}", abridge(json::write(entry["type"]), 60)),
               fmt::format("choose the type from {}", join(names, ", "))};
}

/// `is_bare` if the entry is a hook that stands for its own group.
std::optional<Fault> invalid_group(const Profile& profile, const std::string& event, const Value& entry, bool is_bare) {
  const Value& matcher = entry["matcher"];
  if (profile.hooks.refuses_empty_matcher && matcher.is(Type::string) && matcher.string().empty() &&
      profile.event(event).match_mode != MatchMode::ignored) {
    return Fault{line_of(matcher), "\"matcher\" is empty", "to match everything, leave \"matcher\" out"};
  }
  return is_bare ? std::nullopt : first_fault(profile.hooks.group_fields, entry);
}

}  // namespace

std::string command_key_of(const HookRules& rules, const Value& entry) {
  if (has_own(rules, entry, "exec")) return "exec";
  return entry.find(rules.command_key) != nullptr ? rules.command_key : "command";
}

void HookReader::report(RuleId rule, const std::string& file, const Fault& fault, std::optional<Severity> severity) {
  set_.findings.push_back({.rule = rule,
                           .message = fault.cause,
                           .severity = severity.value_or(rule->severity),
                           .fix = fault.fix,
                           .file = file,
                           .line = fault.line});
}

void HookReader::refuse(std::size_t first, const std::string& file, const Fault& fault, const std::string& effect) {
  report("manifest/invalid", file, {fault.line, DocumentError(file, fault.line, fault.cause).what(), fault.fix});
  set_.findings.back().detail = fmt::format("so {} {}", profile_.product, effect);
  drop_from(first, fmt::format("{} refuses {}", profile_.product, file), fault.fix);
}

void HookReader::drop_from(std::size_t first, const std::string& why, const std::string& fix) {
  for (HookGroup& group : std::span(set_.groups).subspan(first)) {
    for (Hook& hook : group.hooks) hook.drop(why, fix);
  }
}

void HookReader::refuse(std::size_t first, const DocumentError& error, const std::string& effect) {
  const char* fix = error.line == 0 ? "correct the file's path, or make it readable" : "correct the file's syntax";
  refuse(first, error.file, {error.line, error.cause, fix}, effect);
}

std::size_t HookReader::list_unread(const std::string& file, const Value& events, const std::string& why,
                                    const std::string& fix) {
  HookSet unread;
  static_cast<void>(HookReader(profile_, unread).read_events(file, events));
  std::size_t count = 0;
  for (HookGroup& group : unread.groups) {
    for (Hook& hook : group.hooks) std::tie(hook.why_not_run, hook.fix) = std::tie(why, fix);
    count += group.hooks.size();
    if (!group.hooks.empty()) set_.groups.push_back(std::move(group));
  }
  return count;
}

std::optional<Fault> HookReader::read_wrapped(const std::string& file, const Value& object) {
  std::optional<Fault> refusal;
  if (const Value* events = object.find("hooks")) refusal = read_events(file, *events);
  for (const json::Member& member : object.members()) {
    if (!is_hook_event(profile_, member.key)) continue;
    const Fault fault{line_of(member.value),
                      fmt::format(R"({} is outside "hooks", where {} does not look)", member.key, profile_.product),
                      R"(put the events inside "hooks", as in {"hooks": {EVENT: [...]}})"};
    if (list_unread(file, Value::object({member}), "it is outside \"hooks\"", fault.fix) == 0) continue;
    if (is_listed(profile_.hooks.strict_events, member.key) && !refusal) {
      refusal = fault;
    } else {
      report("manifest/ignored-hook", file, fault);
    }
  }
  return refusal;
}

std::optional<Fault> HookReader::read_hooks_file(const std::string& file, const Value& object, bool may_be_bare) {
  if (object.find("hooks") == nullptr) {
    if (may_be_bare) return read_events(file, object);
    Fault fault{line_of(object), "\"hooks\" is missing",
                R"(put the events inside "hooks", as in {"hooks": {EVENT: [...]}})"};
    list_unread(file, object, "it is outside \"hooks\"", fault.fix);
    return fault;
  }
  const std::size_t first = set_.groups.size();
  std::optional<Fault> refusal = read_wrapped(file, object);
  switch_off(first, file, object);
  if (const auto version = profile_.hooks.file_version;
      version && object.find("version") != nullptr && object["version"].integer() != version) {
    return Fault{line_of(object["version"]), fmt::format("\"version\" must be the number {}", *version),
                 fmt::format("write \"version\": {}", *version)};
  }
  const std::vector<std::string>& keys = profile_.hooks.allowed_file_keys;
  for (const auto& [key, value] : object.members()) {
    if (keys.empty() || is_listed(keys, key)) continue;
    return Fault{line_of(value), fmt::format("a hooks file cannot have the key \"{}\"", abridge(key, 60)),
                 fmt::format("keep only \"{}\" at the top of the file", join(keys, "\" and \""))};
  }
  return refusal;
}

void HookReader::switch_off(std::size_t first, const std::string& file, const Value& object) {
  const std::string& key = profile_.hooks.file_off_key;
  if (key.empty() || !object[key].is_true()) return;
  const Fault fault{line_of(object[key]), fmt::format("\"{}\" is true, which turns off the hooks of this file", key),
                    fmt::format("remove \"{}\" from {}", key, file)};
  report("manifest/hooks-off", file, fault);
  drop_from(first, fault.cause, fault.fix);
}

std::optional<Fault> HookReader::read_events(const std::string& file, const Value& events) {
  if (!events.is(Type::object)) {
    return Fault{
        line_of(events), fmt::format("\"hooks\" must be an object, not {}", describe(events.type())),
        fmt::format(R"(make each event's name a key, as in "hooks": {{EVENT: [{}]}})", entry_shape(profile_.hooks))};
  }
  for (const auto& [key, groups] : events.members()) {
    const std::string event = event_named(profile_, key);
    if (is_listed(profile_.hooks.non_event_keys, event)) continue;
    HookGroup group{.event = event.empty() ? "\"\"" : event, .file = file};
    const std::size_t first = set_.groups.size();
    const std::size_t known = set_.findings.size();
    const std::optional<Fault> earlier = refusal_;
    for (const Value& entry : one_or_many(groups)) {
      if (groups.is(Type::array) || entry.is(Type::object)) read_group(group, entry);
      ++group.index;
    }
    if (groups.is(Type::array) && is_hook_event(profile_, event)) continue;

    // The host does not look inside, so what else is wrong there does not count.
    set_.findings.erase(set_.findings.begin() + static_cast<std::ptrdiff_t>(known), set_.findings.end());
    refusal_ = earlier;
    Fault fault{line_of(groups), fmt::format("\"{}\" must be an array, not {}", event, describe(groups.type())),
                fmt::format("write it as \"{}\": [{}]", event, entry_shape(profile_.hooks))};
    if (is_hook_event(profile_, event)) {
      bad_entry(group, fault, true);
    } else {
      fault = unknown_event(group, events, fault.line);
    }
    for (std::size_t index = first; index < set_.groups.size(); ++index) {
      for (Hook& hook : set_.groups[index].hooks)
        std::tie(hook.why_not_run, hook.fix) = std::tie(fault.cause, fault.fix);
    }
  }
  return std::exchange(refusal_, std::nullopt);
}

Fault HookReader::unknown_event(const HookGroup& group, const Value& events, std::size_t line) {
  const bool comes_later = is_listed(profile_.later_events, group.event);
  Fault fault{line,
              fmt::format("{} has no event called {}", comes_later ? profile_.name() : profile_.product, group.event),
              comes_later ? "only later versions raise it; to serve both, keep it in a hooks file of its own"
                          : std::string(RuleId("manifest/unknown-event")->fix)};
  report("manifest/unknown-event", group.file, fault, comes_later ? Severity::note : Severity::warning);
  std::vector<std::string_view> names;
  bool loses_others = false;
  for (const EventRules& each : profile_.events) {
    if (!is_hook_event(profile_, each.name)) continue;
    names.emplace_back(each.name);
    loses_others = loses_others || (refuses_unknown_events_ && !refusal_ && events.find(each.name) != nullptr);
  }
  if (!comes_later) set_.findings.back().detail = fmt::format("its events are {}", join(names, ", "));
  if (loses_others) refusal_ = fault;
  return fault;
}

void HookReader::bad_entry(const HookGroup& group, const Fault& fault, bool breaks_rules, Severity severity) {
  if (breaks_rules && (profile_.hooks.is_strict || is_listed(profile_.hooks.strict_events, group.event))) {
    if (!refusal_) refusal_ = fault;
    return;
  }
  report(
      "manifest/ignored-hook", group.file,
      {fault.line, fmt::format("{} skips an entry of {}: {}", profile_.product, group.event, fault.cause), fault.fix},
      severity);
}

void HookReader::read_group(HookGroup group, const Value& entry) {
  const Value& matcher = entry["matcher"];
  group.entry = entry;
  group.matcher = matcher.string();
  const EventRules event = profile_.event(group.event);
  for (const auto& [field, key] : event.opt_in_fields.members()) {
    const Value* flag = find_dotted(entry, key.string());
    if (flag != nullptr && flag->is_true()) set_.requested.emplace(group.event, field);
  }
  group.is_sequential = has_field(profile_.hooks.group_fields, "sequential") && entry["sequential"].is_true();
  group.line = line_of(matcher.is(Type::string) ? matcher : entry);

  const bool is_bare = profile_.hooks.is_flat && entry.find("hooks") == nullptr;
  std::optional<Fault> fault = invalid_group(profile_, group.event, entry, is_bare);
  if (is_bare) {
    group.hooks.push_back(read_hook(group, entry));
    if (fault) {
      bad_entry(group, *fault, !is_lenient_);
      group.hooks.back().drop(fault->cause, fault->fix);
    }
    set_.groups.push_back(std::move(group));
    return;
  }

  const bool breaks_rules = fault || !entry.is(Type::object);
  const bool is_lone_hook =
      !entry.is(Type::object) || (entry.find("hooks") == nullptr && entry.find("command") != nullptr);
  if (is_lone_hook) {
    fault = {line_of(entry), "a hook must be inside a group's \"hooks\"",
             fmt::format("write the entry as {}", entry_shape(profile_.hooks))};
  } else if (!fault && entry.find("hooks") != nullptr && !entry["hooks"].is(Type::array)) {
    fault = {line_of(entry["hooks"]), "a group's \"hooks\" must be an array",
             fmt::format("write the entry as {}", entry_shape(profile_.hooks))};
  }

  for (const Value& item : is_lone_hook ? std::vector{entry} : one_or_many(entry["hooks"])) {
    Hook hook{
        .command = text_of(command_of(profile_.hooks, item)), .file = group.file, .line = line_of(item), .entry = item};
    if (fault) hook.drop(fault->cause, fault->fix);
    group.hooks.push_back(fault ? std::move(hook) : read_hook(group, item));
    group.hooks.back().index = group.hooks.size() - 1;
  }
  if (fault)
    bad_entry(group, *fault, breaks_rules && !is_lenient_, group.hooks.empty() ? Severity::warning : Severity::error);
  set_.groups.push_back(std::move(group));
}

Hook HookReader::read_hook(const HookGroup& group, const Value& entry) {
  const Value& command = command_of(profile_.hooks, entry);
  Hook hook{.command = text_of(command),
            .file = group.file,
            .line = line_of(command.is(Type::null) ? entry : command),
            .entry = entry};
  const std::string_view type = type_of(profile_.hooks, entry);
  if (hook.command.empty()) hook.command = fmt::format("[{}]", abridge(type, 60));
  if (const std::optional<Fault> fault = invalid_hook(profile_.hooks, entry)) {
    bad_entry(group, *fault, !is_lenient_);
    hook.drop(fault->cause, fault->fix);
  } else if (type != "command") {
    // The other types ask a model or a server, and have no way to the terminal.
    hook.command = fmt::format("[{}]", type);
    hook.drop("it is not a command", fmt::format("add a {} hook of type command", group.event));
  } else {
    read_command(group, entry, hook);
  }
  return hook;
}

void HookReader::read_command(const HookGroup& group, const Value& entry, Hook& hook) {
  static const Value unread;
  const FieldRules& fields = profile_.hooks.types.at("command");
  const auto read = [&](std::string_view key) -> const Value& { return has_field(fields, key) ? entry[key] : unread; };
  const auto skip = [&](const Value& at, std::string cause, std::string fix) {
    hook.drop(cause, fix);
    bad_entry(group, {line_of(at.is(Type::null) ? entry : at), std::move(cause), std::move(fix)}, false);
  };

  hook.is_async = read("async").is_true() || read("asyncRewake").is_true();
  hook.name = read("name").string();
  hook.filter = read("if").string();
  hook.directory = read("cwd").string();
  std::string passed = hook.command + hook.directory;
  if (has_field(fields, "exec") ? entry.find("exec") != nullptr : read("args").is(Type::array)) {
    hook.args.emplace();
    for (const Value& argument : entry["args"].items()) passed += hook.args->emplace_back(argument.string());
  }
  for (const auto& [name, value] : read("env").members()) {
    hook.environment[name] = value.is(Type::string) ? value.string() : value.spelling();
    passed += name + hook.environment[name];
  }
  hook.timeout = timeout_of(profile_.hooks, entry);

  if (const Value& command = command_of(profile_.hooks, entry);
      command.is(Type::null) && has_own(profile_.hooks, entry, "powershell")) {
    hook.drop("it has a command only for PowerShell", fmt::format("add \"{}\"", profile_.hooks.command_key));
  } else if (command.string().empty()) {
    skip(command, fmt::format("\"{}\" is missing or empty", profile_.hooks.command_key),
         "give the command as a string");
  } else if (contains(passed, {"\0", 1})) {
    skip(command, "the command contains a NUL", "remove the NUL");
  } else if (!hook.filter.empty() && profile_.event(group.event).match_field != profile_.hooks.if_fields.tool) {
    skip(entry["if"], "\"if\" filters tool calls, and this event has none", "remove \"if\"");
  } else if (const std::string_view shell = read("shell").string(); !shell.empty() && shell != "bash" && !hook.args) {
    hook.drop(fmt::format("ttywire does not run hooks in {}", shell), "check a hook that runs in bash");
  }
  for (const std::string_view key : {"args", "env", "if"}) {
    if (entry.find(key) == nullptr || has_field(fields, key)) continue;
    report("manifest/invalid", group.file,
           {line_of(entry[key]), fmt::format("{} ignores a hook's \"{}\"", profile_.product, key),
            "remove the key, and do its work in the command"},
           Severity::warning);
  }
}

}  // namespace ttywire
