#pragma once

#include "hosts/adapter.hpp"
#include "hosts/loading/hook_set.hpp"

namespace ttywire {

/// Whether a hook's output has an OSC string or a bell.
[[nodiscard]] bool has_sequence(std::string_view output);

/// Reads the last hook of `output` as its host does. Adds to `output` what the host would complain of or act on, the
/// bytes that it would relay, and any cause of a loss that shows.
void read_reply(const CaseContext& context, const Call& call, const Hook& hook, const Outcome& outcome,
                StepOutput& output);

}  // namespace ttywire
