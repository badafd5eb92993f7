#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hosts/host.hpp"
#include "report/result.hpp"

namespace ttywire {

/// Whether the host runs a group with this matcher for `subject`: a tool's name, a source or a notification type.
[[nodiscard]] bool matches(const Profile& profile, std::string_view event, const std::string& matcher,
                           std::string_view subject);

/// Whether a tool call fits a hook's `if`, a permission rule such as `Bash(git *)`. One that cannot be evaluated fits.
[[nodiscard]] bool passes_filter(const Profile& profile, std::string_view rule, const json::Value& input);

/// A finding if the matcher can match nothing that the host raises for `event`, or if it has a misspelt name.
[[nodiscard]] std::optional<Finding> matcher_finding(const Profile& profile, std::string_view event,
                                                     const std::string& matcher);

}  // namespace ttywire
