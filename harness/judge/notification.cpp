#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "judge/protocol_judge.hpp"
#include "system/files/text.hpp"

// The judge of plain notifications. No step demands one: whether a silent hook meant to notify is found out by running
// it again with one thing changed.
namespace ttywire {
namespace {

using terminals::Feature;
using terminals::Support;

class NotificationJudge final : public ProtocolJudge {
 public:
  NotificationJudge(const Profile& profile, const terminals::Known* terminal)
      : terminal_(terminal), advice_(ready_made_hook_advice(profile)) {}

  std::optional<std::string> expect(const StepCalls& step, const Terminal& /*terminal*/) override {
    text_ = step.facts.text;
    return std::nullopt;
  }

  /// A hook that does not know where it runs may send a notification both bare and wrapped.
  void excuse(Findings& delivery, const Messages& messages) const override {
    const auto is_usable = [&](const Message& each) {
      return each.as<Notification>() != nullptr && unwrap(each.bytes).wrappers == 0;
    };
    if (std::ranges::any_of(messages, is_usable))
      std::erase_if(delivery, [](const Finding& each) { return each.rule == "delivery/swallowed"; });
  }

  /// A dialog and the host's reminder of it are two events, and each may notify.
  [[nodiscard]] std::optional<std::string> name_of(const Message& message) const override {
    const bool is_bare = message.as<Notification>() != nullptr && unwrap(message.bytes).wrappers == 0;
    if (!is_bare && (message.as<NotifierCall>() == nullptr || message.event.empty())) return std::nullopt;
    return fmt::format("a notification\n{}{}", message.event, message.bytes);
  }

  [[nodiscard]] Findings judge_step(const Messages& messages) const override {
    Findings findings;
    std::map<std::string, Signals> by_event;
    for (const Message& message : messages) {
      by_event[message.event].add(message);
      if (const Frame* frame = message.as<Frame>(); frame != nullptr && frame->is_string &&
                                                    osc_number(message.bytes) == 777U &&
                                                    !contains(message.bytes, "777;notify;")) {
        findings.push_back({"delivery/none", "an OSC 777 sequence lacks the word notify, so no terminal shows it", "",
                            Severity::error, "send ESC ] 777;notify;TITLE;BODY BEL"});
      }
      if (has_unescaped_text(message))
        findings.push_back({"notify/unescaped", "a quote in the text ends the string in an AppleScript"});
    }
    if (terminal_ == nullptr) return findings;
    for (const auto& [event, signals] : by_event) {
      if (auto finding = judge_for_terminal(signals, !signals_of(messages).programs.empty()))
        findings.push_back(std::move(*finding));
    }
    return findings;
  }

 private:
  [[nodiscard]] bool has_unescaped_text(const Message& message) const {
    const std::size_t quote = text_.find('"');
    if (message.as<NotifierCall>() == nullptr || !message.bytes.starts_with("osascript ") ||
        quote == std::string::npos || quote < 3)
      return false;
    const std::size_t script = message.bytes.find("display notification \"");
    const std::size_t pasted = message.bytes.find(text_.substr(quote - 3, 6), script);
    // A later argument is data, and may hold anything.
    return pasted != std::string::npos && pasted < message.bytes.find("' ", script) && text_[quote - 1] != '\\';
  }

  [[nodiscard]] std::optional<Finding> judge_for_terminal(const Signals& signals, bool has_notifier) const {
    std::vector<std::string_view> shown;
    std::vector<std::string_view> would_show;
    for (const Feature feature : {Feature::osc9, Feature::osc777, Feature::osc99}) {
      if (terminal_->features.at(feature) == Support::yes)
        (signals.features.contains(feature) ? shown : would_show).push_back(name(feature));
    }
    if (shown.size() > 1) {
      return Finding{
          "delivery/duplicate",
          fmt::format("{} shows {}, so it notifies more than once", terminal_->product, join(shown, " and ")), "",
          Severity::warning, "send only one of them"};
    }
    if (signals.features.empty() || signals.support_in(*terminal_) != Support::no) return std::nullopt;
    std::string detail = "as of " + terminal_->date;
    for (const auto& [feature, note] : terminal_->notes) {
      if (signals.features.contains(feature)) detail += "\n" + note;
    }
    std::string remedy = would_show.empty() ? "call a desktop notifier" : fmt::format("send {}", would_show[0]);
    if (would_show.empty() && !signals.has_bell) remedy += ", or send a bell";
    return Finding{"notify/not-shown",
                   fmt::format("{} ignores {}; {}", terminal_->product, Signals{signals.features}.text(), remedy),
                   detail, signals.has_bell || has_notifier ? Severity::warning : Severity::error, remedy + advice_};
  }

  const terminals::Known* terminal_;
  std::string advice_;
  std::string text_;
};

}  // namespace

std::string ready_made_hook_advice(const Profile& profile) {
  if (profile.ready_made_hook.empty()) return {};
  return fmt::format("; a hook that runs ttywire hook {} --protocol notify sends what the current terminal shows",
                     profile.ready_made_hook);
}

std::unique_ptr<ProtocolJudge> notification_judge(const Profile& profile, const terminals::Known* terminal) {
  return std::make_unique<NotificationJudge>(profile, terminal);
}

}  // namespace ttywire
