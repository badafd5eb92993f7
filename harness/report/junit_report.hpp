#pragma once

#include <string>

#include "report/result.hpp"

namespace ttywire {

/// A suite for each profile and a test for each case. Findings outside the cases, and latencies, make a suite named
/// after the subject.
[[nodiscard]] std::string junit_report(const Report& report);

}  // namespace ttywire
