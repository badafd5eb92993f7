#include "server/methods/app.hpp"
#include "server/methods/families.hpp"
#include "server/options.hpp"

namespace ttywire::server {
namespace {

Json system_ping(const Call& /*call*/) { return Json::object({{"pong", true}}); }

Json system_capabilities(const Call& call) {
  Json methods = Json::array();
  for (const auto& [name, method] : call.app.contract.methods()) methods.items().emplace_back(name);
  return Json::object({{"protocol", "cmux-socket"},
                       {"version", 2},
                       {"socket_path", call.app.options.socket_path},
                       {"access_mode", name(call.app.options.mode)},
                       {"methods", std::move(methods)}});
}

}  // namespace

void add_system_methods(Dispatcher& dispatcher) {
  dispatcher.add("system.ping", system_ping);
  dispatcher.add("system.capabilities", system_capabilities);
}

}  // namespace ttywire::server
