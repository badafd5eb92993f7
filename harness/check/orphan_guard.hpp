#pragma once

#include <sys/types.h>

#include <set>

namespace ttywire {

/// A stand-in host ends what its hooks leave behind, unless a hook kills it first. This adopts those processes, and
/// ends them on destruction. Children that were there before are not ours, and are left alone.
class OrphanGuard {
 public:
  OrphanGuard();
  OrphanGuard(const OrphanGuard&) = delete;
  OrphanGuard& operator=(const OrphanGuard&) = delete;
  ~OrphanGuard();

 private:
  std::set<pid_t> inherited_;
};

}  // namespace ttywire
