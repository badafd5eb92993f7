#include "server/services/agent_records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "api/handle.hpp"
#include "server/api_names.hpp"
#include "server/model/values.hpp"

namespace ttywire::server {
namespace {

constexpr auto task_state_names =
    std::to_array<std::string_view>({"idle", "working", "blocked", "completed", "failed", "cancelled"});
constexpr auto placement_names =
    std::to_array<std::string_view>({"runs_with_parent", "nested_workspace", "separate_worktree"});

Handle finish_with(AgentRecord& record, Surface& surface, TaskState (*outcome)(const Surface&)) {
  return surface.closing.connect([&record, &surface, outcome] {
    record.workspace_id = surface.workspace().id;
    AgentRecords::set_state(record, outcome(surface));
  });
}

void cancel_with_surface(AgentRecord& record, const Session& session) {
  record.following.clear();
  auto* const surface = session.find<Surface>(record.surface_id);
  if (surface == nullptr || record.is_finished()) return;
  record.following = {finish_with(record, *surface, [](const Surface& /*closing*/) { return TaskState::cancelled; })};
}

TaskState outcome_of(const Surface& closing) {
  const std::optional<os::ExitStatus>& exit = closing.terminal().exit_status();
  if (!exit) return TaskState::cancelled;
  return exit->code == 0 ? TaskState::completed : TaskState::failed;
}

}  // namespace

std::string_view name(TaskState state) noexcept { return task_state_names[static_cast<std::size_t>(state)]; }
std::string_view name(Placement placement) noexcept { return placement_names[static_cast<std::size_t>(placement)]; }

TaskState task_state_named(std::string_view word) noexcept {
  return static_cast<TaskState>(std::ranges::find(task_state_names, word) - task_state_names.begin());
}

Placement placement_named(std::string_view word) noexcept {
  return static_cast<Placement>(std::ranges::find(placement_names, word) - placement_names.begin());
}

std::string record_id(std::string_view given) {
  std::string uuid = api::normalized_uuid(given);
  return uuid.empty() ? std::string(given) : uuid;
}

AgentRecords::AgentRecords(Session& session)
    : session_(session), on_workspace_closing_(session.workspace_closing.connect([this](const Workspace& workspace) {
        for (AgentRecord& record : records_) {
          // A record with a surface ends with that surface, which may only be moving to another workspace.
          if (record.is_finished() || !record.surface_id.empty() || record.workspace_id != workspace.id) continue;
          set_state(record, TaskState::cancelled);
        }
      })) {}

std::vector<AgentRecord*> AgentRecords::all() {
  std::vector<AgentRecord*> found;
  for (AgentRecord& record : records_) found.push_back(&record);
  return found;
}

std::vector<const AgentRecord*> AgentRecords::in(const Workspace& workspace) const {
  std::vector<const AgentRecord*> found;
  for (const AgentRecord& record : records_) {
    if (workspace_id(record) == workspace.id) found.push_back(&record);
  }
  return found;
}

AgentRecord& AgentRecords::get(std::string_view id) {
  const auto found = std::ranges::find(records_, record_id(id), &AgentRecord::id);
  if (found == records_.end())
    throw not_found(fmt::format("No agent has the id {}", id), Json::object({{"agent_id", id}}));
  return *found;
}

const std::string& AgentRecords::workspace_id(const AgentRecord& record) const {
  const Surface* surface = session_.find<Surface>(record.surface_id);
  return surface != nullptr ? surface->workspace().id : record.workspace_id;
}

bool AgentRecords::has_surface(const AgentRecord& record) const {
  return session_.find<Surface>(record.surface_id) != nullptr;
}

std::optional<AgentReading> AgentRecords::aggregate(const Workspace& workspace) const {
  std::optional<AgentReading> worst;
  const auto consider = [&](const std::optional<AgentReading>& reading) {
    const auto rank = [](AgentReading ranked) { return std::pair(ranked.state, ranked.source); };
    if (reading && (!worst || rank(*reading) > rank(*worst))) worst = reading;
  };
  for (const Surface* surface : workspace.surfaces()) consider(surface->arbiter.agent());
  for (const AgentRecord* record : in(workspace)) {
    if (const auto state = agent_state_named(name(record->state))) consider(AgentReading{*state, AgentSource::hooks});
  }
  return worst;
}

void AgentRecords::expect_room() const {
  if (records_.size() < max_records || std::ranges::any_of(records_, &AgentRecord::is_finished)) return;
  throw Failure("capacity_reached", fmt::format("{} agents have not finished, which is the limit", max_records),
                Json::object({{"max_records", max_records}}));
}

AgentRecord& AgentRecords::add(AgentRecord record) {
  if (record.id.empty()) record.id = new_uuid();
  if (std::ranges::find(records_, record.id, &AgentRecord::id) != records_.end()) {
    throw Failure("conflict", fmt::format("There is already an agent {}", record.id),
                  Json::object({{"agent_id", record.id}}));
  }
  expect_room();
  if (records_.size() == max_records) records_.erase(std::ranges::find_if(records_, &AgentRecord::is_finished));
  record.started_at = record.updated_at = unix_time();
  cancel_with_surface(records_.emplace_back(std::move(record)), session_);
  return records_.back();
}

void AgentRecords::set_state(AgentRecord& record, TaskState state) {
  if (record.is_finished()) {
    throw Failure("conflict", fmt::format("Agent {} has already finished, as {}", record.id, name(record.state)),
                  Json::object({{"agent_id", record.id}}));
  }
  record.state = state;
  record.updated_at = unix_time();
  if (record.is_finished()) record.following.clear();
}

void AgentRecords::move(AgentRecord& record, const Workspace& workspace, const Surface* surface) const {
  const bool stays = surface != nullptr ? surface->id == record.surface_id : workspace.id == workspace_id(record);
  if (stays) return;
  record.workspace_id = workspace.id;
  record.surface_id = surface != nullptr ? surface->id : "";
  cancel_with_surface(record, session_);
}

void AgentRecords::follow(AgentRecord& record, Surface& surface) {
  record.surface_id = surface.id;
  const auto on_change = [&record, &surface, had_hooks = false]() mutable {
    const std::optional<AgentReading>& reading = surface.arbiter.agent();
    const bool has_hooks = reading && reading->source == AgentSource::hooks;
    // A program may remove its record between turns, whereas hooks clear theirs only when the session ends.
    if (std::exchange(had_hooks, has_hooks) && !reading) {
      set_state(record, TaskState::completed);
    } else if (!reading || reading->source != AgentSource::inferred) {
      set_state(record, reading ? task_state_named(name(reading->state)) : TaskState::idle);
    }
  };
  record.following = {surface.arbiter.agent_changed.connect(on_change), finish_with(record, surface, outcome_of)};
}

}  // namespace ttywire::server
