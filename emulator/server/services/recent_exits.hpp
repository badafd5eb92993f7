#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>

#include "server/model/session.hpp"

namespace ttywire::server {

/// The last surfaces that closed because their child exited. A wait for an exit can arrive just after it.
class RecentExits {
 public:
  static constexpr std::size_t kept = 1024;

  struct Names {
    std::string id;
    std::string ref;

    [[nodiscard]] bool has(std::string_view handle) const noexcept { return handle == id || handle == ref; }
  };

  struct Exit {
    Names window;
    Names workspace;
    Names surface;
  };

  explicit RecentExits(Session& session);

  /// By the surface's id or ref. Null if it is not remembered.
  [[nodiscard]] const Exit* find(std::string_view handle) const;

 private:
  void remember(const Surface& surface);

  std::deque<Exit> exits_;
  Handle on_created_;
};

}  // namespace ttywire::server
