#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/result.hpp"

/// The wording and the tables that several formats share. Nothing here is escaped yet.
namespace ttywire {

/// Rows of equal length, the first being the headings. Empty if there is nothing to show.
using Table = std::vector<std::vector<std::string>>;

/// With several profiles: a column for each, a row for each case whose verdicts differ, and three rows of totals.
[[nodiscard]] Table profile_table(const Report& report);
[[nodiscard]] Table latency_table(const Report& report);

/// "2 errors, 1 note, 3 known".
[[nodiscard]] std::string tally(const std::vector<Cause>& causes);

/// "a, b, c, d and 9 more".
[[nodiscard]] std::string some_of(const std::vector<std::string_view>& ids);

/// "FILE:LINE", or just the file where the line is not known.
[[nodiscard]] std::string file_and_line(const Finding& finding);

/// "FILE:LINE" of a hook. Empty if it is in no file.
[[nodiscard]] std::string file_and_line(const HookRecord& hook);
[[nodiscard]] std::string file_and_line(const ConfiguredHook& hook);

/// "3 cases" or "2 places", followed by ", in SUBJECT" if the report has several.
[[nodiscard]] std::string extent_of(const Cause& cause);

/// The host and, for an adapter, the protocol that it was judged by.
[[nodiscard]] std::string judged_under(const Report& report);

/// The verdict on a whole run. It is `skip` if nothing failed and no case passed.
[[nodiscard]] Verdict run_verdict(const Summary& total) noexcept;
/// "OK", "FAIL" or "SKIP".
[[nodiscard]] std::string_view run_label(Verdict verdict) noexcept;

/// The report's remarks, and one if the run has checked nothing or --fail-fast has stopped it.
[[nodiscard]] std::vector<std::string> remarks_of(const Report& report);

/// Every hook that no case ran, after those that ran if the hooks come from several files.
[[nodiscard]] std::vector<const ConfiguredHook*> hooks_to_name(const Report& report);
/// "EVENT: COMMAND (FILE:LINE): WHY NOT RUN".
[[nodiscard]] std::string hook_line(const ConfiguredHook& hook);

/// The calls of a step that show what a finding is about, or all of them if none stands out. Each is there once.
[[nodiscard]] std::vector<const HookRecord*> hooks_behind(const Finding& finding, const StepRecord& step);

/// "basic" for "basic/stop".
[[nodiscard]] std::string_view group_of(std::string_view id) noexcept;

}  // namespace ttywire
