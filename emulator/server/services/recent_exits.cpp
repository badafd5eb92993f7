#include "server/services/recent_exits.hpp"

#include <algorithm>

namespace ttywire::server {

RecentExits::RecentExits(Session& session)
    : on_created_(session.surface_created.connect([this](Surface& surface) {
        surface.keep(surface.closing.connect([this, &surface] { remember(surface); }));
      })) {}

const RecentExits::Exit* RecentExits::find(std::string_view handle) const {
  const auto found = std::ranges::find_if(exits_, [&](const Exit& exit) { return exit.surface.has(handle); });
  return found == exits_.end() ? nullptr : &*found;
}

void RecentExits::remember(const Surface& surface) {
  if (!surface.is_terminal() || !surface.terminal().exit_status()) return;
  if (exits_.size() == kept) exits_.pop_back();
  const auto names = [](const Object& object) { return Names{object.id, object.ref}; };
  exits_.push_front({names(surface.window()), names(surface.workspace()), names(surface)});
}

}  // namespace ttywire::server
