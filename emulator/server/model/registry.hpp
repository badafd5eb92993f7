#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

namespace ttywire::server {

enum class Kind : std::uint8_t { window, workspace, pane, surface };

[[nodiscard]] std::string_view name(Kind kind) noexcept;

/// The one spelling of an id or a ref of this kind. Absent if `text` is neither.
[[nodiscard]] std::optional<std::string> normalized_handle(Kind kind, std::string_view text);

class Registry;

/// Something that a request can name, for as long as it lives, by its UUID or its short ref.
class Object {
 public:
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;

  const Kind kind;
  const std::string id;
  const std::uint64_t number;
  const std::string ref;

 protected:
  Object(Registry& registry, Kind own_kind);
  ~Object();

 private:
  Registry& registry_;
};

class Registry {
 public:
  /// `handle` is normalised. Null if nothing of this kind has it.
  [[nodiscard]] Object* find(Kind kind, std::string_view handle) const;

 private:
  friend class Object;
  std::array<std::uint64_t, 4> counts_{};
  std::map<std::string_view, Object*> objects_;
};

}  // namespace ttywire::server
