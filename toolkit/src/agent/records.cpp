#include "ttywire/agent/records.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace ttywire::program_status {
namespace {

bool is_within(std::string_view id, std::string_view ancestor) {
  return ancestor.empty() || id == ancestor || (id.starts_with(ancestor) && id[ancestor.size()] == '/');
}

}  // namespace

void Records::apply(const Report& report) {
  Report latest = report;  // It may be one of the records that are about to move.
  if (latest.state == State::clear) {
    std::erase_if(records_, [&](const Report& record) { return is_within(record.id, latest.id); });
    return;
  }
  if (const auto old = std::ranges::find(records_, latest.id, &Report::id); old != records_.end()) records_.erase(old);
  if (records_.size() == capacity) records_.erase(records_.begin());
  records_.push_back(std::move(latest));
}

void Records::drop_active() {
  std::erase_if(records_, [](const Report& record) { return is_active(record.state); });
}

const Report* Records::find(std::string_view id) const noexcept {
  const auto found = std::ranges::find(records_, id, &Report::id);
  return found == records_.end() ? nullptr : &*found;
}

std::string_view Records::app_of(std::string_view id) const noexcept {
  const Report* closest = nullptr;
  for (const Report& record : records_) {
    if (record.app.empty() || !is_within(id, record.id)) continue;
    if (closest == nullptr || record.id.size() > closest->id.size()) closest = &record;
  }
  return closest != nullptr ? closest->app : std::string_view();
}

}  // namespace ttywire::program_status
