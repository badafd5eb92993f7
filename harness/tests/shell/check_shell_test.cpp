#include "broken_emitters.hpp"
#include "program.hpp"
#include "shell/shells.hpp"
#include "suites/shell/launch.hpp"
#include "system/files/text.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

Outcome check_shell(const std::string& shell, Words more = {}) {
  if (std::ranges::count(more, "--timeout") == 0) more.insert(more.begin(), {"--timeout", "120"});
  more.insert(more.begin(), {"check", "--shell", shell, "-j", "2"});
  return run_ttywire(more);
}

Outcome check_script(const std::string& shell, std::string_view script, Words more = {}) {
  const os::TempDir folder;
  const os::Path path = folder.path() / "it's a script";
  os::replace_file(path, script);
  more.push_back(path);
  return check_shell(shell, more);
}

void expect_clean_emitter(const std::string& shell) {
  const Outcome outcome = check_shell(shell);
  INFO(outcome.err);
  CHECK(outcome.out == "OK ttywire's emitter under " + shell + ": 16 passed, 0 failed, 0 skipped\n");
  CHECK(outcome.status == 0);
}

}  // namespace

TEST_CASE("our bash emitter passes every shell case") { expect_clean_emitter("bash"); }
TEST_CASE("our zsh emitter passes every shell case") { expect_clean_emitter("zsh"); }
TEST_CASE("our fish emitter passes every shell case") { expect_clean_emitter("fish"); }
TEST_CASE("our PowerShell emitter passes every shell case") {
  SKIP_UNLESS(has_powershell(), "pwsh");
  expect_clean_emitter("pwsh");
}

TEST_CASE("each fault in an emitter is named first by its own rule") {
  const BrokenEmitter row = GENERATE(from_range(broken_emitters));
  INFO(row.fault);
  const std::string emitter(shell_emitter(ShellKind::zsh));
  const std::string broken =
      row.replace.empty() ? emitter + row.with + "\n" : replace_all(emitter, row.replace, row.with);
  REQUIRE(broken != emitter);
  Words flags{"--case", std::string("shell/") + row.in_case};
  // An in-band answer may come late, so only the timeout shows that there is none.
  if (contains(row.headline, "missing: an in-band")) flags.insert(flags.end(), {"--timeout", "4"});
  const Outcome outcome = check_script("zsh", broken, flags);
  INFO(outcome.out << outcome.err);
  const std::size_t first = outcome.out.find("worst first:\n  1. ");
  CHECK(outcome.out.substr(first == std::string::npos ? 0 : outcome.out.find("1. ", first) + 3)
            .starts_with(row.headline));
  CHECK(outcome.status == 1);
}

TEST_CASE("a script that sends only marks passes all but the cases that need hooks") {
  const Outcome outcome = check_script("zsh", R"(
    mark_end() { printf '\e]133;D;%d\a' $? }
    mark_start() { printf '\e]133;C\a' }
    precmd_functions+=(mark_end) preexec_functions+=(mark_start)
    PS1=$'%{\e]133;A\a%}'$PS1$'%{\e]133;B\a%}'
  )");
  INFO(outcome.out << outcome.err);
  CHECK(outcome.status == 0);
  CHECK(contains(outcome.out, "skipped shell/in-band: the script sends marks and no hooks"));
  CHECK(contains(outcome.out, "skipped shell/directory: the script sends no hooks, and reports no directory"));
  CHECK(outcome.out.ends_with("13 passed, 0 failed, 3 skipped\n"));
}

TEST_CASE("the findings of a script say whether it has CRLF line endings") {
  const std::string ending = GENERATE("\n", "\r\n");
  const Outcome outcome = check_script("bash", "unused=1" + ending, {"--case", "shell/success"});
  CHECK(outcome.status == 1);
  CHECK(contains(outcome.out, "the script has CRLF line endings") == (ending == "\r\n"));
}

TEST_CASE("each fault in a script of marks is named, with advice about marks") {
  struct Row {
    const char* prompt;
    const char* in_case;
    const char* headline;
    const char* advice;
  };
  const Row row = GENERATE(values<Row>({
      {R"('\[\e]133;D;0\a\e]133;A\a\]'$PS1'\[\e]133;B\a\]')", "failure",
       "error lifecycle/wrong-block: a block has the wrong exit code", "OSC 133;D;STATUS"},
      {R"('\[\e]133;D;$?\a\e]133;A\a\]'$PS1)", "success", "warning lifecycle/wrong-block: a block has no command",
       "OSC 133;B"},
      {R"('\[\e]133;A\a\]'$PS1)", "directory", "2 causes, worst first:\n  1. warning lifecycle/wrong-block",
       "OSC 133;B"},
      {R"('\[\e]133;D;$?\a\e]133;A\a\e]133;C\a\]'$PS1'\[\e]133;B\a\]')", "success",
       "warning lifecycle/wrong-block: the start of output is marked inside the prompt", "DEBUG trap"},
      {R"('\e]133;D;$?\a\e]133;A\a'$PS1'\e]133;B\a')", "long-line",
       "error shell-hook/disturbed: a line that wraps is garbled", R"(between \[ and \])"},
      {R"('\[\e]133;D;$?\a\e]7;file://box$PWD\a\e]133;A\a\]'$PS1'\[\e]133;B\a\]')", "directory",
       "error shell-hook/wrong-value: the path in OSC 7 is not percent-encoded", "%XX"},
      {R"('\[\e]133;D;$?\a\e]1337;CurrentDir='$PWD'\a\e]133;A\a\]'$PS1'\[\e]133;B\a\]')", "directory",
       "error shell-hook/wrong-value: the path in OSC 1337 is not the working directory", "before each prompt"},
      {R"('\[\e]133;D;$?\a\e]133;A\a\]'$PS1'\[\e]133;B\a\]' PS0= PROMPT_COMMAND='is_armed=1'
          trap '[[ $is_armed ]] && printf "\e]633;E;%s\a\e]133;C\a" "`history 1 | cut -c 8-`"; is_armed=' DEBUG)",
       "empty-line", "error lifecycle/wrong-block: a command is reported though none ran", "after an empty line"},
      {R"($never_set'\[\e]133;A\a\]'$PS1)", "user-state", "error shell-hook/missing", "; set -u"},
  }));
  const Outcome outcome = check_script("bash", std::string("PS0='\\e]133;C\\a'\nPS1=") + row.prompt + "\n",
                                       {"--case", std::string("shell/") + row.in_case});
  INFO(outcome.out << outcome.err);
  CHECK(outcome.out.starts_with(row.headline));
  CHECK(contains(outcome.out, row.advice));
  CHECK_FALSE(contains(outcome.out, "Precmd"));
}

TEST_CASE("a script may mark the end of the command that exits") {
  const Outcome outcome = check_script("fish", R"(
    function start --on-event fish_prompt; printf '\e]133;A\a'; end
    function output --on-event fish_preexec; printf '\e]133;C;cmdline_url=%s\a' (string escape --style=url $argv); end
    function finish --on-event fish_postexec; printf '\e]133;D;%s\a' $status; end
  )",
                                       {"--case", "shell/exit"});
  CHECK(outcome.out.starts_with("OK "));
}

TEST_CASE("an in-band command may answer after the next prompt") {
  // The answer waits for the prompt, which is drawn once the editor has started.
  const Outcome outcome = check_script("zsh", std::string(shell_emitter(ShellKind::zsh)) + R"(
    functions -c warp_run_generator_command answer
    warp_run_generator_command() { __ttywire_in_band=yes; asked=("$@") }
    answer_now() { zle -R; (( $#asked )) && (answer "${asked[@]}"); asked=() }
    zle -N zle-line-init answer_now
  )",
                                       {"--case", "shell/in-band"});
  CHECK(outcome.out.starts_with("OK "));
}

TEST_CASE("the shell has the variables of the terminal that is named, also in a second shell") {
  const std::string script =
      "[[ $TERM == xterm-kitty && $KITTY_SHELL_INTEGRATION ]] || return\n"
      "unset KITTY_SHELL_INTEGRATION\n" +
      std::string(shell_emitter(ShellKind::bash));
  CHECK(check_script("bash", script, {"--case", "shell/subshell", "--terminal", "kitty"}).status == 0);
  const Outcome outcome = check_script("bash", script, {"--case", "shell/subshell", "--terminal", "ghostty"});
  CHECK(contains(outcome.out, "name that with --terminal"));
  CHECK(contains(outcome.out, "--shell bash --terminal ghostty"));
}

TEST_CASE("a script without in-band commands is not held to them") {
  const std::string script = std::string(shell_emitter(ShellKind::bash)) + "unset -f warp_run_generator_command\n";
  const Outcome outcome = check_script("bash", script, {"--case", "shell/in-band"});
  CHECK(contains(outcome.out, "skipped shell/in-band: the script does not define warp_run_generator_command"));
  CHECK(outcome.status == 0);
}

TEST_CASE("a script that hangs is given up on and the rerun command names it") {
  const os::TempDir folder;
  os::replace_file(folder.path() / "hang.bash", "read -r line\n");
  const Outcome outcome =
      run_ttywire({"check", "--shell", "bash", "hang.bash", "--timeout", "0.2", "--case", "shell/exit"},
                  {.directory = folder.path()});
  CHECK(outcome.out.starts_with("error shell-hook/stuck: no prompt came in time"));
  CHECK(contains(outcome.out, " check hang.bash --shell bash --timeout 0.2 --case shell/exit\n"));
  CHECK(outcome.status == 1);
}

TEST_CASE("check --shell names what is wrong with its arguments") {
  struct Row {
    Words arguments;
    int status;
    const char* complaint;
  };
  const Row row = GENERATE(values<Row>({
      {{"tcsh"}, 2, "unknown shell tcsh"},
      {{"bash", "absent.bash"}, 2, "absent.bash"},
      {{"bash", "--case", "basic/*"}, 2, "no case matches"},
      {{"bash", "--host", "claude"}, 2, "--host"},
      {{"bash", "--terminal", "vt52"}, 2, "vt52"},
      {{"pwsh", TTYWIRE_SOURCE_DIR "/dev"}, 2, "*.ps1"},
      {{"/absent/zsh"}, 3, "cannot run /absent/zsh"},
  }));
  const Outcome outcome = check_shell(row.arguments.front(), {row.arguments.begin() + 1, row.arguments.end()});
  INFO(outcome.err);
  CHECK(contains(outcome.err, row.complaint));
  CHECK(outcome.status == row.status);
}

}  // namespace ttywire::test
