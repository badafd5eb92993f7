#pragma once

#include <array>
#include <span>
#include <string_view>

#include "ttywire/diagnostic.hpp"

namespace ttywire {

inline constexpr auto stream_rule_table = std::to_array<Rule>({
    {"osc/unterminated", Severity::error, "a string has no terminator, so the terminal never acts on it",
     "end the sequence with BEL or ESC \\, and send it in a single write"},
});

[[nodiscard]] constexpr const Rule* find_rule(std::span<const Rule> table, std::string_view id) noexcept {
  for (const Rule& rule : table) {
    if (rule.id == id) return &rule;
  }
  return nullptr;
}

/// A misspelt id fails the build.
consteval const Rule* stream_rule(std::string_view id) {
  const Rule& rule = *find_rule(stream_rule_table, id);
  return rule.id == id ? &rule : nullptr;
}

}  // namespace ttywire
