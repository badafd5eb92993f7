#pragma once

#include <cstdint>
#include <optional>
#include <string>

/// The prompt marks OSC 133 and OSC 633. See docs/shell-hooks.md.
namespace ttywire::shell {

enum class MarkKind : std::uint8_t {
  prompt_start,       ///< A primary prompt.
  side_prompt_start,  ///< A right or continuation prompt.
  input_start,
  output_start,  ///< `text` is the command, if the mark carries it.
  command_end,   ///< `exit_code` is absent if the shell gave none.
  command_line,  ///< OSC 633 only; `text` is the command.
  directory,     ///< OSC 633 only; `text` is the path.
};

enum class MarkFamily : std::uint8_t { osc133, osc633 };

struct Mark {
  MarkKind kind = MarkKind::prompt_start;
  MarkFamily family = MarkFamily::osc133;
  std::optional<std::string> text;  ///< Unescaped.
  std::optional<std::int32_t> exit_code;

  bool operator==(const Mark&) const = default;
};

/// Empty if the family has no such mark.
[[nodiscard]] std::string encode(const Mark& mark);

}  // namespace ttywire::shell
