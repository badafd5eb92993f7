#pragma once

#include "hosts/adapter.hpp"

/// Some failures come from how ttywire runs a hook, and not from the hook. Each function takes those out of a step's
/// findings, and says in `not_judged` what happened.
namespace ttywire {

[[nodiscard]] bool contains_any(std::string_view text, std::initializer_list<std::string_view> phrases);

/// Whether a program's error output says that a connection failed. Under --live nothing else shows that, so a
/// wrong yes would excuse a broken hook.
[[nodiscard]] bool names_network(std::string_view text);

/// For a step in which a hook ran tmux, of which the case has only a model.
void excuse_tmux(StepOutput& output);

/// For hooks from settings, which are not given files that may hold credentials.
void excuse_settings(StepOutput& output);

void excuse_isolation(StepOutput& output);

}  // namespace ttywire
