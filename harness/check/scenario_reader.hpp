#pragma once

#include <cstddef>
#include <vector>

#include "check/scenario.hpp"
#include "support/document.hpp"

namespace ttywire {

inline constexpr std::size_t max_scenario_text = std::size_t{64} << 20U;  ///< For one file, with repeats expanded.
inline constexpr std::size_t max_cases_per_file = 10'000;
inline constexpr unsigned max_at_once = 64;

/// Throws DocumentError.
[[nodiscard]] std::vector<Scenario> read_scenarios(const Document& file);

/// The corpus that is built into the program.
[[nodiscard]] std::vector<Scenario> built_in_scenarios();

}  // namespace ttywire
