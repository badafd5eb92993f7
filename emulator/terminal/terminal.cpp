#include "ttywire/terminal.hpp"

#include "ttywire/vt/parser.hpp"

namespace ttywire {

class Terminal::Core final : public Listener {
 public:
  explicit Core(Listener* listener) : listener_(listener != nullptr ? listener : &nobody_) {}

  void on_agent_event(const cli_agent::Event& event, std::string_view body, ByteRange where) override {
    agent::reduce(agent, event);
    listener_->on_agent_event(event, body, where);
  }

  void on_notification(const Notification& notification, ByteRange where) override {
    if (notifications.size() == notifications_kept) notifications.pop_front();
    notifications.push_back(notification);
    listener_->on_notification(notification, where);
  }

  void on_diagnostic(const Diagnostic& diagnostic, ByteRange where) override {
    listener_->on_diagnostic(diagnostic, where);
  }

  vt::Parser parser;
  Decoder decoder{*this};
  std::optional<agent::State> agent;
  std::deque<Notification> notifications;

 private:
  Listener nobody_;
  Listener* listener_;
};

Terminal::Terminal(Listener* listener) : core_(std::make_unique<Core>(listener)) {}
Terminal::Terminal(Terminal&&) noexcept = default;
Terminal& Terminal::operator=(Terminal&&) noexcept = default;
Terminal::~Terminal() = default;

void Terminal::feed(std::string_view bytes) { core_->parser.feed(bytes, core_->decoder); }
void Terminal::flush() { core_->parser.finish(core_->decoder); }

const std::optional<agent::State>& Terminal::agent() const noexcept { return core_->agent; }
const std::deque<Notification>& Terminal::notifications() const noexcept { return core_->notifications; }

}  // namespace ttywire
