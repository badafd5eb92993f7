#include <cstdint>
#include <string>

#include "c/support.hpp"

namespace ttywire::test {

TEST_CASE("C API: the gate") {
  const auto gate = [](const char* protocol, const char* client) {
    std::uint32_t position = UINT32_MAX;
    REQUIRE(ttywire_gate(ttywire_string_of(protocol), ttywire_string_of(client), &position) == TTYWIRE_OK);
    return position;
  };
  CHECK(gate("1", "v0.2026.03.25.08.24.stable_06") == TTYWIRE_GATE_OPEN);
  CHECK(gate("1", "v0.2026.03.25.08.24.stable_05") == TTYWIRE_GATE_BROKEN_BUILD);
  CHECK(gate("1", nullptr) == TTYWIRE_GATE_NO_CLIENT_VERSION);
  CHECK(gate(nullptr, nullptr) == TTYWIRE_GATE_NO_PROTOCOL);
  CHECK_THAT(ttywire_gate_explain(TTYWIRE_GATE_NO_PROTOCOL), Catch::Contains("WARP_CLI_AGENT_PROTOCOL_VERSION"));
}

TEST_CASE("C API: the status of an agent") {
  const auto agent = make(ttywire_agent_new, ttywire_agent_free);
  const auto state = [&] {
    ttywire_agent_state result{.size = sizeof result};
    REQUIRE(ttywire_agent_get(agent.get(), &result) == TTYWIRE_OK);
    return result;
  };
  const ttywire_agent_event request{.size = sizeof request,
                                    .agent = str("claude"),
                                    .event = str("permission_request"),
                                    .tool_name = str("Bash"),
                                    .tool_input = str(R"({"command":"make"})")};
  bool announce = false;
  REQUIRE(ttywire_agent_apply_event(agent.get(), &request, &announce) == TTYWIRE_OK);
  CHECK(announce);
  CHECK(state().status == TTYWIRE_AGENT_BLOCKED);
  CHECK(shown(state().tool_preview) == "make");
  CHECK(shown(state().response) == "(absent)");

  REQUIRE(ttywire_agent_close(agent.get()) == TTYWIRE_OK);
  CHECK_FALSE(state().is_open);

  REQUIRE(ttywire_agent_detect_command(agent.get(), str("codex")) == TTYWIRE_OK);
  CHECK((state().is_open && state().is_fallback));
  const ttywire_notification ended{.size = sizeof ended, .body = str("Finished")};
  std::uint32_t routing = TTYWIRE_ROUTING_SHOWN;
  REQUIRE(ttywire_agent_apply_notification(agent.get(), &ended, &routing) == TTYWIRE_OK);
  CHECK(routing == TTYWIRE_ROUTING_ANNOUNCED);
  CHECK(state().status == TTYWIRE_AGENT_DONE);
}

TEST_CASE("C API: the status records") {
  const auto records = make(ttywire_records_new, ttywire_records_free);
  const auto apply = [&](ttywire_program_status report) {
    report.size = sizeof report;
    REQUIRE(ttywire_records_apply(records.get(), &report) == TTYWIRE_OK);
  };
  const auto listed = [&] {
    std::size_t count = 0;
    REQUIRE(ttywire_records_count(records.get(), &count) == TTYWIRE_OK);
    std::string list;
    for (std::size_t index = 0; index < count; ++index) {
      ttywire_program_status report{.size = sizeof report};
      REQUIRE(ttywire_records_get(records.get(), index, &report) == TTYWIRE_OK);
      list += shown(report.id) + "=" + ttywire_program_state_name(report.state) + " ";
    }
    return list;
  };
  apply({.state = TTYWIRE_PROGRAM_WORKING, .id = str("a"), .app = str("make")});
  apply({.state = TTYWIRE_PROGRAM_DONE, .id = str("a/b")});
  CHECK(listed() == "a=working a/b=done ");
  ttywire_string app{};
  REQUIRE(ttywire_records_app_of(records.get(), str("a/b"), &app) == TTYWIRE_OK);
  CHECK(shown(app) == "make");
  REQUIRE(ttywire_records_drop_active(records.get()) == TTYWIRE_OK);
  CHECK(listed() == "a/b=done ");
  apply({.state = TTYWIRE_PROGRAM_CLEAR});
  CHECK(listed().empty());
}

TEST_CASE("C API: the coordinator") {
  const ttywire_coordinator_options options{.size = sizeof options, .no_recovery = GENERATE(false, true)};
  const auto coordinator = make(ttywire_coordinator_new, ttywire_coordinator_free, &options);
  const auto take = [&](ttywire_evidence evidence) {
    evidence.size = sizeof evidence;
    ttywire_step step{.size = sizeof step};
    REQUIRE(ttywire_coordinator_plan(coordinator.get(), &evidence, &step) == TTYWIRE_OK);
    REQUIRE(ttywire_coordinator_commit(coordinator.get(), &step) == TTYWIRE_OK);
    return step;
  };
  const auto phase_and_epoch = [&] {
    std::uint32_t phase = 0;
    std::uint64_t epoch = 0;
    REQUIRE(ttywire_coordinator_get(coordinator.get(), &phase, &epoch) == TTYWIRE_OK);
    return ttywire_phase_name(phase) + (" " + std::to_string(epoch));
  };
  const auto while_running = [&](std::uint32_t kind, std::int64_t now_ms) {
    return take({.now_ms = now_ms,
                 .kind = kind,
                 .preexec = TTYWIRE_PREEXEC_REPEAT_DIFFERS,
                 .block_state = TTYWIRE_BLOCK_EXECUTING,
                 .started = true});
  };

  CHECK(take({.kind = TTYWIRE_INPUT_INIT_SHELL}).action == TTYWIRE_ACTION_BEGIN_EPOCH);
  CHECK(take({.kind = TTYWIRE_INPUT_PREEXEC, .started = true}).from == TTYWIRE_PHASE_SUBMITTED);
  CHECK(phase_and_epoch() == "Executing 1");

  const ttywire_step first = while_running(TTYWIRE_INPUT_PREEXEC, 0);
  CHECK(first.reason == TTYWIRE_IGNORE_PREEXEC_REPEAT_DIFFERS);
  REQUIRE(first.diagnostic != nullptr);
  CHECK(shown(first.diagnostic->rule) == "lifecycle/ignored");
  const ttywire_step held_back = while_running(TTYWIRE_INPUT_PREEXEC, 59'999);
  CHECK((held_back.is_recorded && !held_back.has_record && held_back.diagnostic == nullptr));
  CHECK(while_running(TTYWIRE_INPUT_PREEXEC, 60'000).suppressed_repeats == 1);

  CHECK(while_running(TTYWIRE_INPUT_PRECMD_WITH_COMPLETION, 60'000).action ==
        (options.no_recovery ? TTYWIRE_ACTION_IGNORE : TTYWIRE_ACTION_RECONCILE_COMPLETION_THEN_APPLY_PRECMD));
  REQUIRE(ttywire_coordinator_forget_phase(coordinator.get()) == TTYWIRE_OK);
  CHECK(phase_and_epoch() == "Unknown 1");
}

}  // namespace ttywire::test
