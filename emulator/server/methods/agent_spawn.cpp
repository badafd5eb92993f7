#include <string>
#include <string_view>

#include "server/methods/app.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/describe_agents.hpp"
#include "server/methods/families.hpp"
#include "support/utf8.hpp"

namespace ttywire::server {
namespace {

constexpr std::size_t max_helper_title = 80;

std::string helper_title(const Params& params) {
  const std::string_view text = params[params.has("task") ? "task" : "role"].string();
  return std::string(utf8::trim(utf8::head(text.substr(0, text.find_first_of("\r\n")), max_helper_title)));
}

/// Starts the record of the helper in `surface`, and adds it to `result`. There must be room for it.
Json enrol_helper(App& app, const Params& params, Surface& surface, Placement placement, Json result) {
  AgentRecord& record = app.agents.add({.parent_id = record_id(params.text("parent_agent_id")),
                                        .host = params.text("host"),
                                        .session = params.text("session"),
                                        .task = params.text("task"),
                                        .role = params.text("role"),
                                        .state = TaskState::idle,
                                        .placement = placement,
                                        .workspace_id = surface.workspace().id});
  AgentRecords::follow(record, surface);
  return result.set("agent_id", record.id).set("focused", false).set("agent", describe(app.agents, record));
}

Json agent_spawn(const Call& call) {
  const Workspace& parent = *call.named<Workspace>("parent_workspace_id");
  call.app.agents.expect_room();
  const Launch launch{parent.directory(), call.params.text("initial_command"), call.params.environment("initial_env")};
  Workspace& workspace = call.session.create_workspace(parent.window, launch, helper_title(call.params));
  workspace.agent_parent_id = parent.id;
  Surface& surface = workspace.focused_surface();
  return enrol_helper(call.app, call.params, surface, Placement::nested_workspace, full_place_of(surface));
}

}  // namespace

void add_agent_spawn_methods(Dispatcher& dispatcher) { dispatcher.add("agent.spawn", agent_spawn); }

}  // namespace ttywire::server
