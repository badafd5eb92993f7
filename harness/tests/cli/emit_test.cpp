#include "cli_support.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

using Catch::Contains;

const std::string emit_stop = "ttywire emit stop --session-id s --cwd /a/b --query q --response r";
const std::string open_gate = "export WARP_CLI_AGENT_PROTOCOL_VERSION=1 WARP_CLIENT_VERSION=local; ";

/// The JSON after the envelope, which ends in `project`.
std::string emitted_fields(const std::string& arguments, const Launch& launch = {}) {
  const std::string out = run_script("ttywire emit " + arguments + " --stdout --cwd /a/b", launch).out;
  const std::string project = R"("project":"b")";
  REQUIRE_THAT(out, Contains(project) && Catch::EndsWith("}\a"));
  const std::size_t begin = out.find(project) + project.size();
  return out.substr(begin, out.size() - 2 - begin);
}

TEST_CASE("emit fills the fields of each event") {
  const auto [arguments, fields] = GENERATE(table<std::string, std::string>({
      {"session_start --plugin-version 2.1.0", R"(,"plugin_version":"2.1.0")"},
      {"prompt_submit --query hi", R"(,"query":"hi")"},
      {"tool_complete --tool-name Bash", R"(,"tool_name":"Bash")"},
      {R"(permission_request --tool-name Bash --tool-input '{"command": "ls", "n": 1.50}')",
       R"(,"summary":"Wants to run Bash: ls","tool_name":"Bash","tool_input":{"command":"ls","n":1.50})"},
      {"permission_replied", ""},
      {"question_asked --tool-name Ask --summary why", R"(,"summary":"why","tool_name":"Ask")"},
      {"idle_prompt", R"(,"summary":"Input needed")"},
      {"stop --query q --response r --transcript-path /t", R"(,"query":"q","response":"r","transcript_path":"/t")"},
      {"stop_failure --query q --response r --error-type e --transcript-path /t",
       R"(,"query":"q","response":"r","error_type":"e","transcript_path":"/t")"},
  }));
  CHECK(emitted_fields(arguments) == fields);
}

TEST_CASE("emit takes any text as a value") {
  const auto [arguments, query] = GENERATE(table<std::string, std::string>({
      {"--query=", ""},
      {"--query ''", ""},
      {"--query --", "--"},
      {"--query --help", "--help"},
      {"--query --query=", "--query="},
      {"--query '[a,b]'", "[a,b]"},
      {R"(--query $'\e\a;')", R"(\u001b\u0007\u003b)"},
      {"--query ';' --spelling compact", ";"},
  }));
  CHECK(emitted_fields("prompt_submit " + arguments) == R"(,"query":")" + query + '"');
}

TEST_CASE("emit shrinks a large tool input to its budget") {
  const Launch launch{.input = "\xEF\xBB\xBF{\"content\":\"" + std::string(1 << 20, 'x') + "\"}\r\n"};
  const auto [option, least, most] = GENERATE(
      table<std::string, std::size_t, std::size_t>({{"", 1000, 4096}, {"--max-bytes 02000000", 1 << 20, 2000000}}));
  const std::string out = run_script("ttywire emit permission_request --tool-input - --stdout " + option, launch).out;
  CHECK(out.size() >= least);
  CHECK(out.size() <= most);
}

TEST_CASE("emit writes to a terminal that asked for events or when forced") {
  CHECK(terminal_output(open_gate + emit_stop + " >/dev/null") == stop_sequence);
  CHECK(terminal_output(emit_stop + " --force") == stop_sequence);
  CHECK(terminal_output("TMUX=x " + emit_stop + " --force") == "\x1bPtmux;\x1b" + stop_sequence + "\x1b\\");
  CHECK(run_script("TMUX=x " + emit_stop + " --stdout").out == stop_sequence);
}

TEST_CASE("emit tells only a person what it left out") {
  CHECK_THAT(terminal_output(emit_stop), Contains("nothing sent") && !Contains("\x1b"));
  CHECK_THAT(terminal_output(emit_stop + " --force --tool-name x"), Contains("stop ignores --tool-name"));
  const Outcome outcome = run_script(emit_stop + " --tool-name x");
  CHECK(outcome.status == 0);
  CHECK((outcome.out + outcome.err).empty());
}

TEST_CASE("emit cannot run without a terminal") {
  const Outcome outcome = run_script(open_gate + emit_stop);
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, Contains("/dev/tty") && Contains("--stdout"));
}

}  // namespace
}  // namespace ttywire::test
