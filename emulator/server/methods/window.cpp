#include <utility>

#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/methods/listing.hpp"

namespace ttywire::server {
namespace {

Json window_list(const Call& call) {
  Json windows = Json::array();
  for (const auto& window : call.session.windows()) windows.items().push_back(list_item(call.session, *window));
  return Json::object({{"windows", std::move(windows)}});
}

Json window_current(const Call& call) { return ids_of({&call.window()}); }

Json window_create(const Call& call) { return ids_of({call.session.create_workspace(nullptr).window}); }

Json window_focus(const Call& call) {
  call.session.focus(call.window());
  return ids_of({&call.window()});
}

Json window_close(const Call& call) {
  Json result = ids_of({&call.window()});
  call.session.close(call.window());
  return result;
}

}  // namespace

void add_window_methods(Dispatcher& dispatcher) {
  dispatcher.add("window.list", window_list);
  dispatcher.add("window.current", window_current);
  dispatcher.add("window.create", window_create);
  dispatcher.add("window.focus", window_focus);
  dispatcher.add("window.close", window_close);
}

}  // namespace ttywire::server
