#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>
#include <string_view>

#include "ttywire/agent/status.hpp"
#include "ttywire/protocol/decoder.hpp"

namespace ttywire {

/// A headless terminal: bytes in, state out. It does no I/O.
class Terminal {
 public:
  static constexpr std::size_t notifications_kept = 256;

  /// `listener`, if given, must outlive the terminal. It hears of each message after the state has changed.
  explicit Terminal(Listener* listener = nullptr);
  Terminal(Terminal&&) noexcept;
  Terminal& operator=(Terminal&&) noexcept;
  ~Terminal();

  void feed(std::string_view bytes);
  /// Gives up on a sequence that is still open, and reports it. More may be fed afterwards.
  void flush();

  [[nodiscard]] const std::optional<agent::State>& agent() const noexcept;
  /// The latest ones, oldest first.
  [[nodiscard]] const std::deque<Notification>& notifications() const noexcept;

 private:
  class Core;
  std::unique_ptr<Core> core_;
};

}  // namespace ttywire
