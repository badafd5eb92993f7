#include "server/methods/dispatcher.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "system/files/text.hpp"

namespace ttywire::server {
namespace {

void expect_handles_resolve(const Call& call) {
  for (const api::Param& param : call.params.method().params) {
    if (param.type != api::ParamType::handle || !param.resolve) continue;
    if (!param.list) static_cast<void>(call.named(param.kind, param.name));
    for (const Json& handle : call.params[param.name].items()) {
      if (call.session.registry().find(param.kind, handle.string()) != nullptr) continue;
      throw not_found(fmt::format("No {} has the id {}", name(param.kind), handle.string()));
    }
  }
}

}  // namespace

void Dispatcher::add(std::string_view name, Immediate handler) {
  insert(name, [handler](const Call& call, const Reply& reply) {
    reply.succeed(handler(call));
    return Handle();
  });
}

void Dispatcher::add(std::string_view name, Deferred handler) { insert(name, handler); }

void Dispatcher::insert(std::string_view name, Handler handler) {
  const api::Method* method = contract_.find(name);
  if (method == nullptr) throw std::logic_error(fmt::format("{} is not in the contract", name));
  if (!handlers_.emplace(method, std::move(handler)).second) {
    throw std::logic_error(fmt::format("{} has two handlers", name));
  }
}

void Dispatcher::expect_complete() const {
  for (const auto& [name, method] : contract_.methods()) {
    if (name != login_method && !handlers_.contains(method)) {
      throw std::logic_error(fmt::format("{} has no handler", name));
    }
  }
}

Handle Dispatcher::dispatch(const api::Request& request, Client& client, const Reply& reply) const {
  const api::Method* method = contract_.find(request.method);
  if (method == nullptr) throw unknown_method(request.method);
  const Call call{app_, session_, client, api::Params(*method, request.params)};
  expect_handles_resolve(call);
  return handlers_.at(method)(call, reply);
}

Failure Dispatcher::unknown_method(std::string_view name) const {
  const std::string shown = abridge(name, 100);
  for (const auto& [pattern, reason] : contract_.left_out()) {
    if (pattern.ends_with('*') ? name.starts_with(pattern.substr(0, pattern.size() - 1)) : name == pattern) {
      return {"method_not_found", fmt::format("This headless server has no {}: {}", shown, reason.string())};
    }
  }
  return {"method_not_found", fmt::format("Unknown method {}; system.capabilities lists the methods", shown)};
}

}  // namespace ttywire::server
