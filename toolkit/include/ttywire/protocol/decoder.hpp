#pragma once

#include <string_view>

#include "ttywire/diagnostic.hpp"
#include "ttywire/protocol/cli_agent.hpp"
#include "ttywire/protocol/notification.hpp"
#include "ttywire/vt/events.hpp"

namespace ttywire {

/// Hears what sequences mean. Override what you want; arguments die when the callback returns.
class Listener {
 public:
  virtual ~Listener() = default;

  /// `body` is the JSON as it was sent.
  virtual void on_agent_event(const cli_agent::Event& /*event*/, std::string_view /*body*/, ByteRange /*where*/) {}
  virtual void on_notification(const Notification& /*notification*/, ByteRange /*where*/) {}
  /// A sequence that a receiver must drop gives an error here and no other callback. Warnings follow their event.
  /// So does the error for a misspelt cli-agent title, which receivers show as a plain notification.
  virtual void on_diagnostic(const Diagnostic& /*diagnostic*/, ByteRange /*where*/) {}
};

/// Turns the framed strings of one stream into the messages of every protocol that ttywire knows.
/// It is itself a parser sink, and a terminal with a parser of its own can call it directly.
class Decoder : public vt::Sink {
 public:
  /// `listener` must outlive the decoder.
  explicit Decoder(Listener& listener) noexcept : listener_(&listener) {}

  void on_osc(const vt::Osc& osc);
  void on_drop(const vt::Drop& drop);

 private:
  Listener* listener_;
};

}  // namespace ttywire
