#include <algorithm>

#include "api/params.hpp"
#include "test_server.hpp"
#include "testing.hpp"

namespace ttywire::test {

TEST_CASE("server: the capabilities and the method reference are those of the contract") {
  const Json contract = run_ttywire({"generate", "contract"}).json();
  Json names = Json::array();
  for (const json::Member& method : contract["methods"].members()) names.items().emplace_back(method.key);
  TestServer server;
  const Json capabilities = server.call("system.capabilities");
  CHECK(shown(capabilities["methods"]) == shown(names));
  CHECK(std::ranges::is_sorted(names.items(), {}, &Json::string));
  CHECK(shown(capabilities["version"]) == "2");
  CHECK(shown(capabilities["socket_path"]) == server.socket());
  for (const json::Member& left_out : contract["left_out"].members()) {
    CHECK(server.code(replace_all(left_out.key, "*", "any")) == "method_not_found");
  }

  const bool is_current = os::read_file(TTYWIRE_SOURCE_DIR "/docs/methods.md", std::size_t{1} << 20U) ==
                          run_ttywire({"generate", "methods"}).out;
  INFO("run: build/ttywire generate methods >docs/methods.md");
  CHECK(is_current);
}

TEST_CASE("server: each type of param takes its lenient spellings and refuses the rest") {
  using enum api::ParamType;
  struct Row {
    api::Param param;
    std::string given;
    std::string read;  ///< As JSON, or the message.
  };
  const std::vector<Row> rows{
      {{.type = name}, R"(" a b\n")", R"("a b")"},
      {{.type = name, .required = true}, R"(" ")", "p is required"},
      {{.type = name, .fallback = "d"}, "null", R"("d")"},
      {{.type = name}, "7", "p must be a string, not a number"},
      {{.type = name}, R"("a\u0000")", "p must not hold a NUL"},
      {{.type = name, .choices = {"up"}}, R"("UP")", R"("up")"},
      {{.type = name, .choices = {"up"}, .exact = true}, R"("UP")", "p must be one of: up"},
      {{.type = text}, R"(" \ud800")", "\" \xEF\xBF\xBD\""},
      {{.type = text, .max_bytes = 3}, R"("\u00e9\u00e9")", "p has 4 bytes, and the limit is 3"},
      {{.type = string_map, .max_bytes = 7}, R"({"A":"1","B":"2"})", "p has 8 bytes, and the limit is 7"},
      {{.type = integer}, R"("-12")", "-12"},
      {{.type = integer}, "2.0", "2"},
      {{.type = integer}, "2.5", "p must be an integer"},
      {{.type = integer}, "true", "p must be an integer"},
      {{.type = integer}, R"("0x10")", "p must be an integer"},
      {{.type = integer, .min = 1}, "0", "p must be at least 1"},
      {{.type = integer, .max = 9, .clamp = true}, "1e300", "9"},
      {{.type = number}, R"("1e999")", "p must be a finite number"},
      {{.type = boolean}, R"("On")", "true"},
      {{.type = boolean}, "0", "false"},
      {{.type = boolean}, R"("maybe")", "p must be true or false"},
      {{.type = integer, .list = true}, "80", "[80]"},
      {{.type = integer, .list = true, .not_empty = true}, "[]", "p must not be empty"},
      {{.type = string_map}, R"({"A=B": ""})", R"(p cannot have a variable named "A=B")"},
      {{.type = handle}, R"("tab:07")", R"("surface:7")"},
      {{.type = handle}, R"("0123abcd-0000-4000-8000-00000000000f")", R"("0123ABCD-0000-4000-8000-00000000000F")"},
      {{.type = handle}, R"("pane:1")", "p must be a UUID, or a ref such as surface:1"},
  };
  for (const Row& row : rows) {
    api::Method method{.params = {row.param}};
    method.params[0].name = "p";
    std::string read;
    try {
      read = json::write(api::Params(method, Json::object({{"p", json::parse(row.given).value.value()}}))["p"]);
    } catch (const api::Failure& failure) {
      read = failure.code == "invalid_params" ? failure.what() : failure.code;
    }
    CHECK(read == row.read);
  }
}

}  // namespace ttywire::test
