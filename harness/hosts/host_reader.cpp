#include "hosts/host_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "hosts/host_model.hpp"
#include "hosts/host_values.hpp"
#include "hosts/loading/field_rules.hpp"
#include "hosts/template.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Type;
using json::Value;

/// JSON Merge Patch, RFC 7396.
Value patched(Value target, const Value& patch) {
  if (!patch.is(Type::object)) return patch;
  if (!target.is(Type::object)) {
    target = Value::object();
    target.set_offset(patch.offset());
  }
  for (const json::Member& change : patch.members()) {
    target.set(change.key, patched(target[change.key], change.value));
    if (change.value.is(Type::null)) {
      std::erase_if(target.members(), [&](const json::Member& member) { return member.key == change.key; });
    }
  }
  return target;
}

/// Reads a host file as it stands for one range of versions.
class ProfileReader {
 public:
  ProfileReader(const Document& file, const Value& root, bool is_outline = false)
      : file_(file), is_outline_(is_outline) {
    file_.allow_only(
        root, {"schema",   "name",     "product",        "version",       "verified", "runtime",         "terminal",
               "plugin",   "hooks",    "settings",       "process",       "module",   "placeholders",    "env",
               "matchers", "reply",    "transcript",     "fuzz",          "values",   "events",          "tools",
               "steps",    "captured", "older_versions", "first_version", "live",     "ready_made_hook", "unknown"});
    for (const auto& [name, value] : file_.optional(root, "values", Type::object).members()) {
      if (is_host_variable(name)) file_.fail(value, fmt::format("\"{}\" is the name of a variable", name));
    }
    values_ = root["values"];
    root_.set_offset(root.offset());
    for (const auto& [key, value] : root.members()) {
      const bool is_left_out = is_outline && (key == "steps" || key == "captured" || key == "live");
      if (key != "values" && key != "older_versions" && !is_left_out) root_.set(key, with_values(value, 0));
    }
  }

  /// `later_events` are those of the newest version, if this is an older one.
  Profile read(std::vector<std::string> later_events = {}) && {
    profile_.later_events = std::move(later_events);
    profile_.slug = required_text(root_, "name");
    if (profile_.slug == "all" ||
        profile_.slug.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
      file_.fail(root_["name"], R"("name" must be lower-case letters, digits, hyphens and underscores, and not "all")");
    }
    profile_.product = required_text(root_, "product");
    profile_.ready_made_hook = file_.text(root_, "ready_made_hook");
    profile_.is_verified = !optional_version(file_, root_, "verified").empty();
    read_unknown();
    profile_.runtime = choice<Runtime>(root_, "runtime", {{"process", Runtime::process}, {"module", Runtime::module}});
    profile_.first_version = optional_version(file_, root_, "first_version");
    // Events take their default from this, and the rest of "reply" can be read only after them.
    profile_.reply.plain_stdout = plain_stdout(root_["reply"]);
    for (const auto& [name, entry] : file_.required(root_, "events", Type::object).members()) read_event(name, entry);
    if (profile_.runtime == Runtime::process) {
      read_process();
      read_reply();
    } else {
      read_module();
    }
    read_terminal();
    read_transcript();
    profile_.env = environment(root_);
    const Value& fuzz = section_of(file_, root_, "fuzz", {"kept_fields", "no_lone_surrogates"});
    profile_.fuzz = {file_.texts(fuzz, "kept_fields"), !file_.flag(fuzz, "no_lone_surrogates")};
    profile_.tools = checked(section_of(file_, root_, "tools", {"shell", "write", "question", "other"}));
    for (const auto& [kind, tool] : profile_.tools.members()) required_text(tool, "name");
    if (is_outline_) return std::move(profile_);
    for (const auto& [name, entry] : file_.required(root_, "steps", Type::object).members()) read_step(name, entry);
    // Most hosts have no reminder, and then an unanswered request is an ordinary one.
    if (const auto ask = profile_.steps.find({Action::ask, Variant::plain}); ask != profile_.steps.end())
      profile_.steps.try_emplace({Action::ask, Variant::unanswered}, ask->second);
    read_captured();
    profile_.live = read_live_rules(file_, root_);
    return std::move(profile_);
  }

 private:
  /// Puts each of the file's named values in the place of a reference to it.
  Value with_values(const Value& value, std::size_t depth) {
    size_ += 16 + value.string().size();
    if (size_ > max_host_file || depth > json::max_depth) {
      file_.fail(value, fmt::format("with its values filled in, the file is over {} MiB or nested more than {} deep",
                                    max_host_file >> 20U, json::max_depth));
    }
    const auto reference = whole_reference(value);
    if (const Value* named = reference ? values_.find(*reference) : nullptr) return with_values(*named, depth + 1);
    if (!value.is(Type::array) && !value.is(Type::object)) return value;
    Value result = value.is(Type::array) ? Value::array() : Value::object();
    result.set_offset(value.offset());
    for (const Value& item : value.items()) result.items().push_back(with_values(item, depth + 1));
    for (const auto& [key, member] : value.members()) {
      size_ += key.size();
      set_or_spread(result, key, with_values(member, depth + 1));
    }
    return result;
  }

  /// Returns a template, once every name in it is known to be a variable.
  Value checked(const Value& pattern, bool has_input = false) const {
    check_names(pattern, has_input);
    return pattern;
  }

  void check_names(const Value& pattern, bool has_input) const {
    for (const Value& item : pattern.items()) check_names(item, has_input);
    for (const json::Member& member : pattern.members()) check_names(member.value, has_input);
    if (!contains(pattern.string(), "${")) return;
    static_cast<void>(fill_text(pattern, [&](std::string_view name) {
      const std::vector<std::string_view> path = split(name, '.');
      const auto has_member = [&](const json::Member& tool) { return tool.value.find(path[1]) != nullptr; };
      if (!is_host_variable(path[0]) || (path[0] == "input" && !has_input) ||
          (path[0] == "tool" && path.size() > 1 && std::ranges::none_of(root_["tools"].members(), has_member))) {
        file_.fail(
            pattern,
            fmt::format("${{{}}} is not a variable here; an entry of \"values\" can be named only by a whole string",
                        name));
      }
      return nullptr;
    }));
  }

  void refuse_keys(std::initializer_list<std::string_view> keys, std::string_view runtime) const {
    for (const std::string_view key : keys) {
      if (const Value* found = root_.find(key))
        file_.fail(*found, fmt::format(R"("{}" is only for a host whose "runtime" is "{}")", key, runtime));
    }
  }

  std::string required_text(const Value& object, std::string_view key) const {
    const std::string_view text = file_.required(object, key, Type::string).string();
    if (text.empty() || contains(text, {"\0", 1}))
      file_.fail(object[key], fmt::format("\"{}\" is empty or contains a NUL", key));
    return std::string(text);
  }

  /// The first choice holds if the key is absent.
  template <class T>
  [[nodiscard]] T choice(const Value& object, std::string_view key, const Choices<T>& choices) const {
    return object.find(key) == nullptr ? choices[0].second
                                       : file_.choice(object[key], fmt::format("\"{}\"", key), choices);
  }

  [[nodiscard]] Value aliases_of(const Value& object) const {
    const Value& aliases = file_.optional(object, "aliases", Type::object);
    for (const auto& [name, list] : aliases.members()) {
      for (const Value& alias : file_.expect(list, Type::array, "a list of aliases").items())
        file_.expect(alias, Type::string, "an alias");
    }
    return aliases;
  }

  [[nodiscard]] Value string_template(const Value& object, std::string_view key, bool has_input = false) const {
    return checked(file_.optional(object, key, Type::string), has_input);
  }

  [[nodiscard]] Value environment(const Value& object) const {
    for (const auto& [name, value] : file_.optional(object, "env", Type::object).members()) {
      if (name.empty() || contains(name, "=")) file_.fail(value, "this cannot be an environment variable");
      file_.expect(value, Type::string, "a variable's value");
    }
    return checked(object["env"]);
  }

  [[nodiscard]] PlainStdout plain_stdout(const Value& object) const {
    using enum PlainStdout;
    if (object.find("plain_stdout") == nullptr) return profile_.reply.plain_stdout;
    return choice<PlainStdout>(
        object, "plain_stdout",
        {{"discard", discard}, {"model", model}, {"user", user}, {"fail", fail}, {"result", result}});
  }

  void read_process() {
    refuse_keys({"module"}, "module");
    profile_.plugin = read_plugin_rules(file_, root_);
    profile_.hooks = read_hook_rules(file_, root_);
    profile_.settings = read_settings_rules(file_, root_);
    const Value& process = section_of(file_, root_, "process",
                                      {"shell", "stdio", "final_newline", "pastes_placeholders",
                                       "merges_equal_commands", "sequential", "runs_in_plugin", "shell_characters"});
    profile_.process = {file_.text(process, "shell", "/bin/sh"),
                        choice<bool>(process, "stdio", {{"pipes", false}, {"sockets", true}}),
                        file_.flag(process, "final_newline"),
                        file_.flag(process, "pastes_placeholders"),
                        file_.flag(process, "merges_equal_commands"),
                        file_.flag(process, "sequential"),
                        file_.flag(process, "runs_in_plugin"),
                        file_.text(process, "shell_characters")};
    profile_.placeholders = checked(placeholders_of(file_, root_));
    const Value& matchers = section_of(file_, root_, "matchers", {"separators", "name_characters", "aliases"});
    profile_.matchers = {file_.text(matchers, "separators", "|"), file_.text(matchers, "name_characters", "_"),
                         aliases_of(matchers)};
    if (!profile_.settings.program_key.empty()) known_event(root_["settings"]["program_key"]);
    for (const Value& event : root_["hooks"]["strict"].items()) known_event(event);
  }

  void read_reply() {
    const Value& reply = section_of(
        file_, root_, "reply",
        {"blocking_exits", "plain_stdout", "allowed_keys", "stderr_is_reply", "fields", "event_field", "decisions"});
    const Value& exits = section_of(file_, reply, "blocking_exits", {"from", "to"});
    const auto bound = [&](std::string_view key) {
      return exits.is(Type::null) ? 0 : count_of(file_, file_.required(exits, key, Type::number), key);
    };
    profile_.reply = {bound("from"),
                      bound("to"),
                      plain_stdout(reply),
                      file_.texts(reply, "allowed_keys"),
                      file_.flag(reply, "stderr_is_reply"),
                      read_field_rules(file_, reply, "fields"),
                      file_.text(reply, "event_field")};
    for (const Value& entry : file_.optional(reply, "decisions", Type::array).items()) {
      file_.allow_only(file_.expect(entry, Type::object, "a decision"), {"event", "when", "effect"});
      if (std::ranges::count(profile_.later_events, entry["event"].string()) == 0) event_of(entry);
      profile_.reply.decisions.push_back(
          {required_text(entry, "event"), file_.required(entry, "when", Type::object), required_text(entry, "effect")});
    }
  }

  void read_module() {
    using enum ModuleInterface;
    refuse_keys({"plugin", "settings", "hooks", "process", "placeholders", "matchers", "reply"}, "process");
    const Value& rules = file_.required(root_, "module", Type::object);
    file_.allow_only(rules, {"interface", "folders", "request_ids", "never_called", "always_starts"});
    checked(rules["request_ids"]);
    profile_.module = {file_.choice<ModuleInterface>(file_.required(rules, "interface", Type::string), "\"interface\"",
                                                     {{"opencode1", opencode1}, {"opencode2", opencode2}, {"pi", pi}}),
                       file_.texts(rules, "folders"), file_.texts(rules, "request_ids"),
                       file_.optional(rules, "never_called", Type::object), file_.flag(rules, "always_starts")};
  }

  void read_unknown() {
    using enum Fact;
    const Choices<Fact> facts{{"tty", tty},     {"stdout", standard_output}, {"stderr", standard_error},
                              {"shell", shell}, {"directory", directory},    {"dialog", dialog},
                              {"tool", tool},   {"transcript", transcript}};
    for (const auto& [key, words] : file_.optional(root_, "unknown", Type::object).members()) {
      profile_.unknown[file_.choice(word_at(words, key), "a key of \"unknown\"", facts)] =
          required_text(root_["unknown"], key);
    }
    if (profile_.unknown.contains(standard_output)) profile_.reply.plain_stdout = PlainStdout::unknown;
  }

  void read_terminal() {
    const bool is_unknown = profile_.unknown.contains(Fact::tty);
    if (!is_unknown) static_cast<void>(file_.required(root_, "terminal", Type::object));
    const Value& terminal =
        section_of(file_, root_, "terminal", {"tty", "terminal_sequence", "advice", "unreachable", "ignored_by_warp"});
    profile_.terminal = {is_unknown || file_.required(terminal, "tty", Type::boolean).is_true(), std::nullopt,
                         file_.text(terminal, "advice"), file_.text(terminal, "unreachable"),
                         file_.flag(terminal, "ignored_by_warp")};
    const Value& relay =
        section_of(file_, terminal, "terminal_sequence", {"osc", "max_bytes", "verbatim", "event", "when"});
    if (relay.is(Type::null)) return;
    RelayRules& rules = profile_.terminal.relay.emplace();
    for (const Value& number : file_.required(relay, "osc", Type::array).items())
      rules.osc_numbers.push_back(count_of(file_, number, "osc"));
    if (const Value* limit = relay.find("max_bytes"))
      rules.max_bytes = static_cast<std::size_t>(count_of(file_, *limit, "max_bytes"));
    rules.is_verbatim = file_.flag(relay, "verbatim");
    if (relay.find("event") != nullptr) rules.event = event_of(relay);
    rules.when = file_.optional(relay, "when", Type::object);
  }

  void read_transcript() {
    const Value& transcript = section_of(file_, root_, "transcript", {"format", "path", "lags"});
    if (transcript.is(Type::null)) return;
    profile_.transcript = {
        file_.choice(file_.required(transcript, "format", Type::string), "\"format\"", transcript_writers()),
        string_template(transcript, "path"), file_.flag(transcript, "lags")};
    // The file is written and removed, so it must lie in the scratch folder whatever the scenario's text is.
    const std::string path = fill_text(transcript["path"], [&](std::string_view name) {
      static const Value harmless = "x";
      static const Value up = "..";
      return contains(" home session session_short project_dashed version ", fmt::format(" {} ", name)) ? &harmless
                                                                                                        : &up;
    });
    if (!path.empty() && (!transcript["path"].string().starts_with("${home}/") || contains(path, ".."))) {
      file_.fail(transcript["path"],
                 "\"path\" must stay below ${home}/, and may use ${session}, ${session_short}, ${project_dashed} and "
                 "${version}");
    }
  }

  void read_event(const std::string& name, const Value& entry) {
    file_.allow_only(file_.expect(entry, Type::object, "an event"),
                     {"matcher", "plain_stdout", "expects_reply", "env", "callback", "hidden", "cannot_block",
                      "any_failure_blocks", "aliases", "opt_in_fields"});
    const Value& matcher =
        section_of(file_, entry, "matcher", {"field", "mode", "values", "examples", "aliases", "no_wildcard"});
    const auto mode = choice<MatchMode>(matcher, "mode",
                                        {{"names", MatchMode::names},
                                         {"regex", MatchMode::regex},
                                         {"full-regex", MatchMode::full_regex},
                                         {"equal", MatchMode::equal}});
    profile_.events.push_back({.name = name,
                               .match_mode = matcher.is(Type::null) ? MatchMode::ignored : mode,
                               .match_field = file_.text(matcher, "field"),
                               .match_values = file_.texts(matcher, "values"),
                               .match_examples = file_.texts(matcher, "examples"),
                               .plain_stdout = plain_stdout(entry),
                               .expects_reply = file_.flag(entry, "expects_reply"),
                               .env = environment(entry),
                               .callback = file_.text(entry, "callback", name),
                               .is_hidden = file_.flag(entry, "hidden"),
                               .cannot_block = file_.flag(entry, "cannot_block"),
                               .any_failure_blocks = file_.flag(entry, "any_failure_blocks"),
                               .has_no_wildcard = file_.flag(matcher, "no_wildcard"),
                               .match_aliases = aliases_of(matcher),
                               .aliases = file_.texts(entry, "aliases"),
                               .opt_in_fields = file_.optional(entry, "opt_in_fields", Type::object)});
    for (const json::Member& field : entry["opt_in_fields"].members()) required_text(entry["opt_in_fields"], field.key);
  }

  std::string known_event(const Value& name) const {
    const std::string_view event = file_.expect(name, Type::string, "an event's name").string();
    if (profile_.find_event(event) == nullptr) file_.fail(name, fmt::format(R"("events" has no "{}")", event));
    return std::string(event);
  }

  std::string event_of(const Value& entry) const { return known_event(file_.required(entry, "event", Type::string)); }

  [[nodiscard]] Value tool_of(const Value& entry) const {
    return checked(section_of(file_, entry, "tool", {"name", "input", "preview", "dialog_title"}), true);
  }

  /// Lists may be nested, so that a named value can stand for several calls.
  void read_calls(const Value& entry, StepRules& step) const {
    if (entry.is(Type::array)) {
      for (const Value& item : entry.items()) read_calls(item, step);
      return;
    }
    check_names(entry, false);
    if (file_.expect(entry, Type::object, "a call").find("record") != nullptr) {
      file_.allow_only(entry, {"record", "text", "fields"});
      step.calls.push_back({.input = file_.optional(entry, "fields", Type::object),
                            .record = choice(entry, "record", record_names()),
                            .text = string_template(entry, "text")});
    } else {
      file_.allow_only(entry, {"event", "input", "if"});
      const Type type = profile_.runtime == Runtime::module ? Type::array : Type::object;
      step.calls.push_back({event_of(entry), file_.required(entry, "input", type), string_template(entry, "if")});
    }
  }

  void read_step(const std::string& name, const Value& entry) {
    file_.allow_only(file_.expect(entry, Type::object, "a step"),
                     {"calls", "also", "optional", "tool", "no_hook", "impossible", "remark", "drops_terminal_sequence",
                      "main_events"});
    const std::size_t slash = name.find('/');
    const ActionSpec spec = file_.choice(word_at(entry, name.substr(0, slash)), "a step", step_actions());
    const bool is_impossible = entry.find("impossible") != nullptr;
    StepRules step{.name = name,
                   .remark = file_.text(entry, "remark"),
                   .limit = string_template(entry, is_impossible ? "impossible" : "no_hook"),
                   .ends_case = is_impossible,
                   .is_optional = file_.flag(entry, "optional"),
                   .tool = tool_of(entry),
                   .drops_terminal_sequence = file_.flag(entry, "drops_terminal_sequence"),
                   .main_events = file_.texts(entry, "main_events")};
    for (const Value& event : one_or_many(entry["main_events"])) known_event(event);
    if (const Value* calls = entry.find("calls")) read_calls(*calls, step);
    if (is_empty(step.limit) ==
        std::ranges::all_of(step.calls, [](const CallRules& call) { return call.record.has_value(); })) {
      file_.fail(entry, R"(a step needs either an event in "calls", or a reason in "no_hook" or "impossible")");
    }

    std::vector<Variant> variants{
        slash == std::string::npos ? Variant::plain
                                   : file_.choice(word_at(entry, name.substr(slash + 1)), "a variant", spec.variants)};
    for (const Value& other : one_or_many(entry["also"]))
      variants.push_back(file_.choice(other, "\"also\"", spec.variants));
    for (const Variant variant : variants) {
      if (!profile_.steps.emplace(std::pair(spec.action, variant), step).second) {
        file_.fail(entry, fmt::format("the step {} is described twice", step_name(spec.action, variant)));
      }
    }
  }

  /// A `hook` step brings its own input, so a host file has nothing to say of it.
  static Choices<ActionSpec> step_actions() { return {action_specs().begin(), action_specs().end() - 1}; }

  void read_captured() {
    const Value& captured =
        section_of(file_, root_, "captured",
                   {"event_field", "event_by_field", "session", "project", "transcript", "prompt", "rules"});
    const auto field = [&](std::string_view key) { return string_template(captured, key, true); };
    profile_.captured = {file_.text(captured, "event_field"), field("session"), field("project"), field("transcript"),
                         field("prompt")};
    profile_.captured.event_by_field = file_.optional(captured, "event_by_field", Type::object);
    for (const json::Member& sign : profile_.captured.event_by_field.members()) known_event(sign.value);
    for (const Value& entry : file_.optional(captured, "rules", Type::array).items()) {
      file_.allow_only(file_.expect(entry, Type::object, "a rule"),
                       {"event", "when", "do", "text", "tool", "optional"});
      profile_.captured.rules.push_back(
          {event_of(entry), file_.optional(entry, "when", Type::object),
           file_.choice(file_.required(entry, "do", Type::string), "\"do\"", step_actions()).action,
           string_template(entry, "text", true), tool_of(entry), checked(entry["optional"], true)});
    }
  }

  const Document& file_;
  bool is_outline_;
  Value values_;
  Value root_ = Value::object();
  std::size_t size_ = 0;
  Profile profile_;
};

}  // namespace

Host read_outline(const Document& file) {
  Host host{.profiles = {ProfileReader(file, file.root(), true).read()}};
  host.profiles[0].version = required_version(file, file.root(), "version");
  return host;
}

Host read_host(const Document& file) {
  file.expect_schema(1);
  Value root = file.root();
  Host host{root, file.text(root, "verified"), {ProfileReader(file, root).read()}};
  host.profiles[0].version = required_version(file, root, "version");
  std::vector<std::string> events;
  std::ranges::transform(host.newest().events, std::back_inserter(events), &EventRules::name);

  for (const Value& range : file.optional(file.root(), "older_versions", Type::array).items()) {
    if (host.profiles.size() > max_version_ranges)
      file.fail(range, fmt::format("more than {} ranges of versions", max_version_ranges));
    file.allow_only(file.expect(range, Type::object, "a range of versions"), {"before", "version", "changes"});
    const Value& changes = file.required(range, "changes", Type::object);
    for (const char* key : {"name", "runtime", "first_version"}) {
      if (changes.find(key) != nullptr)
        file.fail(changes[key], fmt::format("\"{}\" cannot differ between versions", key));
    }
    root = patched(std::move(root), changes);
    Profile older = ProfileReader(file, root).read(events);
    older.version = required_version(file, range, "version");
    older.before = required_version(file, range, "before");
    const auto before = version_numbers(older.before);
    if (version_numbers(older.version) >= before || before > version_numbers(host.profiles[0].version)) {
      file.fail(range,
                fmt::format(R"(ranges go from new to old: "version" must be below "before", and "before" at most {})",
                            host.profiles[0].version));
    }
    host.profiles.insert(host.profiles.begin(), std::move(older));
  }
  return host;
}

}  // namespace ttywire
