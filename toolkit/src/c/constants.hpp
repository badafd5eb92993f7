#pragma once

#include <cstdint>
#include <type_traits>

#include "ttywire/agent/gate.hpp"
#include "ttywire/agent/status.hpp"
#include "ttywire/lifecycle/planner.hpp"
#include "ttywire/protocol/decoder.hpp"
#include "ttywire/tracker.h"
#include "ttywire/tracker.hpp"

/// Ties each C constant to its C++ enumerator, so that a cast converts them and a renumbering fails the build.
namespace ttywire::c {

template <auto Enumerator, std::uint32_t Constant>
struct Pin {
  static_assert(static_cast<std::uint32_t>(Enumerator) == Constant, "the numbers of the C API never change");
  static constexpr std::uint32_t value = Constant;
};

/// Every enumerator of one type, in order.
template <class... Pins>
consteval std::uint32_t count_pins() {
  constexpr std::uint32_t count = sizeof...(Pins);
  static_assert(((1U << Pins::value) | ...) == (1U << count) - 1, "an enumerator is missing");
  return count;
}

/// A number is a constant of `Enum` if it is below this.
template <class Enum>
inline constexpr std::uint32_t constant_count = 0;

// clang-format off
template <> inline constexpr std::uint32_t constant_count<vt::SequenceKind> = count_pins<
    Pin<vt::SequenceKind::esc, TTYWIRE_TOKEN_ESC>,
    Pin<vt::SequenceKind::csi, TTYWIRE_TOKEN_CSI>,
    Pin<vt::SequenceKind::osc, TTYWIRE_TOKEN_OSC>,
    Pin<vt::SequenceKind::dcs, TTYWIRE_TOKEN_DCS>,
    Pin<vt::SequenceKind::sos, TTYWIRE_TOKEN_SOS>,
    Pin<vt::SequenceKind::pm, TTYWIRE_TOKEN_PM>,
    Pin<vt::SequenceKind::apc, TTYWIRE_TOKEN_APC>>();

template <> inline constexpr std::uint32_t constant_count<vt::Terminator> = count_pins<
    Pin<vt::Terminator::bel, TTYWIRE_TERMINATOR_BEL>,
    Pin<vt::Terminator::st, TTYWIRE_TERMINATOR_ST>>();

template <> inline constexpr std::uint32_t constant_count<vt::Multiplexer> = count_pins<
    Pin<vt::Multiplexer::none, TTYWIRE_MULTIPLEXER_NONE>,
    Pin<vt::Multiplexer::tmux, TTYWIRE_MULTIPLEXER_TMUX>,
    Pin<vt::Multiplexer::screen, TTYWIRE_MULTIPLEXER_SCREEN>>();

template <> inline constexpr std::uint32_t constant_count<vt::DropReason> = count_pins<
    Pin<vt::DropReason::cancelled, TTYWIRE_DROP_CANCELLED>,
    Pin<vt::DropReason::interrupted, TTYWIRE_DROP_INTERRUPTED>,
    Pin<vt::DropReason::too_long, TTYWIRE_DROP_TOO_LONG>,
    Pin<vt::DropReason::malformed, TTYWIRE_DROP_MALFORMED>,
    Pin<vt::DropReason::end_of_input, TTYWIRE_DROP_END_OF_INPUT>>();

template <> inline constexpr std::uint32_t constant_count<Severity> = count_pins<
    Pin<Severity::note, TTYWIRE_SEVERITY_NOTE>,
    Pin<Severity::warning, TTYWIRE_SEVERITY_WARNING>,
    Pin<Severity::error, TTYWIRE_SEVERITY_ERROR>>();

template <> inline constexpr std::uint32_t constant_count<program_status::State> = count_pins<
    Pin<program_status::State::idle, TTYWIRE_PROGRAM_IDLE>,
    Pin<program_status::State::working, TTYWIRE_PROGRAM_WORKING>,
    Pin<program_status::State::blocked, TTYWIRE_PROGRAM_BLOCKED>,
    Pin<program_status::State::done, TTYWIRE_PROGRAM_DONE>,
    Pin<program_status::State::error, TTYWIRE_PROGRAM_ERROR>,
    Pin<program_status::State::clear, TTYWIRE_PROGRAM_CLEAR>>();

template <> inline constexpr std::uint32_t constant_count<program_status::Kind> = count_pins<
    Pin<program_status::Kind::permission, TTYWIRE_NEEDS_PERMISSION>,
    Pin<program_status::Kind::question, TTYWIRE_NEEDS_QUESTION>,
    Pin<program_status::Kind::auth, TTYWIRE_NEEDS_AUTH>>();

template <> inline constexpr std::uint32_t constant_count<Progress::State> = count_pins<
    Pin<Progress::State::removed, TTYWIRE_PROGRESS_REMOVED>,
    Pin<Progress::State::normal, TTYWIRE_PROGRESS_NORMAL>,
    Pin<Progress::State::error, TTYWIRE_PROGRESS_ERROR>,
    Pin<Progress::State::indeterminate, TTYWIRE_PROGRESS_INDETERMINATE>,
    Pin<Progress::State::paused, TTYWIRE_PROGRESS_PAUSED>>();

template <> inline constexpr std::uint32_t constant_count<shell::MarkKind> = count_pins<
    Pin<shell::MarkKind::prompt_start, TTYWIRE_MARK_PROMPT_START>,
    Pin<shell::MarkKind::side_prompt_start, TTYWIRE_MARK_SIDE_PROMPT_START>,
    Pin<shell::MarkKind::input_start, TTYWIRE_MARK_INPUT_START>,
    Pin<shell::MarkKind::output_start, TTYWIRE_MARK_OUTPUT_START>,
    Pin<shell::MarkKind::command_end, TTYWIRE_MARK_COMMAND_END>,
    Pin<shell::MarkKind::command_line, TTYWIRE_MARK_COMMAND_LINE>,
    Pin<shell::MarkKind::directory, TTYWIRE_MARK_DIRECTORY>>();

template <> inline constexpr std::uint32_t constant_count<shell::MarkFamily> = count_pins<
    Pin<shell::MarkFamily::osc133, TTYWIRE_FAMILY_OSC133>,
    Pin<shell::MarkFamily::osc633, TTYWIRE_FAMILY_OSC633>>();

template <> inline constexpr std::uint32_t constant_count<shell::Carrier> = count_pins<
    Pin<shell::Carrier::dcs_hex, TTYWIRE_CARRIER_DCS_HEX>,
    Pin<shell::Carrier::dcs_plain, TTYWIRE_CARRIER_DCS_PLAIN>,
    Pin<shell::Carrier::osc_hex, TTYWIRE_CARRIER_OSC_HEX>,
    Pin<shell::Carrier::osc_plain, TTYWIRE_CARRIER_OSC_PLAIN>,
    Pin<shell::Carrier::key_value, TTYWIRE_CARRIER_KEY_VALUE>>();

template <> inline constexpr std::uint32_t constant_count<cli_agent::Spelling> = count_pins<
    Pin<cli_agent::Spelling::safe, TTYWIRE_SPELLING_SAFE>,
    Pin<cli_agent::Spelling::compact, TTYWIRE_SPELLING_COMPACT>>();

template <> inline constexpr std::uint32_t constant_count<agent::Gate> = count_pins<
    Pin<agent::Gate::open, TTYWIRE_GATE_OPEN>,
    Pin<agent::Gate::no_protocol, TTYWIRE_GATE_NO_PROTOCOL>,
    Pin<agent::Gate::no_client_version, TTYWIRE_GATE_NO_CLIENT_VERSION>,
    Pin<agent::Gate::broken_build, TTYWIRE_GATE_BROKEN_BUILD>,
    Pin<agent::Gate::no_common_version, TTYWIRE_GATE_NO_COMMON_VERSION>>();

template <> inline constexpr std::uint32_t constant_count<agent::Status> = count_pins<
    Pin<agent::Status::idle, TTYWIRE_AGENT_IDLE>,
    Pin<agent::Status::working, TTYWIRE_AGENT_WORKING>,
    Pin<agent::Status::blocked, TTYWIRE_AGENT_BLOCKED>,
    Pin<agent::Status::done, TTYWIRE_AGENT_DONE>,
    Pin<agent::Status::failed, TTYWIRE_AGENT_FAILED>>();

template <> inline constexpr std::uint32_t constant_count<agent::Routing> = count_pins<
    Pin<agent::Routing::shown, TTYWIRE_ROUTING_SHOWN>,
    Pin<agent::Routing::announced, TTYWIRE_ROUTING_ANNOUNCED>,
    Pin<agent::Routing::discarded, TTYWIRE_ROUTING_DISCARDED>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::Phase> = count_pins<
    Pin<lifecycle::Phase::awaiting_precmd, TTYWIRE_PHASE_AWAITING_PRECMD>,
    Pin<lifecycle::Phase::at_prompt, TTYWIRE_PHASE_AT_PROMPT>,
    Pin<lifecycle::Phase::submitted, TTYWIRE_PHASE_SUBMITTED>,
    Pin<lifecycle::Phase::executing, TTYWIRE_PHASE_EXECUTING>,
    Pin<lifecycle::Phase::unknown, TTYWIRE_PHASE_UNKNOWN>,
    Pin<lifecycle::Phase::terminated, TTYWIRE_PHASE_TERMINATED>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::InputKind> = count_pins<
    Pin<lifecycle::InputKind::start_command, TTYWIRE_INPUT_START_COMMAND>,
    Pin<lifecycle::InputKind::preexec, TTYWIRE_INPUT_PREEXEC>,
    Pin<lifecycle::InputKind::command_finished, TTYWIRE_INPUT_COMMAND_FINISHED>,
    Pin<lifecycle::InputKind::precmd_with_completion, TTYWIRE_INPUT_PRECMD_WITH_COMPLETION>,
    Pin<lifecycle::InputKind::prompt_only_precmd, TTYWIRE_INPUT_PROMPT_ONLY_PRECMD>,
    Pin<lifecycle::InputKind::init_shell, TTYWIRE_INPUT_INIT_SHELL>,
    Pin<lifecycle::InputKind::exit, TTYWIRE_INPUT_EXIT>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::Disposition> = count_pins<
    Pin<lifecycle::Disposition::novel, TTYWIRE_DISPOSITION_NOVEL>,
    Pin<lifecycle::Disposition::active_duplicate, TTYWIRE_DISPOSITION_ACTIVE_DUPLICATE>,
    Pin<lifecycle::Disposition::existing_collision, TTYWIRE_DISPOSITION_EXISTING_COLLISION>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::PreexecObservation> = count_pins<
    Pin<lifecycle::PreexecObservation::first, TTYWIRE_PREEXEC_FIRST>,
    Pin<lifecycle::PreexecObservation::repeat_same, TTYWIRE_PREEXEC_REPEAT_SAME>,
    Pin<lifecycle::PreexecObservation::repeat_differs, TTYWIRE_PREEXEC_REPEAT_DIFFERS>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::BlockState> = count_pins<
    Pin<lifecycle::BlockState::pending, TTYWIRE_BLOCK_PENDING>,
    Pin<lifecycle::BlockState::executing, TTYWIRE_BLOCK_EXECUTING>,
    Pin<lifecycle::BlockState::finished, TTYWIRE_BLOCK_FINISHED>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::Action> = count_pins<
    Pin<lifecycle::Action::start_active_block, TTYWIRE_ACTION_START_ACTIVE_BLOCK>,
    Pin<lifecycle::Action::apply_preexec, TTYWIRE_ACTION_APPLY_PREEXEC>,
    Pin<lifecycle::Action::accept_command_finished, TTYWIRE_ACTION_ACCEPT_COMMAND_FINISHED>,
    Pin<lifecycle::Action::reconcile_completion_then_apply_precmd,
        TTYWIRE_ACTION_RECONCILE_COMPLETION_THEN_APPLY_PRECMD>,
    Pin<lifecycle::Action::apply_precmd, TTYWIRE_ACTION_APPLY_PRECMD>,
    Pin<lifecycle::Action::begin_epoch, TTYWIRE_ACTION_BEGIN_EPOCH>,
    Pin<lifecycle::Action::terminate, TTYWIRE_ACTION_TERMINATE>,
    Pin<lifecycle::Action::ignore, TTYWIRE_ACTION_IGNORE>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::IgnoreReason> = count_pins<
    Pin<lifecycle::IgnoreReason::none, TTYWIRE_IGNORE_NONE>,
    Pin<lifecycle::IgnoreReason::start_coalesced, TTYWIRE_IGNORE_START_COALESCED>,
    Pin<lifecycle::IgnoreReason::start_while_executing, TTYWIRE_IGNORE_START_WHILE_EXECUTING>,
    Pin<lifecycle::IgnoreReason::preexec_repeat, TTYWIRE_IGNORE_PREEXEC_REPEAT>,
    Pin<lifecycle::IgnoreReason::preexec_repeat_differs, TTYWIRE_IGNORE_PREEXEC_REPEAT_DIFFERS>,
    Pin<lifecycle::IgnoreReason::duplicate_id, TTYWIRE_IGNORE_DUPLICATE_ID>,
    Pin<lifecycle::IgnoreReason::colliding_id, TTYWIRE_IGNORE_COLLIDING_ID>,
    Pin<lifecycle::IgnoreReason::prompt_repeat, TTYWIRE_IGNORE_PROMPT_REPEAT>,
    Pin<lifecycle::IgnoreReason::prompt_only_unproven, TTYWIRE_IGNORE_PROMPT_ONLY_UNPROVEN>,
    Pin<lifecycle::IgnoreReason::recovery_off, TTYWIRE_IGNORE_RECOVERY_OFF>,
    Pin<lifecycle::IgnoreReason::after_termination, TTYWIRE_IGNORE_AFTER_TERMINATION>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::StartKind> = count_pins<
    Pin<lifecycle::StartKind::user, TTYWIRE_START_USER>,
    Pin<lifecycle::StartKind::shared_session, TTYWIRE_START_SHARED_SESSION>,
    Pin<lifecycle::StartKind::in_band, TTYWIRE_START_IN_BAND>,
    Pin<lifecycle::StartKind::bootstrap, TTYWIRE_START_BOOTSTRAP>>();

template <> inline constexpr std::uint32_t constant_count<lifecycle::StartOutcome> = count_pins<
    Pin<lifecycle::StartOutcome::accepted, TTYWIRE_OUTCOME_ACCEPTED>,
    Pin<lifecycle::StartOutcome::coalesced, TTYWIRE_OUTCOME_COALESCED>,
    Pin<lifecycle::StartOutcome::rejected_executing, TTYWIRE_OUTCOME_REJECTED_EXECUTING>,
    Pin<lifecycle::StartOutcome::ignored_terminated, TTYWIRE_OUTCOME_IGNORED_TERMINATED>>();

template <> inline constexpr std::uint32_t constant_count<BlockKind> = count_pins<
    Pin<BlockKind::command, TTYWIRE_BLOCK_KIND_COMMAND>,
    Pin<BlockKind::in_band, TTYWIRE_BLOCK_KIND_IN_BAND>,
    Pin<BlockKind::bootstrap, TTYWIRE_BLOCK_KIND_BOOTSTRAP>>();

template <> inline constexpr std::uint32_t constant_count<Tracker::Grid::Reach> = count_pins<
    Pin<Tracker::Grid::Reach::cursor, TTYWIRE_REACH_CURSOR>,
    Pin<Tracker::Grid::Reach::end_of_content, TTYWIRE_REACH_END_OF_CONTENT>>();

template <> inline constexpr std::uint32_t constant_count<Tracker::Grid::Boundary> = count_pins<
    Pin<Tracker::Grid::Boundary::prompt_start, TTYWIRE_BOUNDARY_PROMPT_START>,
    Pin<Tracker::Grid::Boundary::command_start, TTYWIRE_BOUNDARY_COMMAND_START>,
    Pin<Tracker::Grid::Boundary::output_start, TTYWIRE_BOUNDARY_OUTPUT_START>,
    Pin<Tracker::Grid::Boundary::end, TTYWIRE_BOUNDARY_END>>();
// clang-format on

template <class Enum>
concept Pinned = std::is_enum_v<Enum> && constant_count<Enum> != 0;

}  // namespace ttywire::c
