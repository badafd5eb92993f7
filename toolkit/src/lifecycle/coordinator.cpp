#include "ttywire/lifecycle/coordinator.hpp"

#include <algorithm>
#include <utility>

namespace ttywire::lifecycle {

// FNV-1a, so that a record reads the same on every machine.
std::uint64_t fingerprint(std::string_view block_id) noexcept {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char byte : block_id) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001b3;
  return hash;
}

Coordinator::Step Coordinator::plan(const Input& input, const Snapshot& snapshot, const Identities& identities,
                                    Time now) {
  phase_ = reconcile(phase_, snapshot);
  const Transition transition = lifecycle::plan(phase_, input, snapshot, recovery_);
  if (!transition.is_recorded) return {transition};

  const auto [entry, is_first] = allowances_.try_emplace({phase_, input.kind, transition.action, transition.reason});
  Allowance& allowance = entry->second;
  if (!is_first && now < allowance.next_record) {
    ++allowance.suppressed;
    return {transition};
  }
  allowance.next_record = std::min(now, Time::max() - record_interval) + record_interval;
  return {transition, RecoveryRecord{transition, input, snapshot, identities, std::exchange(allowance.suppressed, 0)}};
}

void Coordinator::commit(const Transition& transition) noexcept {
  phase_ = transition.to;
  if (transition.action == Action::begin_epoch) ++epoch_;
}

void Coordinator::forget_phase() noexcept {
  if (phase_ != Phase::terminated) phase_ = Phase::unknown;
}

}  // namespace ttywire::lifecycle
