#include <set>

#include "cli_support.hpp"
#include "testing.hpp"

// harness/tests/templates.sh checks the adapters themselves.
namespace ttywire::test {
namespace {

std::set<os::Path> entries_below(const os::Path& folder) {
  return {std::filesystem::recursive_directory_iterator(folder), std::filesystem::recursive_directory_iterator()};
}

TEST_CASE("init writes nothing if something is in the way of one file") {
  const auto [setup, cause] = GENERATE(table<std::string, std::string>({
      {"echo mine >README.md", "README.md already exists"},
      {"mkdir README.md", "README.md already exists"},
      {"ln -s nowhere README.md", "README.md already exists"},
      {"echo mine >.github", ".github is not a folder"},
      {"ln -s nowhere hooks", "hooks is not a folder"},
  }));
  const os::TempDir folder;
  REQUIRE(run_script(setup, {.directory = folder.path()}).status == 0);
  const auto before = entries_below(folder.path());
  const Outcome outcome = run_ttywire({"init", ".", "--host", "claude"}, {.directory = folder.path()});
  CAPTURE(setup);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains(cause));
  CHECK(entries_below(folder.path()) == before);
}

TEST_CASE("init removes what it has written if a write fails") {
  const os::TempDir folder;
  const Outcome outcome =
      run_script("trap '' XFSZ; ulimit -f 3; ttywire init new/adapter --host pi", {.directory = folder.path()});
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, Catch::Contains("cannot write new/adapter/warp.mjs"));
  CHECK(entries_below(folder.path()).empty());
}

TEST_CASE("init says why it has no adapter for a host") {
  const auto [flags, cause] = GENERATE(table<std::string, std::string>({
      {"", "give --host one of claude, "},
      {"--host nobody", "unknown host"},
      {"--host droid", "Droid is not verified"},
      {"--host claude@new", "is not a version"},
  }));
  const os::TempDir folder;
  const Outcome outcome = run_script("ttywire init adapter " + flags, {.directory = folder.path()});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, Catch::Contains(cause));
  CHECK(entries_below(folder.path()).empty());
}

TEST_CASE("init names the plugin after its folder and prints a command that works") {
  const auto [name, plugin] = GENERATE(table<std::string, std::string>({
      {"my-plugin/", "my-plugin"},
      {"Ada's \"$(new)\" Plugin!", "ada-s-new-plugin"},
      {"日本語", "adapter"},
      {".", "work"},
  }));
  const os::TempDir scratch;
  const os::Path work = scratch.path() / "work";
  os::append_to_file(work / name / "notes.txt", "mine");
  const Outcome outcome = run_ttywire({"init", name, "--host", "claude"}, {.directory = work});
  REQUIRE(outcome.status == 0);
  CHECK(outcome.err.empty());
  CHECK(os::read_file(work / name / "notes.txt", 100) == "mine");
  CHECK_THAT(os::read_file(work / name / ".claude-plugin/plugin.json", 1000),
             Catch::Contains(R"("name": ")" + plugin + '"'));
  const std::string command = outcome.out.substr(outcome.out.rfind("ttywire check"));
  CHECK(run_script("ttywire() { test -f \"$2/hook.mjs\"; }; " + command, {.directory = work}).status == 0);
}

TEST_CASE("init warns of a path that the host would paste into a command") {
  const os::TempDir folder;
  const Launch launch{.directory = folder.path()};
  CHECK_THAT(run_ttywire({"init", "a$b", "--host", "gemini"}, launch).err, Catch::Contains("Gemini CLI pastes"));
  CHECK(run_ttywire({"init", "Ada's plugin", "--host", "gemini"}, launch).err.empty());
  CHECK(run_ttywire({"init", "c$d", "--host", "codex"}, launch).err.empty());
}

}  // namespace
}  // namespace ttywire::test
