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

/// "basic" for "basic/stop".
[[nodiscard]] std::string_view group_of(std::string_view id) noexcept;

}  // namespace ttywire
