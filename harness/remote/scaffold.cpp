#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>

#include "api/login.hpp"
#include "remote/agent_forms.hpp"
#include "system/files/errors.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"
#include "system/os/process.hpp"

namespace ttywire::remote {
namespace {

using api::Json;

/// An id is also a file's name.
bool is_manifest_id(std::string_view id) {
  constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  return !id.empty() && id.find_first_not_of(allowed) == std::string_view::npos;
}

Json empty_rule(std::string_view bucket, int priority, int last_lines) {
  return Json::object({{"bucket", bucket},
                       {"priority", priority},
                       {"anchor_last_n_lines", last_lines},
                       {"patterns", Json::array()},
                       {"confidence", "needs_verification"}});
}

/// In the form in which `agent.detection.list` gives one. It matches nothing.
Json empty_manifest(const std::string& id) {
  return Json::object({{"display_name", id},
                       {"process_names", Json::array({Json(id)})},
                       {"screen_patterns", Json::array()},
                       {"states", Json::array({empty_rule("blocked", 100, 12), empty_rule("working", 50, 6),
                                               empty_rule("idle", 0, 4)})}});
}

Json manifest_file(const std::string& id, const Json& listed, std::string_view screen) {
  Json states = Json::array();
  for (const Json& rule : listed["states"].items()) {
    Json& copy = states.items().emplace_back();
    for (const auto& [key, value] : rule.members()) {
      if (!value.is(json::Type::null)) copy.set(key, value);
    }
  }
  const std::vector<std::string_view> lines = split(screen, '\n');
  return Json::object({{"version", 1},
                       {"agent", id},
                       {"display_name", listed["display_name"]},
                       {"recognize", Json::object({{"process_names", listed["process_names"]},
                                                   {"screen_patterns", listed["screen_patterns"]}})},
                       {"states", std::move(states)},
                       {"captured_screen", Json::array({lines.begin(), lines.end()})}});
}

}  // namespace

FormResult run_agent_detection(api::Client& client, const FormRequest& request) {
  if (request.operands.at(0) != "scaffold") throw InputError("usage: ttywire ctl agent-detection scaffold ID");
  const std::string& id = request.operands.at(1);
  if (!is_manifest_id(id)) throw InputError("an ID is made of lower-case letters, digits, - and _");
  const os::Path file = api::config_folder(os::home_folder()) / "agent-detection" / (id + ".json");

  const Json list = client.call("agent.detection.list");
  const std::vector<Json>& manifests = list["manifests"].items();
  const auto loaded = std::ranges::find(manifests, id, [](const Json& each) { return each["agent"].string(); });
  if (!request.force && std::filesystem::exists(file)) {
    return {.error = fmt::format("{} exists; --force overwrites it", file.string())};
  }
  if (!request.force && loaded != manifests.end()) {
    return {.error = fmt::format("{} already has a manifest; --force writes a copy for you to edit, which overrides it",
                                 id)};
  }
  const Json screen = client.call("surface.read_text", request.params);
  const Json listed = loaded != manifests.end() ? *loaded : empty_manifest(id);
  os::replace_file(file, json_file_text(manifest_file(id, listed, screen["text"].string())));
  return {.json = Json::object({{"agent", id}, {"path", file.string()}}), .text = file.string()};
}

}  // namespace ttywire::remote
