#include "remote/short_forms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "api/key_param.hpp"
#include "api/request.hpp"
#include "base/utf8.hpp"
#include "remote/agent_forms.hpp"
#include "remote/assignments.hpp"
#include "remote/tree_text.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/files.hpp"

namespace ttywire::remote {
namespace {

using api::Client;
using api::Json;

constexpr int handoff_lines = 200;

FormResult success(const Json& result, std::string_view text = "") {
  return {.json = result, .text = std::string(text)};
}

FormResult run_send(Client& client, const FormRequest& request) {
  if (request.operands.empty() && request.keys.empty()) throw InputError("give TEXT, --key or --enter");
  // A wrong key must not leave the text typed.
  for (const std::string& key : request.keys) static_cast<void>(api::pressed(key, {}));
  Json result;
  const auto send = [&](std::string_view method, std::string_view param, const std::string& value) {
    Json params = request.params;
    // The focus may move between two requests, as when the first one ends the surface's process.
    if (!result.is(json::Type::null)) params = Json::object({{"surface_id", result["surface_id"]}});
    result = client.call(method, params.set(param, value));
  };
  if (!request.operands.empty()) send("surface.send_text", "text", text_operand(request));
  for (const std::string& key : request.keys) send("surface.send_key", "key", key);
  return success(result);
}

FormResult run_read(Client& client, const FormRequest& request) {
  const Json result = client.call("surface.read_text", request.params);
  return success(result, result[result.find("rendered") != nullptr ? "rendered" : "text"].string());
}

FormResult run_line(Client& client, const FormRequest& request) {
  std::string command = text_operand(request);
  // A script on stdin may have been saved on Windows. An argument is taken exactly as it is given.
  if (request.operands.at(0) == "-") command = replace_all(utf8::without_bom(command), "\r\n", "\n");
  Json result;
  try {
    result = client.call("surface.run", Json(request.params).set("command", command));
  } catch (const api::Failure& failure) {
    if (failure.data.find("output") == nullptr) throw;
    return {.text = std::string(failure.data["output"].string()),
            .error = fmt::format("{}: {}", failure.code, failure.what())};
  }
  FormResult outcome = success(result, result["output"].string());
  if (result["truncated"].is_true()) {
    outcome.warning = "the start of the output has left the scrollback; `serve --scrollback` keeps more";
  }
  if (const std::optional<std::int64_t> code = result["exit_code"].integer()) {
    outcome.status = *code >= 0 && *code <= UINT8_MAX ? static_cast<int>(*code) : 1;
  } else {
    outcome.error = result.find("outcome") != nullptr ? closed_early(result).error : "the shell reported no exit code";
  }
  return outcome;
}

FormResult run_wait(Client& client, const FormRequest& request) {
  const Json result = client.call("surface.wait", request.params);
  std::string seen;
  for (const char* key : {"match", "state", "program_state"}) seen += result[key].string();
  const bool is_lost = result["outcome"].string() == "closed" && result["condition"].string() != "exit";
  FormResult outcome = is_lost ? closed_early(result) : success(result, seen);
  if (const std::optional<std::int64_t> code = result["exit_code"].integer()) {
    outcome.remark = fmt::format("{} has exited with status {}", result["surface_ref"].string(), *code);
  }
  return outcome;
}

FormResult run_watch(Client& client, const FormRequest& request) {
  Json params = request.params;
  std::vector<std::string> classes = request.operands;
  if (classes.empty()) classes = {"agent_state", "needs_input", "workspace_lifecycle"};
  if (request.operands.empty() && params.find("surface_ids") != nullptr) classes.emplace_back("output");
  if (std::ranges::count(classes, "output") > 0 && params.find("surface_ids") == nullptr) {
    params.set("surface_ids", Json::array({client.call("surface.current")["surface_id"]}));
  }
  if (params.find("classes") == nullptr) params.set("classes", Json::array({classes.begin(), classes.end()}));
  client.call("subscribe", params);
  return {};
}

FormResult run_handoff(Client& client, const FormRequest& request) {
  Json source = Json::object({{"lines", handoff_lines}});
  for (const auto& [key, value] : request.params.members()) source.set(key, value);
  const Json read =
      client.call("surface.read_text", source.set("surface_id", surface_argument(request.operands.at(0))));
  if (read["text"].string().empty())
    return {.error = fmt::format("{} shows no text to hand over", read["surface_ref"].string())};
  const Json paste = Json::object({{"surface_id", surface_argument(request.operands.at(1))}, {"text", read["text"]}});
  return success(client.call("surface.send_paste", paste));
}

FormResult run_tree(Client& client, const FormRequest& request) {
  Json params = request.params;
  if (params.find("all_windows") == nullptr) params.set("all_windows", true);
  const Json result = client.call("system.tree", params);
  return success(result, tree_text(result));
}

constexpr auto forms = std::to_array<ShortForm>({
    {"send", "[TEXT]", 0, 1, "surface.send_text", "Type the text, then press each --key, then Return if --enter",
     run_send},
    {"read", "", 0, 0, "surface.read_text", "Print the screen, or the last --lines of screen and scrollback", run_read},
    {"wait", "", 0, 0, "surface.wait", "Wait for --pattern, --quiet, --agent-state, --program-state or --exit",
     run_wait},
    {"run", "LINE", 1, 1, "surface.run", "Run a shell command, print its output, and exit with its status", run_line},
    {"attach", "", 0, 0, "surface.attach", "Show a surface in this terminal, and type into it", nullptr},
    {"prompt", "TEXT", 1, 1, "agent.prompt", "Submit a prompt, wait for the agent, and print its state", run_prompt},
    {"watch", "[CLASS...]", 0, 4, "subscribe", "Print events as JSON lines; --surface adds that surface's output",
     run_watch},
    {"handoff", "FROM TO", 2, 2, "surface.read_text", "Paste the last 200 lines of one surface into another",
     run_handoff},
    {"tree", "", 0, 0, "system.tree", "Show every window, workspace, pane and surface", run_tree},
    {"agent-detection", "scaffold ID", 2, 2, "surface.read_text",
     "Write a new detection manifest, with a copy of the screen", run_agent_detection},
});

}  // namespace

std::string text_operand(const FormRequest& request) {
  const std::string& word = request.operands.at(0);
  return word == "-" ? os::read_file("-", api::max_request_bytes) : word;
}

FormResult closed_early(const Json& result) {
  return {.json = result, .error = fmt::format("{} closed during the wait", result["surface_ref"].string())};
}

std::span<const ShortForm> short_forms() noexcept { return forms; }

}  // namespace ttywire::remote
