#include <utility>

#include "server/methods/app.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/services/notifications.hpp"

namespace ttywire::server {
namespace {

Json notification_create(const Call& call) {
  const Surface& surface = call.surface();
  call.app.notifications.post(surface,
                              {call.params.text("title"), call.params.text("subtitle"), call.params.text("body")});
  return place_of(surface);
}

Json notification_list(const Call& call) {
  Json list = Json::array();
  for (const PostedNotification& posted : call.app.notifications.all()) {
    list.items().push_back(Json::object({{"id", posted.id},
                                         {"workspace_id", posted.surface->workspace().id},
                                         {"surface_id", posted.surface->id},
                                         {"is_read", posted.is_read},
                                         {"title", posted.text.title},
                                         {"subtitle", posted.text.subtitle},
                                         {"body", posted.text.body},
                                         {"banner", posted.has_banner}}));
  }
  return Json::object({{"notifications", std::move(list)}});
}

Json notification_clear(const Call& call) {
  const Workspace* workspace = call.named<Workspace>("workspace_id");
  call.app.notifications.clear(workspace);
  return workspace != nullptr ? ids_of({workspace}) : Json();
}

Json notification_claim_banners(const Call& call) {
  const bool claims = !call.params["kinds"].items().empty();  // There is only one kind.
  call.client.attachments["banners"] = claims ? call.app.notifications.claim_banners() : nullptr;
  return Json::object({{"claimed", claims ? Json::array({"needs_input"}) : Json::array()}});
}

}  // namespace

void add_notification_methods(Dispatcher& dispatcher) {
  dispatcher.add("notification.create", notification_create);
  dispatcher.add("notification.create_for_surface", notification_create);
  dispatcher.add("notification.create_for_target", notification_create);
  dispatcher.add("notification.list", notification_list);
  dispatcher.add("notification.clear", notification_clear);
  dispatcher.add("notification.claim_banners", notification_claim_banners);
}

}  // namespace ttywire::server
