#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/live_rules.hpp"
#include "hosts/loading/load_rules.hpp"
#include "hosts/step.hpp"
#include "hosts/transcript_writer.hpp"

/// What a host file says. docs/host-files.md describes each key. The members of type json::Value are templates.
namespace ttywire {

enum class Runtime : std::uint8_t { process, module };
enum class ModuleInterface : std::uint8_t { opencode1, opencode2, pi };
enum class MatchMode : std::uint8_t { ignored, names, regex, full_regex, equal };
/// What becomes of a hook's stdout that is not JSON.
enum class PlainStdout : std::uint8_t { discard, model, user, fail, result, unknown };

struct EventRules {
  std::string name;
  MatchMode match_mode = MatchMode::ignored;
  std::string match_field;
  std::vector<std::string> match_values;    ///< All that the field can hold.
  std::vector<std::string> match_examples;  ///< Enough of them to notice a wrong case.
  PlainStdout plain_stdout = PlainStdout::discard;
  bool expects_reply = false;
  json::Value env;
  std::string callback;
  bool is_hidden = false;
  bool cannot_block = false;
  bool any_failure_blocks = false;
  bool has_no_wildcard = false;      ///< The matcher `*` is read as a regular expression, and so is invalid.
  json::Value match_aliases;         ///< In place of the host's.
  std::vector<std::string> aliases;  ///< Other names under which hooks may be listed.
  json::Value opt_in_fields;         ///< Fields of the input, each with the key by which a group asks for it.
};

/// An entry of a step's "calls": an event that is raised, or else a record that is written.
struct CallRules {
  std::string event;
  json::Value input;  ///< For a record, its further fields.
  json::Value condition;
  std::optional<Record> record;
  json::Value text;
};

struct StepRules {
  std::string name;  ///< Of the entry, which other variants may share.
  std::string remark;
  std::vector<CallRules> calls;
  json::Value limit;
  bool ends_case = false;
  bool is_optional = false;
  json::Value tool;
  bool drops_terminal_sequence = false;
  std::vector<std::string> main_events;  ///< Those on which an adapter should send. Empty for the last call's.
};

/// Says which step a captured input stands for.
struct CapturedRule {
  std::string event;
  json::Value when;
  Action action = Action::hook;
  json::Value text;
  json::Value tool;
  json::Value optional;
};

/// A reply that decides something in the user's place.
struct Decision {
  std::string event;
  json::Value when;
  std::string effect;
};

struct RelayRules {
  std::vector<std::int64_t> osc_numbers;
  std::size_t max_bytes = SIZE_MAX;
  bool is_verbatim = false;
  std::string event;  ///< If given, only the replies of its hooks are relayed,
  json::Value when;   ///< and only for an input with these fields.
};

/// What a host file can declare as not known. Either behaviour of the host is then accepted.
enum class Fact : std::uint8_t { tty, standard_output, standard_error, shell, directory, dialog, tool, transcript };

/// A host over a range of versions that treat hooks alike.
struct Profile {
  std::string slug;  ///< In `--host`, and in the `agent` field of an event.
  std::string product;
  std::string version;
  std::string before;         ///< Where the range ends. Empty for the newest.
  std::string first_version;  ///< Set if another file describes the host's earlier versions.
  Runtime runtime = Runtime::process;

  struct {
    bool has_tty = false;
    std::optional<RelayRules> relay;  ///< For the `terminalSequence` of a reply.
    std::string advice;
    std::string unreachable;  ///< Why no adapter can reach the terminal, if that is so.
    bool is_ignored_by_warp = false;
  } terminal;
  PluginRules plugin;
  HookRules hooks;
  SettingsRules settings;
  LiveRules live;
  struct {
    std::string shell;
    bool uses_sockets = false;  ///< For stdio, where `cat /dev/stdin` fails. Otherwise pipes.
    bool ends_input_with_newline = false;
    bool pastes_placeholders = false;  ///< Into a shell command. They are always pasted into `args`.
    bool merges_equal_commands = false;
    bool is_sequential = false;
    bool runs_in_plugin = false;   ///< A plugin's hooks start in its folder, and not in the project.
    std::string shell_characters;  ///< If given, a command that has none of them is the path of a program.
  } process;
  struct {
    std::string separators;
    std::string name_characters;
    json::Value aliases;
  } matchers;
  struct {
    std::int64_t first_blocking_exit = 0;
    std::int64_t last_blocking_exit = 0;
    PlainStdout plain_stdout = PlainStdout::discard;
    std::vector<std::string> allowed_keys;  ///< Empty for any.
    bool stderr_is_reply = false;
    FieldRules fields;
    std::string event_field;  ///< With dots. If its parent is there, it must hold the event's name.
    std::vector<Decision> decisions;
  } reply;
  struct {
    TranscriptWriter writer = nullptr;
    json::Value path;
    bool lags = false;
  } transcript;
  struct {
    std::string event_field;
    json::Value session, project, transcript, prompt;
    std::vector<CapturedRule> rules;
    json::Value event_by_field;
  } captured;
  struct {
    std::vector<std::string> kept_fields;
    bool has_lone_surrogates = true;
  } fuzz;
  struct {
    ModuleInterface kind = ModuleInterface::opencode1;
    std::vector<std::string> folders;      ///< Where users keep plugins, below a home or a project.
    std::vector<std::string> request_ids;  ///< Templates.
    json::Value never_called;              ///< Callbacks, each with what to tell their author.
    bool always_starts = false;
  } module;

  json::Value placeholders;
  json::Value env;
  json::Value tools;
  std::vector<EventRules> events;
  std::vector<std::string> later_events;  ///< Those of the newest version.
  std::map<std::pair<Action, Variant>, StepRules> steps;
  std::map<Fact, std::string> unknown;  ///< Each with the words in which reports name it.
  std::string ready_made_hook;          ///< Its name for `ttywire hook`. Empty if that cannot read its input.
  bool is_verified = false;             ///< Its file was checked against some version of the real host.

  [[nodiscard]] std::string id() const;
  [[nodiscard]] std::string name() const;
  /// Names its host file, as in a scenario's "hosts": NAME, or NAME@FIRST_VERSION.
  [[nodiscard]] std::string host_name() const;
  /// False if `other` is empty.
  [[nodiscard]] bool is_before(std::string_view other) const;
  [[nodiscard]] const EventRules* find_event(std::string_view event) const;
  /// The usual rules, if the host has no such event.
  [[nodiscard]] EventRules event(std::string_view event) const;
};

struct Host {
  json::Value file;
  std::string verified;           ///< The version that the file was checked against. Empty if none.
  std::vector<Profile> profiles;  ///< Oldest first, and at least one.

  [[nodiscard]] const Profile& newest() const { return profiles.back(); }
  /// Reads NAME or NAME@VERSION, whatever the name. Throws InputError.
  [[nodiscard]] Profile profile(std::string_view id) const;
};

/// Absent unless `version` is numbers joined by dots.
[[nodiscard]] std::optional<std::vector<unsigned>> version_numbers(std::string_view version);

/// In the order in which a plugin's host is detected.
[[nodiscard]] std::vector<std::reference_wrapper<const Host>> builtin_hosts();
/// The same hosts, each with only its newest profile and no steps. That is enough to detect one, and quicker to read.
[[nodiscard]] std::span<const Host> builtin_outlines();

/// Takes NAME, which gives the first file of that name, or NAME@VERSION. Throws InputError.
[[nodiscard]] const Host& find_host(std::string_view id);

}  // namespace ttywire
