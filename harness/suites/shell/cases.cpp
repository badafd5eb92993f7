#include "suites/shell/cases.hpp"

#include <fmt/format.h>

#include "system/files/text.hpp"

// Commands are spelt so that all four shells read them alike, and anything harder is an sh script.
namespace ttywire {
namespace {

ShellStep succeeding() { return {"echo hello", "hello", 0}; }
ShellStep failing() { return {"sh fail 3", "failing", 3}; }

ShellStep probe(std::string what, std::string command, std::string output) {
  return {.command = std::move(command), .output = std::move(output), .probes = std::move(what)};
}

ShellEffect without_a_command(ShellKind kind) {
  return kind == ShellKind::fish ? ShellEffect::stays_in_editor : ShellEffect::runs_nothing;
}

ShellCase syntax_error_case(ShellKind kind) {
  ShellStep next = succeeding();
  if (kind == ShellKind::fish) next.keys = "\x05\x15" + next.command + "\r";  // The faulty line is still there.
  return {"shell/syntax-error",
          "a line that the shell refuses does not affect the next command",
          {{.effect = without_a_command(kind), .keys = "echo )\r"}, next}};
}

constexpr std::string_view odd_directory = "a \"b\" é/c%20d#e";

/// The second step gives a report that follows the prompt's text the time to arrive.
ShellCase directory_case() {
  ShellStep next = succeeding();
  next.directory = odd_directory;
  next.has_reported_directory = true;
  return {
      "shell/directory",
      "each prompt names the working directory",
      {{.command = fmt::format("cd '{}'", odd_directory), .output = "", .exit_code = 0, .directory = next.directory},
       next}};
}

/// An editor that takes a mark for visible text misjudges where the line wraps, and where it starts.
ShellCase long_line_case() {
  const std::string word = std::string(70, 'a') + std::string(70, 'b') + "-last";
  return {"shell/long-line",
          "a line that wraps can be edited",
          {{.command = "echo " + word,
            .output = word,
            .exit_code = 0,
            .keys = "cho " + word,
            .pause_at = "last",
            .further_keys = "\001e\r",
            .shows_whole_line = true}}};
}

/// The editors of fish and PowerShell drop control characters even from a paste, so there a key inserts the line.
ShellCase control_characters_case(ShellKind kind) {
  const std::string line = "sh fail 0 'a\x01\x07\x08\t\x1b\x1f\x7f; \"é€😀\\n\nb'";
  ShellCase result{"shell/control-characters", "a command keeps its control characters, quotes and non-ASCII text"};
  result.needs_hooks = "the screen does not show control characters as they are";
  ShellStep step{.command = line, .output = "failing", .exit_code = 0, .keys = "\x07\r"};
  if (kind == ShellKind::fish) {
    // Its usual title would spill the line onto the screen.
    result.setup = "function fish_title; end\n";
    result.setup += fmt::format(
        "set -g line {}; function insert_line; commandline -i $line; end; bind \\cg insert_line\n", fish_quote(line));
  } else if (kind == ShellKind::pwsh) {
    result.setup =
        fmt::format("Set-PSReadLineKeyHandler Ctrl+g {{ [Microsoft.PowerShell.PSConsoleReadLine]::Insert('{}') }}\n",
                    replace_all(line, "'", "''"));
  } else {
    step.keys = "\x1b[200~" + line + "\x1b[201~\r";
  }
  result.steps = {step};
  return result;
}

ShellCase in_band_case(ShellKind kind) {
  const std::string_view function =
      kind == ShellKind::pwsh ? "Warp-Run-GeneratorCommand" : "warp_run_generator_command";
  return {.id = "shell/in-band",
          .about = "the output of a command that the terminal runs for itself stays off the screen",
          .steps = {{.command = fmt::format("{} 17 'sh fail 2'", function),
                     .output = "",
                     .in_band = shell::InBandOutput{"17", "failing\n", 2}},
                    succeeding()},
          .needs_hooks = "marks have no in-band commands"};
}

ShellCase user_state_case(ShellKind kind) {
  ShellCase result{"shell/user-state", "the user's status, prompt, hooks, traps and options are left alone"};
  ShellStep fail = failing();
  fail.prompt_shows_status = true;
  const ShellStep signal = probe("a signal's trap", "kill -USR1 $$", "caught");
  const ShellStep option = probe("the option nounset", "[[ -o nounset ]] && echo on", "on");
  switch (kind) {
    case ShellKind::bash:
      result.setup =
          "debugs=0 seen=0 PROMPT_COMMAND='((seen = $?, 1))'\n"
          "trap '((++debugs))' DEBUG; trap 'echo caught' USR1; set -u\n";
      result.steps = {fail,
                      probe("$? or $_", "echo $? $_", "3 3"),
                      fail,
                      probe("PROMPT_COMMAND or its $?", "echo $seen; debugs=0", "3"),
                      probe("the DEBUG trap", "echo $((debugs > 0))", "1"),
                      signal,
                      option};
      break;
    case ShellKind::zsh:
      result.setup = "precmd() { seen=$? }; trap 'echo caught' USR1; set -u\n";
      result.steps = {fail,   probe("$? or $_", "echo $? $_", "3 3"),
                      fail,   probe("precmd or its $?", "echo $seen", "3"),
                      signal, option};
      break;
    case ShellKind::fish:
      result.setup = "function remember --on-event fish_postexec; set -g seen $status; end\n";
      result.steps = {fail, probe("$status", "echo $status", "3"), fail, probe("an event handler", "echo $seen", "3")};
      break;
    case ShellKind::pwsh:
      result.setup = "Set-StrictMode -Version Latest; $global:LASTEXITCODE = 0\n";
      result.steps = {fail, probe("$? or $LASTEXITCODE", "echo \"$? $LASTEXITCODE\"", "False 3"),
                      probe("$Error", "echo $Error.Count", "0")};
      break;
  }
  return result;
}

}  // namespace

std::vector<ShellCase> shell_cases(ShellKind kind) {
  using enum ShellEffect;
  return {
      {"shell/success", "a command, its output and its status make a block", {succeeding()}},
      {"shell/failure",
       "a failure has its own status, and the next command does not inherit it",
       {failing(), succeeding()}},
      directory_case(),
      {"shell/empty-line", "an empty line gives a new prompt", {failing(), {.effect = runs_nothing}, succeeding()}},
      syntax_error_case(kind),
      {"shell/interrupt-program",
       "Ctrl-C ends a program with status 130",
       {{.command = "sh linger", .exit_code = 130, .pause_at = "waiting"}, succeeding()}},
      {"shell/interrupt-prompt",
       "Ctrl-C drops a half-typed line",
       {{.effect = without_a_command(kind), .keys = "echo unsent", .pause_at = "unsent"}, succeeding()}},
      long_line_case(),
      control_characters_case(kind),
      {"shell/pipeline",
       "a line of several commands is one block",
       {{"echo one | tr a-z A-Z && sh fail 4", "ONE\nfailing", 4}}},
      {"shell/alternate-screen",
       "a full-screen program that dies without cleaning up does not affect the next block",
       {{.command = "sh full-screen", .exit_code = 9}, succeeding()}},
      in_band_case(kind),
      {"shell/subshell",
       "a shell inside the shell has blocks of its own, and hands back its status",
       {succeeding(),
        {.command = "sh again", .effect = starts_up},
        failing(),
        {.command = "exit 4", .exit_code = 4},
        succeeding()}},
      {"shell/exec",
       "a shell that replaces the shell does not repeat its block ids",
       {succeeding(), {.command = "exec sh again", .effect = starts_up}, failing(), succeeding()}},
      {"shell/exit", "the last command is reported before the shell exits", {{.command = "exit 5", .effect = exits}}},
      user_state_case(kind),
  };
}

std::vector<std::pair<std::string, std::string>> shell_case_files(const os::Command& again) {
  // kitty's script unsets the variable that turns it on, so the second shell is given the first one's again.
  std::vector<std::string> variables{"env", "PROMPTS_BEFORE=100"};
  for (const auto& [name, value] : again.environment) variables.push_back(fmt::format("{}={}", name, value));
  return {{"fail", "echo failing; exit \"$1\"\n"},
          // PowerShell hears Ctrl-C on another thread. If the program has died by then, it cancels the next prompt.
          {"linger", "trap 'trap - INT; echo; sleep 0.5; kill -INT $$' INT; echo waiting; read -r line\n"},
          {"full-screen", "printf '\\033[?1049hfull screen\\n'; exit 9\n"},
          {"again", fmt::format("exec {} {}\n", shell_command(variables), shell_command(again.argv))},
          {fmt::format("{}/empty", odd_directory), ""}};
}

}  // namespace ttywire
