#include "server/model/registry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "server/model/values.hpp"
#include "support/ascii.hpp"

namespace ttywire::server {

std::string_view name(Kind kind) noexcept {
  switch (kind) {
    case Kind::window: return "window";
    case Kind::workspace: return "workspace";
    case Kind::pane: return "pane";
    case Kind::surface: break;
  }
  return "surface";
}

std::optional<std::string> normalized_handle(Kind kind, std::string_view text) {
  if (std::string uuid = normalized_uuid(text); !uuid.empty()) return uuid;
  const std::size_t colon = text.find(':');
  if (colon == std::string_view::npos) return std::nullopt;
  const std::string prefix = lower_case(text.substr(0, colon));
  std::string_view digits = text.substr(colon + 1);
  const bool is_of_kind = prefix == name(kind) || (kind == Kind::surface && prefix == "tab");
  if (!is_of_kind || digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    return std::nullopt;
  }
  digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size() - 1));
  return fmt::format("{}:{}", name(kind), digits);
}

Object::Object(Registry& registry, Kind own_kind)
    : kind(own_kind),
      id(new_uuid()),
      number(++registry.counts_.at(static_cast<std::size_t>(kind))),
      ref(fmt::format("{}:{}", name(kind), number)),
      registry_(registry) {
  registry_.objects_.insert({{id, this}, {ref, this}});
}

Object::~Object() {
  registry_.objects_.erase(id);
  registry_.objects_.erase(ref);
}

Object* Registry::find(Kind kind, std::string_view handle) const {
  const auto found = objects_.find(handle);
  return found != objects_.end() && found->second->kind == kind ? found->second : nullptr;
}

}  // namespace ttywire::server
