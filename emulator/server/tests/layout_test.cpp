#include <fmt/format.h>

#include <array>
#include <csignal>
#include <filesystem>

#include "arrangement.hpp"
#include "testing.hpp"

namespace ttywire::test {
namespace {

/// As the shells themselves see them.
std::string real_directories(TestServer& server, std::string_view workspace) {
  const Json listed = server.call("surface.list", {{"workspace_id", workspace}});
  Words directories;
  for (const Json& surface : listed["surfaces"].items()) {
    server.type(R"(echo "in $(pwd -P) ".)", surface["ref"].string());
    const std::string shown_path = server.await_text("in /.* [.]", surface["ref"].string());
    directories.push_back(replace_all(shown_path.substr(3, shown_path.size() - 5), server.home().string(), "~"));
  }
  return join(directories, " ");
}

std::string pane_frames(TestServer& server, std::string_view workspace) {
  return column_of(server.call("pane.list", {{"workspace_id", workspace}})["panes"], "pixel_frame");
}

std::string names_in_folder(const os::Path& folder) {
  Json names = Json::object();
  for (const auto& entry : std::filesystem::directory_iterator(folder)) names.set(entry.path().filename().string(), 0);
  return keys_of(names);
}

}  // namespace

TEST_CASE("server: a saved layout comes back where it was or under another root") {
  TestServer server;
  for (const char* folder : {"one/web", "two/web", "bare"}) std::filesystem::create_directories(server.home() / folder);
  CHECK(shown(server.call("layout.list")) == R"({"layouts":[],"rejected":[]})");
  play(server, {
                   {"workspace.create cwd=one", "[>1(*1) 2(*2)]"},
                   {"surface.split surface_id=surface:2 direction=right", "[>1(*1) 2(*2|3)]"},
                   {"surface.split surface_id=surface:2 direction=down", "[>1(*1) 2(*2|4|3)]"},
                   {"surface.create surface_id=surface:3", "[>1(*1) 2(*2|4|3 5)]"},
                   {"pane.resize surface_id=surface:2 direction=right amount=100", "[>1(*1) 2(*2|4|3 5)]"},
                   {"tab.action tab_id=tab:5 action=rename title=logs", "[>1(*1) 2(*2|4|3 5)]"},
               });
  server.run("cd web", "surface:3");
  server.run(":", "surface:3");  // By now the shell has reported its directory.
  const os::Path folder = server.home() / ".config/ttywire/layouts";
  const Json saved = server.call("layout.save", {{"name", "my shop"}, {"workspace_id", "workspace:2"}});
  CHECK(shown(saved["path"]) == folder / "my shop.json");
  CHECK(server.code("layout.save", {{"name", "my shop"}}) == "already_exists");
  std::filesystem::rename(folder / "my shop.json", folder / "shop.json");

  play(server, {
                   {"layout.apply name=nothing", "not_found"},
                   {"layout.apply name=shop cwd=nowhere", "invalid_params"},
                   {"layout.apply name=shop workspace_id=workspace:2", "limit_reached"},
                   {"layout.apply name=shop", "[>1(*1) 2(*2|4|3 5) 3(*6|8|7 9)]", "workspace_ref=workspace:3"},
               });
  CHECK(pane_frames(server, "workspace:3") == pane_frames(server, "workspace:2"));
  CHECK(real_directories(server, "workspace:3") == "~/one ~/one ~/one/web ~/one");
  CHECK(shown(server.call("pane.surfaces", {{"tab_id", "tab:9"}})["surfaces"].items().at(1)["title"]) == "logs");
  server.call("layout.apply", fields_of("name=shop cwd=two"));
  CHECK(real_directories(server, "workspace:4") == "~/two ~/two ~/two/web ~/two");
  server.call("layout.apply", fields_of("name=shop cwd=bare workspace_id=workspace:1"));
  CHECK(real_directories(server, "workspace:1") == "~ ~/bare ~/bare ~/bare");
  CHECK(shown(server.call("surface.current")["surface_ref"]) == "surface:1");

  for (const std::string& name :
       Words{"../out", "a/b", "/tmp/a", "..", ".hidden", "a\\b", "a\nb", std::string(201, 'n')}) {
    INFO(name);
    CHECK(server.code("layout.save", {{"name", name}, {"force", true}}) == "invalid_name");
  }
  std::filesystem::copy(folder / "shop.json", folder.parent_path() / "out.json");
  CHECK(server.code("layout.apply", {{"name", "../out"}}) == "not_found");

  // A reader of the old file still has all of it, so a write never happens in place.
  const std::string old_text = os::read_file(folder / "shop.json", 9999);
  std::filesystem::create_hard_link(folder / "shop.json", server.home() / "old");
  server.call("layout.save", fields_of("name=shop force=true"));
  CHECK(os::read_file(folder / "shop.json", 9999) != old_text);
  CHECK(os::read_file(server.home() / "old", 9999) == old_text);
  CHECK(names_in_folder(folder) == "shop.json");
  CHECK_THAT(column_of(server.call("layout.list")["layouts"], "saved_at"), Catch::Matches("[-0-9]{10}T[:0-9]{8}Z"));

  server.call("window.close", {{"window_id", "window:1"}});
  CHECK(server.code("layout.save", {{"name", "none"}}) == "no_active_workspace");
}

TEST_CASE("server: a layout that cannot be read is named and left alone") {
  TestServer server;
  const os::Path folder = server.home() / ".config/ttywire/layouts";
  const std::string pane = R"({"tabs":[{}]})";
  const auto halved = [](const std::string& first, const std::string& second) {
    return fmt::format(R"({{"split":"rows","halves":[{},{}]}})", first, second);
  };
  const auto file_of = [](const std::string& layout) { return "{\"schema\":1,\n\"layout\":" + layout + '}'; };
  const std::string two = halved(pane, pane);
  const std::vector<std::array<std::string, 3>> faults{
      {"", "not_found", ":1: the file is empty"},
      {file_of(two).substr(0, 40), "not_found", ":2: invalid JSON"},
      {R"({"schema":2,"other":1})", "version_mismatch", ":1: this ttywire reads schema 1, not 2"},
      {R"({"layout":{}})", "not_found", ":1: \"schema\" is missing"},
      {file_of(R"({"tabs":[]})"), "not_found", ":2: a pane must have a tab"},
      {file_of(R"({"tabs":[{"command":"ls"}]})"), "not_found", ":2: unknown key \"command\""},
      {file_of(R"({"split":"rows","halves":[]})"), "not_found", ":2: a split must have two halves"},
      {file_of(R"({"split":"rows","ratio":1})"), "not_found", ":2: \"ratio\" must be from 0.1 to 0.9"},
      {file_of(halved(two, halved(two, pane))), "not_found", ":2: the layout has 5 panes"},
  };
  os::replace_file(folder / "good.json", "\xEF\xBB\xBF" + replace_all(file_of(two), "\n", "\r\n"));
  os::replace_file(folder / "good.json.77.tmp", "{\"sch");
  const std::string path = folder / "bad.json";
  for (const auto& [text, code, reason] : faults) {
    INFO(text);
    os::replace_file(path, text);
    const Json error = server.error("layout.apply", {{"name", "bad"}});
    CHECK(shown(error["code"]) == code);
    CHECK_THAT(shown(error["message"]), Catch::StartsWith(path + reason));
    const Json listed = server.call("layout.list");
    CHECK(column_of(listed["layouts"], "name") == "good");
    CHECK(column_of(listed["rejected"], "path") == path);
    CHECK(server.code("layout.save", {{"name", "bad"}}) == "already_exists");
    CHECK(os::read_file(path, 9999) == text);
  }
  os::replace_file(path, file_of(fmt::format(R"({{"tabs":[{}]}})", join(Words(1000, "{}"), ","))));
  play(server, {{"layout.apply name=bad", "unavailable"}, {"layout.apply name=good", "[>1(*1) 2(*2|3)]"}});
}

TEST_CASE("server: snapshots outlive a stop or a kill and servers share their folder") {
  TestServer first;
  const os::Path folder = first.home() / ".local/state/ttywire/snapshots";
  const auto beside = [&] { return TestServer({"--mode", "automation"}, {{"HOME", first.home()}}); };
  CHECK(first.code("snapshot.restore") == "not_found");
  os::replace_file(folder / "newer.json", R"({"schema":2})");
  CHECK(first.code("snapshot.restore") == "version_mismatch");
  os::replace_file(folder / "cut.json", R"({"schema":1,"cre)");
  CHECK_THAT(shown(first.error("snapshot.restore", {{"id", "cut"}})["message"]), Catch::Contains("cut.json:1: "));

  std::filesystem::create_directory(first.home() / "api");
  first.call("workspace.create", fields_of("cwd=api title=api description=words"));
  first.call("surface.split", fields_of("workspace_id=workspace:2 direction=up"));
  first.call("workspace.action", fields_of("workspace_id=workspace:2 action=pin"));
  first.call("window.create");
  first.run(fmt::format("until [ \"$(cat {}/2*.json | grep -c '\"workspaces')\" = 2 ]; do sleep 0.05; done 2>/dev/null",
                        shell_quote(folder.string())));
  CHECK(column_of(first.call("snapshot.list")["snapshots"], "running") == "true");

  // All of these are newer than the first server's.
  for (int second = 10; second < 35; ++second) {
    os::replace_file(folder / fmt::format("old{}.json", second),
                     fmt::format(R"({{"schema":1,"created_at":"","saved_at":"2999-01-01T00:00:{}.000Z",)"
                                 R"("clean_shutdown":true,"windows":[]}})",
                                 second));
  }
  TestServer second = beside();
  second.call("surface.create");
  CHECK(second.stop(SIGTERM) == 0);
  const Json crowded = first.call("snapshot.list");
  CHECK(crowded["snapshots"].items().size() == 21);
  CHECK_THAT(column_of(crowded["snapshots"], "id"), Catch::StartsWith("old34 old33 ") && Catch::Contains(" old16 2"));
  CHECK(crowded["rejected"].items().size() == 2);
  for (int old = 16; old < 35; ++old) std::filesystem::remove(folder / fmt::format("old{}.json", old));

  const std::string frames = pane_frames(first, "workspace:2");
  first.stop(SIGKILL);
  TestServer third = beside();
  const Json listed = third.call("snapshot.list")["snapshots"];
  CHECK(column_of(listed, "clean_shutdown") == "true false");
  CHECK(column_of(listed, "running") == "false false");
  CHECK(column_of(listed, "window_count") == "1 2");
  CHECK(column_of(listed, "workspace_count") == "1 3");
  CHECK(column_of(listed, "panel_count") == "2 4");
  CHECK(third.code("snapshot.restore", {{"id", "../snapshots/" + shown(listed.items().at(0)["id"])}}) == "not_found");
  CHECK(shown(third.call("snapshot.restore", {{"id", listed.items().at(1)["id"]}})["restored"]) ==
        R"({"windows":2,"workspaces":3,"panels":4})");
  play(third, {{"snapshot.restore", "[>1(*1)] {>2(*2) 3(*3|4)} {>4(*5)} {>5(*6 7)}"}});
  const Json api = third.call("workspace.current", {{"workspace_id", "workspace:3"}})["workspace"];
  CHECK(shown(api["title"]) + ' ' + shown(api["description"]) + ' ' + shown(api["pinned"]) == "api words true");
  CHECK(shown(api["current_directory"]) == first.home() / "api");
  CHECK(pane_frames(third, "workspace:3") == frames);
}

TEST_CASE("server: one that stays as it began leaves no snapshot") {
  TestServer server;
  server.run("true");
  CHECK(server.stop(SIGTERM) == 0);
  CHECK(!std::filesystem::exists(server.home() / ".local/state/ttywire"));
}

}  // namespace ttywire::test
