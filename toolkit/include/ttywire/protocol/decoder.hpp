#pragma once

#include <cstdint>
#include <memory>
#include <string_view>

#include "ttywire/diagnostic.hpp"
#include "ttywire/protocol/cli_agent.hpp"
#include "ttywire/protocol/mark.hpp"
#include "ttywire/protocol/notification.hpp"
#include "ttywire/protocol/shell_hook.hpp"
#include "ttywire/vt/events.hpp"

namespace ttywire {

/// Hears what sequences mean. Override what you want; arguments die when the callback returns.
class Listener {
 public:
  virtual ~Listener() = default;

  /// `body` is the JSON as it was sent.
  virtual void on_agent_event(const cli_agent::Event& /*event*/, std::string_view /*body*/, ByteRange /*where*/) {}
  virtual void on_notification(const Notification& /*notification*/, ByteRange /*where*/) {}
  /// For a key-value hook, `where` runs from its first sequence to its last.
  virtual void on_shell_hook(const shell::Hook& /*hook*/, ByteRange /*where*/) {}
  virtual void on_mark(const shell::Mark& /*mark*/, ByteRange /*where*/) {}
  /// `where` includes both markers.
  virtual void on_in_band_output(const shell::InBandOutput& /*output*/, ByteRange /*where*/) {}
  /// A sequence that a receiver must drop gives an error here and no other callback. Warnings follow their event.
  /// So does the error for a misspelt cli-agent title, which receivers show as a plain notification.
  virtual void on_diagnostic(const Diagnostic& /*diagnostic*/, ByteRange /*where*/) {}
};

/// Turns the framed strings of one stream into the messages of every protocol that ttywire knows.
/// It is itself a parser sink, and a terminal with a parser of its own can call it directly.
class Decoder : public vt::Sink {
 public:
  /// `listener` must outlive the decoder.
  explicit Decoder(Listener& listener);
  Decoder(Decoder&& other) noexcept;
  Decoder& operator=(Decoder&& other) noexcept;
  ~Decoder();

  /// From now on, drops the shell hooks of sessions that are not registered. Until then any session, or none, is
  /// accepted, as by the viewer of a shared session.
  void require_registered_sessions();
  /// An SSH hook from a registered session registers its remote session too.
  void register_session(std::uint64_t id);

  /// Whether text is in-band output, which must go through `capture` before it is shown.
  [[nodiscard]] bool is_capturing() const noexcept { return capturing_; }
  /// Takes in-band output from the front of `text`, and returns the rest. The first byte that cannot belong to the
  /// output ends the capture with a diagnostic, so a lost end marker does not hide what follows.
  std::string_view capture(const vt::Text& text);
  /// Gives up an open capture, with a diagnostic. Call it when a user's command starts.
  void end_capture();

  /// Reports a capture or a key-value hook that is still open. Call it after the parser's own `finish`.
  void finish();

  void on_text(const vt::Text& text) {
    if (capturing_) capture(text);
  }
  void on_osc(const vt::Osc& osc);
  void on_dcs(const vt::Dcs& dcs);
  void on_drop(const vt::Drop& drop);

 private:
  struct State;
  std::unique_ptr<State> state_;
  bool capturing_ = false;
};

}  // namespace ttywire
