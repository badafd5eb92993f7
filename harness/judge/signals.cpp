#include "judge/signals.hpp"

#include "system/files/text.hpp"

namespace ttywire {

using terminals::Feature;
using terminals::Support;

void Signals::add(const Message& message) {
  if (message.as<NotifierCall>() != nullptr) programs.insert(message.bytes.substr(0, message.bytes.find(' ')));
  if (message.as<cli_agent::Event>() != nullptr) features.insert(Feature::cli_agent);
  if (message.as<program_status::Report>() != nullptr) features.insert(Feature::program_status);
  has_other |= message.as<Progress>() != nullptr;
  if (message.as<Notification>() != nullptr) {
    const std::optional<unsigned> number = osc_number(message.bytes);
    features.insert(number == 9U ? Feature::osc9 : (number == 99U ? Feature::osc99 : Feature::osc777));
  }
  const Frame* frame = message.as<Frame>();
  if (frame == nullptr || message.route == Route::standard_output || message.route == Route::standard_error) return;
  if (frame->is_string || message.route == Route::notifier || contains(message.bytes, "\a")) {
    ++count;
    if (message.route == Route::notifier || message.route == Route::terminal_sequence) ++indirect_count;
  }
  if (message.route == Route::notifier) return;
  if (!frame->is_string) {
    has_bell |= contains(message.bytes, "\a");
  } else if (const unsigned number = osc_number(message.bytes).value_or(9); number <= 2) {
    has_title = true;
  } else {
    has_other |= number != 9 && number != 99 && number != 777 && number != 7501;  // Those count once they are decoded.
  }
}

std::string Signals::text() const {
  std::vector<std::string> parts;
  parts.reserve(features.size() + programs.size());
  for (const Feature feature : features) parts.emplace_back(name(feature));
  for (const std::string& program : programs) parts.push_back("a call of " + program);
  if (has_bell) parts.emplace_back("a bell");
  if (has_title) parts.emplace_back("a title");
  if (has_other) parts.emplace_back("a sequence that is not a notification");
  return join(parts, " and ");
}

Support Signals::support_in(const terminals::Known& terminal) const {
  Support best = Support::no;
  for (const Feature feature : features) {
    const Support support = terminal.features.at(feature);
    if (support != Support::no && best != Support::yes) best = support;
  }
  return best;
}

Signals signals_of(const Messages& messages) {
  Signals signals;
  for (const Message& message : messages) signals.add(message);
  return signals;
}

}  // namespace ttywire
