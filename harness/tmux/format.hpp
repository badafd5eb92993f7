#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "tmux/state.hpp"

namespace ttywire::tmux {

/// The version of tmux that the shim reports.
inline constexpr std::string_view version = "3.4";

using Variables = std::map<std::string, std::string, std::less<>>;

/// The variables of a pane, with the options that apply to it. `pane` may be null.
[[nodiscard]] Variables variables_of(const State& state, const Pane* pane);

/// Fills in `#{name}`, `#{?if,then,else}`, `#{==:a,b}`, `#{!=:a,b}` and the one-letter forms. Throws for any other
/// form or variable: to print nothing, as tmux does for an unknown one, would hide that the shim lacks it.
[[nodiscard]] std::string expand(std::string_view format, const Variables& variables);

}  // namespace ttywire::tmux
