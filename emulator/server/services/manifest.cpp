#include "server/services/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "server/api_names.hpp"
#include "server/model/screen_text.hpp"
#include "system/files/document.hpp"

namespace ttywire::server {
namespace {

class ManifestReader {
 public:
  explicit ManifestReader(const Document& file) : file_(file) {}

  Manifest manifest() {
    const Json& root = file_.expect(file_.root(), json::Type::object, "the file");
    if (const std::int64_t version = integer(root, "version"); version != 1) {
      file_.fail(root["version"], fmt::format("this ttywire reads version 1, not {}", version));
    }
    const Json& recognize = file_.required(root, "recognize", json::Type::object);
    Manifest read{.agent = text(root, "agent"),
                  .display_name = text(root, "display_name"),
                  .screen_patterns = patterns(recognize, "screen_patterns")};
    if (read.agent.empty()) file_.fail(root["agent"], "\"agent\" is empty");
    for (const Json& name : strings(recognize, "process_names")) read.process_names.emplace_back(name.string());
    std::multimap<std::int64_t, StateRule, std::greater<>> by_priority;  // Ties keep the file's order.
    for (const Json& spec : file_.required(root, "states", json::Type::array).items()) {
      const StateRule rule = state_rule(file_.expect(spec, json::Type::object, "a state"));
      by_priority.emplace(rule.priority, rule);
    }
    for (auto& [priority, rule] : by_priority) read.states.push_back(std::move(rule));
    return read;
  }

 private:
  StateRule state_rule(const Json& spec) {
    StateRule rule{.bucket = text(spec, "bucket"),
                   .priority = integer(spec, "priority"),
                   .last_lines = integer(spec, "anchor_last_n_lines"),
                   .patterns = patterns(spec, "patterns"),
                   .confidence = text(spec, "confidence"),
                   .source_notes = file_.text(spec, "source_notes")};
    if (rule.bucket != "done" && !agent_state_named(rule.bucket)) {
      file_.fail(spec["bucket"], "\"bucket\" must be one of: working, blocked, idle, done");
    }
    if (rule.bucket != "blocked") return rule;
    rule.kind = file_.text(spec, "kind", "permission");
    if (rule.kind != "permission" && rule.kind != "question") {
      file_.fail(spec["kind"], "\"kind\" must be permission or question");
    }
    return rule;
  }

  std::vector<Pattern> patterns(const Json& object, std::string_view key) {
    std::vector<Pattern> compiled;
    for (const Json& source : strings(object, key)) {
      if (++pattern_count_ > Manifest::max_patterns) {
        file_.fail(source, fmt::format("over the limit of {} patterns", Manifest::max_patterns));
      }
      try {
        compiled.emplace_back(source.string());
      } catch (const Failure& failure) {
        file_.fail(source, failure.what());
      }
    }
    return compiled;
  }

  [[nodiscard]] const std::vector<Json>& strings(const Json& object, std::string_view key) const {
    const std::vector<Json>& items = file_.required(object, key, json::Type::array).items();
    for (const Json& item : items) file_.expect(item, json::Type::string, fmt::format("each of \"{}\"", key));
    return items;
  }

  [[nodiscard]] std::string text(const Json& object, std::string_view key) const {
    return std::string(file_.required(object, key, json::Type::string).string());
  }

  [[nodiscard]] std::int64_t integer(const Json& object, std::string_view key) const {
    const std::optional<std::int64_t> value = file_.required(object, key, json::Type::number).integer();
    if (!value) file_.fail(object[key], fmt::format("\"{}\" must be an integer", key));
    return *value;
  }

  const Document& file_;
  std::size_t pattern_count_ = 0;
};

const Pattern* first_found(const std::vector<Pattern>& patterns, std::string_view text) {
  const auto found = std::ranges::find_if(patterns, [&](const Pattern& each) { return each.find(text).has_value(); });
  return text.empty() || found == patterns.end() ? nullptr : &*found;
}

}  // namespace

Manifest Manifest::read(const Document& file) { return ManifestReader(file).manifest(); }

bool Manifest::recognizes(std::string_view screen) const { return first_found(screen_patterns, screen) != nullptr; }

std::optional<Classification> Manifest::classify(std::string_view screen) const {
  for (const StateRule& rule : states) {
    const std::string_view tail =
        rule.last_lines > 0 ? last_lines(screen, static_cast<std::size_t>(rule.last_lines)) : screen;
    if (const Pattern* pattern = first_found(rule.patterns, tail)) return Classification{rule, *pattern};
  }
  return std::nullopt;
}

}  // namespace ttywire::server
