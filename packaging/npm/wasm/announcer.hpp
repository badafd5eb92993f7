#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/state/state_json.hpp"
#include "core/state/status_json.hpp"
#include "object.hpp"
#include "ttywire/tracker.hpp"

namespace ttywire::wasm {

/// Turns what happens in a tracker into the package's events. It makes only the events that have a listener.
class Announcer : public Object, public TerminalListener {
 public:
  void on_agent_event(const cli_agent::Event& /*event*/, std::string_view /*body*/, ByteRange /*where*/) override {
    check_agent();
  }
  void on_notification(const Notification& notification, ByteRange /*where*/) override {
    if (wants("notification")) {
      std::optional<agent::State> state = tracker().agent();
      if (agent::reduce(state, notification) == agent::Routing::shown) {
        announce("notification", replay::to_json(notification));
      }
    }
    check_agent();
  }
  void on_program_status(const program_status::Report& /*report*/, ByteRange /*where*/) override { check_records(); }
  void on_progress(const Progress& /*progress*/, ByteRange /*where*/) override { check_progress(); }
  void on_mark(const shell::Mark& /*mark*/, ByteRange /*where*/) override { check_records(); }
  void on_prompt(const Block& /*block*/) override { check_records(); }
  void on_command_started(const Block& block) override {
    if (wants("block_started")) announce("block_started", replay::to_json(block));
    check_agent();
  }
  void on_block_completed(const Block& block) override {
    if (wants("block_finished") && replay::is_worth_showing(block)) announce("block_finished", replay::to_json(block));
    check_agent();
  }
  void on_reset() override {
    check_records();
    check_progress();
  }

  void after_call() override {
    if (!has_room()) {
      announce_agent();
      announce_records();
    }
    state_bytes_ = 0;
  }

 protected:
  [[nodiscard]] virtual const Tracker& tracker() const = 0;

  /// The methods that both kinds of object have. Absent for any other.
  std::optional<std::string> call_shared(std::string_view method, Arguments& arguments) {
    if (method == "agent") return json::write(agent_json());
    if (method == "statusRecords") return json::write(to_json(tracker().program_status()));
    if (method == "progress") return json::write(progress_json());
    if (method != "listen") return std::nullopt;
    wanted_.clear();
    for (const json::Value& name : arguments.value("names").items()) wanted_.emplace_back(name.string());
    agent_ = tracker().agent();
    records_ = json::write(to_json(tracker().program_status()));
    progress_ = tracker().progress();
    return "";
  }

  [[nodiscard]] bool wants(std::string_view name) const { return std::ranges::find(wanted_, name) != wanted_.end(); }
  void announce(std::string_view name, const json::Value& value) { emit(name, json::write(value)); }

  void check_records() {
    if (has_room()) announce_records();
  }

 private:
  /// The agent's state and the records can be thousands of times as large as a sequence that changes them. Once one
  /// call has written this much of them, it announces only their final values.
  static constexpr std::size_t max_state_bytes = std::size_t{1} << 20U;

  [[nodiscard]] bool has_room() const noexcept { return state_bytes_ < max_state_bytes; }

  [[nodiscard]] json::Value agent_json() const {
    return tracker().agent() ? replay::to_json(*tracker().agent()) : json::Value();
  }
  [[nodiscard]] json::Value progress_json() const {
    return tracker().progress() ? to_json(*tracker().progress()) : json::Value();
  }

  void announce_records() {
    if (!wants("status_records")) return;
    std::string now = json::write(to_json(tracker().program_status()));
    state_bytes_ += now.size();
    if (now == records_) return;
    records_ = std::move(now);
    emit("status_records", records_);
  }
  void announce_agent() {
    if (!wants("agent") || tracker().agent() == agent_) return;
    agent_ = tracker().agent();
    const std::string now = json::write(agent_json());
    state_bytes_ += now.size();
    emit("agent", now);
  }
  void check_agent() {
    if (has_room()) announce_agent();
  }
  void check_progress() {
    if (!wants("progress") || tracker().progress() == progress_) return;
    progress_ = tracker().progress();
    announce("progress", progress_json());
  }

  std::vector<std::string> wanted_;
  std::size_t state_bytes_ = 0;
  // The values that the listeners last received.
  std::optional<agent::State> agent_;
  std::string records_;
  std::optional<Progress> progress_;
};

}  // namespace ttywire::wasm
