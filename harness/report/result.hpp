#pragma once

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "report/rules.hpp"

/// The one result model. Every report format is written from it, and its strings hold raw, unescaped bytes.
namespace ttywire {

/// Two byte strings that should have been equal.
struct Difference {
  std::string expected;
  std::string arrived;
};

struct Finding {
  RuleId rule;
  std::string message;  ///< The same for every finding with the same cause.
  std::string detail;   ///< What is particular to this one. May have several lines.
  Severity severity = rule->severity;
  std::string fix{rule->fix};
  bool is_consequence = false;  ///< Another finding, of the same step or of the manifest, names the cause.

  // Its place: a step of a case, a line of a file, or a range of a stream.
  std::optional<std::size_t> step;
  std::string file;
  std::size_t line = 0;
  std::optional<ByteRange> where;

  std::optional<Difference> difference;  ///< Set if it is not about the step's own `expected`.
  std::string known_reason;              ///< Why a baseline accepts it. Empty unless one does.
  std::string subject;                   ///< Outside the cases of a report with several subjects: whose it is.
  std::string hook;                      ///< The command of the one hook that it is about, if there is one.

  static Finding from(const Diagnostic& diagnostic);

  [[nodiscard]] bool is_known() const noexcept { return !known_reason.empty(); }
  [[nodiscard]] bool fails() const noexcept { return severity == Severity::error && !is_known(); }
  /// The name of its severity, or "known".
  [[nodiscard]] std::string_view standing() const noexcept { return is_known() ? "known" : name(severity); }
};

/// Every value of `Finding::standing`, in the order of a report.
inline constexpr std::array<std::string_view, 4> standings{"error", "warning", "note", "known"};

using Findings = std::vector<Finding>;

/// Whether any of them fails.
[[nodiscard]] bool has_error(const Findings& findings);
[[nodiscard]] bool has_rule(const Findings& findings, RuleId rule);
void append(Findings& to, Findings more);

/// How bytes left a hook. The first three lead to the terminal, and so does `passed_error`, which is stderr under a
/// host that may pass it on. For `notifier`, the bytes are the command line of a desktop notifier or a sound player.
enum class Route : std::uint8_t {
  tty,
  ancestor_tty,
  terminal_sequence,
  standard_output,
  standard_error,
  notifier,
  passed_error
};

[[nodiscard]] std::string_view name(Route route) noexcept;

struct Sequence {
  Route route = Route::tty;
  std::string bytes;
  std::string event;  ///< Whose hooks wrote it, if that is known.
};

/// One call of one hook.
struct HookRecord {
  std::string event;
  std::string command;  ///< As the manifest has it. Empty for a callback inside the host.
  std::string input;
  std::string out;
  std::string err;
  int exit_code = 0;
  std::chrono::microseconds elapsed{};
  std::string file;  ///< Where the hook is configured. Empty for a command that was given to `check`.
  std::size_t line = 0;
};

/// One hook as it is configured.
struct ConfiguredHook {
  std::string event;
  std::string command;  ///< As the file has it. For a hook that is no command, its type in brackets.
  std::string file;
  std::size_t line = 0;
  std::string why_not_run;  ///< If no case could ever run it: a switch has turned it off, or it is no command.
  bool ran = false;
};

struct StepRecord {
  std::string label;
  std::vector<HookRecord> hooks;
  std::vector<Sequence> sequences;
  std::string expected;  ///< The builder's bytes for the expected event, if any.
  std::string status;    ///< What the terminal showed afterwards; empty before the first event.
};

enum class Verdict : std::uint8_t { pass, fail, skip };

[[nodiscard]] std::string_view name(Verdict verdict) noexcept;

/// In a report with several subjects, a case's id is "SUBJECT:group/name". Empty for any other id.
[[nodiscard]] std::string_view subject_of(std::string_view id) noexcept;
[[nodiscard]] std::string_view without_subject(std::string_view id) noexcept;
/// Whether an id, a group or a glob selects this case. One that names no subject selects in every subject.
[[nodiscard]] bool selects_case(const std::string& pattern, const std::string& id);

struct CaseResult {
  std::string id;
  std::string about;
  std::string skip_reason;  ///< The limit that keeps the case from being judged, if any.
  Findings findings;
  std::vector<StepRecord> steps;
  std::string rerun;  ///< A shell command that runs this case alone.
  std::string host;   ///< The profile that it ran under, as `--host` takes it. Empty if there is none.

  [[nodiscard]] Verdict verdict() const;
};

/// Findings with one cause, and the cases in which they occur.
struct Cause {
  const Finding* finding = nullptr;      ///< That of the plainest case.
  std::vector<const CaseResult*> cases;  ///< The first holds `finding`. Empty if that belongs to no case.
  std::vector<const Finding*> places;    ///< Those that belong to no case.
  std::size_t count = 0;
  std::string_view subject;  ///< Empty unless the report has several.

  /// The ids of `cases`, and their profiles, each once.
  [[nodiscard]] std::vector<std::string_view> ids() const;
  [[nodiscard]] std::vector<std::string_view> hosts() const;
};

struct Summary {
  std::size_t passed = 0;
  std::size_t failed = 0;
  std::size_t skipped = 0;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  std::size_t notes = 0;
  std::size_t known = 0;  ///< These count under no severity.

  void add(const Findings& findings);
  void add(const CaseResult& result);
};

/// How long one hook took, over all its calls.
struct Latency {
  std::string hook;
  std::size_t calls = 0;
  std::chrono::microseconds median{};
  std::chrono::microseconds p90{};
  std::chrono::microseconds worst{};
};

/// One case under every profile, in the order of `Report::hosts`. Null where it did not run.
struct CaseRow {
  std::string_view id;
  std::vector<const CaseResult*> results;
};

/// The sessions that `fuzz` played. Its report has only the shrunk ones as cases.
struct FuzzTally {
  std::uint32_t seed = 0;
  std::uint32_t sessions = 0;
  std::uint32_t failed = 0;
};

struct Report {
  std::string subject;             ///< What was checked, as the user named it.
  std::string host;                ///< As `--host` takes it.
  std::string host_name;           ///< For people.
  Findings findings;               ///< Those that belong to no case.
  std::vector<CaseResult> cases;   ///< With several profiles, each id is here once for each.
  std::vector<Latency> latencies;  ///< Only on request, since they differ from run to run.
  std::optional<FuzzTally> fuzzed;
  std::string manifest;               ///< The file that stands for the subject where nothing more exact is known.
  std::string protocol;               ///< As `--protocol` takes it. Empty unless the subject is an adapter.
  std::vector<ConfiguredHook> hooks;  ///< Empty unless the subject's hooks are configured in files.
  std::vector<std::string> remarks;   ///< What a reader should know beside the findings, a sentence each.
  bool is_live = false;               ///< The real agent has run the cases.
  std::size_t not_run = 0;            ///< The cases that --fail-fast kept from starting.

  [[nodiscard]] Summary summary() const;
  /// For the cases of one profile.
  [[nodiscard]] Summary summary(std::string_view profile) const;
  /// Most severe first and known ones last, then by how soon a user would notice. Consequences are left out.
  [[nodiscard]] std::vector<Cause> causes() const;
  /// The profiles of the cases, in order of appearance.
  [[nodiscard]] std::vector<std::string_view> hosts() const;
  /// Whether every subject ran under the same profiles, and more than one.
  [[nodiscard]] bool compares_profiles() const;
  /// The cases whose verdict depends on the profile.
  [[nodiscard]] std::vector<CaseRow> disagreements() const;

  /// Calls `visit(findings)` for the report's own list and for each case's.
  template <class Visit>
  void each_list(const Visit& visit) {
    visit(findings);
    for (CaseResult& result : cases) visit(result.findings);
  }
};

}  // namespace ttywire
