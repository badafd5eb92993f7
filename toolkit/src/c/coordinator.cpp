#include "ttywire/lifecycle/coordinator.hpp"

#include <optional>

#include "c/boundary.hpp"
#include "c/fields.hpp"
#include "ttywire/ttywire.h"

using namespace ttywire;

const char* ttywire_phase_name(uint32_t phase) { return c::name_of<lifecycle::Phase>(phase); }
const char* ttywire_action_name(uint32_t action) { return c::name_of<lifecycle::Action>(action); }
const char* ttywire_ignore_reason_name(uint32_t reason) { return c::name_of<lifecycle::IgnoreReason>(reason); }

struct ttywire_coordinator {
  lifecycle::Coordinator inner;
  std::optional<Diagnostic> diagnostic;  ///< Of the latest plan.
  ttywire_diagnostic diagnostic_view;
  c::Health health;
};

ttywire_result ttywire_coordinator_new(const ttywire_coordinator_options* options, ttywire_coordinator** coordinator) {
  return c::create(coordinator, [&](c::Arguments& arguments) {
    const bool recovery = !arguments.options(options).no_recovery;
    return arguments.failed() ? nullptr : new ttywire_coordinator{lifecycle::Coordinator(recovery)};
  });
}

void ttywire_coordinator_free(ttywire_coordinator* coordinator) { delete coordinator; }

ttywire_result ttywire_coordinator_plan(ttywire_coordinator* coordinator, const ttywire_evidence* evidence,
                                        ttywire_step* step) {
  return c::use(coordinator, [&](c::Arguments& arguments) {
    const ttywire_evidence known = arguments.copy(evidence);
    const lifecycle::Input input{.kind = arguments.constant<lifecycle::InputKind>(known.kind),
                                 .disposition = arguments.constant<lifecycle::Disposition>(known.disposition),
                                 .preexec = arguments.constant<lifecycle::PreexecObservation>(known.preexec),
                                 .exit_code_differs = known.exit_code_differs};
    const lifecycle::Snapshot snapshot{.state = arguments.constant<lifecycle::BlockState>(known.block_state),
                                       .started = known.started,
                                       .got_precmd = known.got_precmd,
                                       .in_band = known.in_band,
                                       .bootstrap_done = !known.bootstrapping,
                                       .alternate_screen = known.alternate_screen};
    if (arguments.size_of(step) == 0 || arguments.failed()) return;

    // A record would only echo the identities, which the caller has at hand.
    const auto [transition, record] = coordinator->inner.plan(input, snapshot, {}, lifecycle::Time(known.now_ms));
    coordinator->diagnostic = record ? diagnose(*record) : std::nullopt;
    if (coordinator->diagnostic) coordinator->diagnostic_view = c::view_of(*coordinator->diagnostic);
    c::fill(step, {.from = c::to_c(transition.from),
                   .to = c::to_c(transition.to),
                   .action = c::to_c(transition.action),
                   .reason = c::to_c(transition.reason),
                   .is_recorded = transition.is_recorded,
                   .has_record = record.has_value(),
                   .suppressed_repeats = record ? record->suppressed_repeats : 0,
                   .diagnostic = coordinator->diagnostic ? &coordinator->diagnostic_view : nullptr});
  });
}

ttywire_result ttywire_coordinator_commit(ttywire_coordinator* coordinator, const ttywire_step* step) {
  return c::use(coordinator, [&](c::Arguments& arguments) {
    const ttywire_step known = arguments.copy(step);
    const lifecycle::Transition transition{.from = arguments.constant<lifecycle::Phase>(known.from),
                                           .to = arguments.constant<lifecycle::Phase>(known.to),
                                           .action = arguments.constant<lifecycle::Action>(known.action),
                                           .reason = arguments.constant<lifecycle::IgnoreReason>(known.reason),
                                           .is_recorded = known.is_recorded};
    if (!arguments.failed()) coordinator->inner.commit(transition);
  });
}

ttywire_result ttywire_coordinator_forget_phase(ttywire_coordinator* coordinator) {
  return c::use(coordinator, [&](c::Arguments&) { coordinator->inner.forget_phase(); });
}

ttywire_result ttywire_coordinator_get(const ttywire_coordinator* coordinator, uint32_t* phase, uint64_t* epoch) {
  return c::use(coordinator, [&](c::Arguments& arguments) {
    if (!arguments.ready(phase) || !arguments.ready(epoch)) return;
    *phase = c::to_c(coordinator->inner.phase());
    *epoch = coordinator->inner.epoch();
  });
}
