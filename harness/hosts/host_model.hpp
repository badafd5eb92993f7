#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <vector>

#include "hosts/host.hpp"
#include "hosts/template.hpp"
#include "system/os/process.hpp"

namespace ttywire {

/// The folders of one case.
struct Folders {
  std::string home;
  std::string project;
  std::string root;  ///< Where the plugin is installed.
};

/// One event that a host raises.
struct Call {
  std::string event;
  json::Value input;    ///< For a module, the list of the callback's arguments.
  std::string subject;  ///< What matchers are tried on.
  bool drops_terminal_sequence = false;
  /// Whether a missing hook for this call explains a silent step: always, never, or only if a listed hook was not run.
  enum class Role : std::uint8_t { main, aside, alternative } role = Role::main;
};

/// A tool as the host presents it to the adapter.
struct ToolCall {
  std::string name;
  json::Value input;
  std::optional<std::string> preview;  ///< Where a summary cannot be derived from `input`.
  std::string dialog_title;            ///< Set if the host names no tool, and shows a dialog's details as `input`.
};

/// What a step means, in terms that belong to no host and no protocol.
struct StepFacts {
  Action action = Action::hook;  ///< Stays `hook` for a captured input whose meaning is unknown.
  Variant variant = Variant::plain;
  std::string text;
  ToolCall tool;
  bool is_optional = false;  ///< A good adapter may send nothing.
  std::string session;
  std::string project;
  std::string transcript_path;
  std::string prompt;  ///< The session's last one. Empty if it is unknown.
};

/// Everything that a host does for one step.
struct StepCalls {
  std::vector<Call> calls;
  StepFacts facts;
  std::string limit;       ///< Why no adapter can act on this step under this host, if that is so.
  bool ends_case = false;  ///< The step cannot even happen, so the rest of the case has no meaning.

  std::string transcript_before;  ///< Appended to the transcript before the calls,
  std::string transcript_after;   ///< and after them.
  bool is_racing = false;         ///< The second part also comes 600 ms after a hook has first read the file.
  bool removes_transcript = false;
};

/// Whether a host file's templates may use this name.
[[nodiscard]] bool is_host_variable(std::string_view name);

/// Turns steps into a host's own calls, by its profile. It remembers the session so far, and does no I/O.
class HostModel {
 public:
  /// `profile` must outlive the model.
  HostModel(const Profile& profile, const Folders& folders, pid_t host_pid = 0);

  StepCalls calls_for(const Step& step);

  /// Null if there is none. `transcript` is the path of that file, and `sessions` what OpenCode's SDK answers.
  [[nodiscard]] const json::Value& variable(std::string_view name) const { return variables_[name]; }
  /// What the host adds to the environment of a hook for `event`.
  [[nodiscard]] os::Environment environment(std::string_view event) const;
  [[nodiscard]] std::string with_placeholders(std::string text) const;

 private:
  [[nodiscard]] Lookup reader() const;
  [[nodiscard]] json::Value filled(const json::Value& pattern);
  /// Returns why it cannot, if the host file lacks the tool.
  std::string choose_tool(const Step& step);
  void write_record(const CallRules& rules, const Step& step, StepCalls& result);
  void start_session();
  void add_call(std::string event, json::Value input, StepCalls& result) const;
  StepFacts captured_facts(const Step& step);
  ToolCall tool_call(const json::Value& pattern);

  const Profile& profile_;
  json::Value variables_;
  json::Value waiting_tool_;  ///< That of the last `ask` or `question`.
};

}  // namespace ttywire
