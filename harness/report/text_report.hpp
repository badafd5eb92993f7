#pragma once

#include <string>

#include "report/palette.hpp"
#include "report/result.hpp"

namespace ttywire {

/// Each cause once, with the evidence from its first case; then the tables, the skips and the totals.
[[nodiscard]] std::string text_report(const Report& report, Palette palette);

/// "error payload/empty: MESSAGE", on one line.
[[nodiscard]] std::string headline(const Finding& finding, Palette palette);

/// The labelled lines that support a finding: its place, the hook call, the bytes, the fix. `result` may be null.
[[nodiscard]] std::string evidence(const Finding& finding, const CaseResult* result, Palette palette);

}  // namespace ttywire
