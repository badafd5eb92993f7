#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "suites/shell/launch.hpp"
#include "ttywire/protocol/shell_hook.hpp"

namespace ttywire {

/// What a step makes the shell do.
enum class ShellEffect : std::uint8_t {
  starts_up,        ///< The shell itself, or with `command` another one inside it or in its place.
  runs,             ///< `command` runs, and a prompt follows.
  runs_nothing,     ///< A prompt follows.
  stays_in_editor,  ///< A prompt follows, but the line editor does not return, so no hook need run.
  exits,
};

/// Something typed at a prompt, and what must come of it. What is absent is not judged.
struct ShellStep {
  std::string command;
  std::optional<std::string> output;
  std::optional<std::int32_t> exit_code;
  ShellEffect effect = ShellEffect::runs;

  std::optional<std::string> keys;  ///< What is typed, if not `command` and Enter.
  std::string pause_at;             ///< Once this text shows, `further_keys` are typed, or else Ctrl-C.
  std::string further_keys;
  std::string directory;  ///< Where the shell is afterwards, below the project.
  std::optional<shell::InBandOutput> in_band;
  /// The part of the user's state that `output` shows, such as a trap. Wrong output means that the script changed it.
  std::string probes;
  bool prompt_shows_status = false;
  bool shows_whole_line = false;        ///< The command wraps, and must be intact on the screen.
  bool has_reported_directory = false;  ///< A script that reports directories has by now named `directory`.

  [[nodiscard]] bool interrupts() const noexcept { return !pause_at.empty() && further_keys.empty(); }
};

struct ShellCase {
  std::string id;
  std::string about;
  std::vector<ShellStep> steps;  ///< They follow the start-up.
  std::string setup;             ///< The user's own start-up text, which comes before the script.
  std::string needs_hooks;       ///< If not empty, the case is skipped for a script of marks, for this reason.
};

[[nodiscard]] std::vector<ShellCase> shell_cases(ShellKind kind);

/// The names and texts of the sh scripts that the cases expect in the project. `again` starts the shell under test.
[[nodiscard]] std::vector<std::pair<std::string, std::string>> shell_case_files(const os::Command& again);

}  // namespace ttywire
