#pragma once

#include <functional>
#include <memory>
#include <vector>

namespace ttywire::server {

/// Keeps a callback registered. Once the last copy is gone, the callback never runs again.
using Handle = std::shared_ptr<void>;

/// A callback may connect, disconnect, or destroy the signal itself.
template <class... Arguments>
class Signal {
 public:
  using Callback = std::function<void(Arguments...)>;

  [[nodiscard]] Handle connect(Callback callback) {
    if (callbacks_.size() == callbacks_.capacity()) forget_expired();
    auto owned = std::make_shared<Callback>(std::move(callback));
    callbacks_.push_back(owned);
    return owned;
  }

  void emit(Arguments... arguments) {
    forget_expired();
    for (const std::weak_ptr<Callback>& weak : std::vector(callbacks_)) {
      if (const std::shared_ptr<Callback> callback = weak.lock()) (*callback)(arguments...);
    }
  }

 private:
  void forget_expired() {
    std::erase_if(callbacks_, [](const std::weak_ptr<Callback>& weak) { return weak.expired(); });
  }

  std::vector<std::weak_ptr<Callback>> callbacks_;
};

}  // namespace ttywire::server
