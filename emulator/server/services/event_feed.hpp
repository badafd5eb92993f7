#pragma once

#include <map>
#include <memory>
#include <optional>

#include "server/model/session.hpp"
#include "server/services/output_tail.hpp"

namespace ttywire::server {

/// The events of single surfaces, gathered for subscribers.
class EventFeed {
 public:
  EventFeed(Loop& loop, Session& session);
  EventFeed(const EventFeed&) = delete;
  EventFeed& operator=(const EventFeed&) = delete;

  /// Shared by all who follow the surface, and at work only while one of them holds it. It has nothing left to hand on
  /// from before this call. Throws the Failure `invalid_params` if the surface is no terminal.
  [[nodiscard]] std::shared_ptr<OutputTail> output_of(Surface& surface);

  /// A surface that closes loses its reading.
  Signal<const Surface&, const std::optional<AgentReading>&> agent_changed;

 private:
  void follow(Surface& surface);

  Loop& loop_;
  std::map<const Surface*, std::weak_ptr<OutputTail>> tails_;
  Handle surface_created_;
};

}  // namespace ttywire::server
