#include "tmux/state.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "tmux/syntax.hpp"

namespace ttywire::tmux {
namespace {

constexpr std::size_t npos = std::string_view::npos;

std::string id_of_ref(char sign, std::string_view ref) { return sign + std::string(ref.substr(ref.find(':') + 1)); }

Pane pane_of(const json::Value& surface) {
  Pane pane{.ref = std::string(surface["surface_ref"].string()), .surface = surface};
  pane.id = id_of_ref('%', pane.ref);
  pane.is_active = surface["focused"].is_true();
  pane.window = {.ref = pane.text("workspace_ref"),
                 .id = id_of_ref('@', pane.text("workspace_ref")),
                 .name = pane.text("workspace_title"),
                 .index = pane.number("workspace_index"),
                 .is_active = surface["workspace_selected"].is_true()};
  pane.session = {.ref = pane.text("window_ref"),
                  .id = id_of_ref('$', pane.text("window_ref")),
                  .is_current = surface["window_current"].is_true()};
  return pane;
}

void fill_indexes_and_counts(std::vector<Pane>& panes) {
  std::map<std::string, long> counts;
  for (Pane& pane : panes) {
    pane.index = counts[pane.window.ref]++;
    if (pane.index == 0) ++counts[pane.session.ref];
  }
  for (Pane& pane : panes) {
    pane.window.panes = counts[pane.window.ref];
    pane.session.windows = counts[pane.session.ref];
  }
}

using PaneTest = std::function<bool(const Pane&)>;

/// Of the panes that pass the test, prefers those of the current session, then of an active window, then an active one.
const Pane* most_active(const std::vector<Pane>& panes, const PaneTest& passes) {
  const auto rank = [](const Pane& pane) {
    return std::tuple(pane.session.is_current, pane.window.is_active, pane.is_active);
  };
  const Pane* best = nullptr;
  for (const Pane& pane : panes) {
    if (passes(pane) && (best == nullptr || rank(pane) > rank(*best))) best = &pane;
  }
  return best;
}

/// The session or window whose name is `word`, or else the only one whose name starts with it. `=` forbids the second.
template <class Part>
const Pane* by_name(const std::vector<Pane>& panes, Part Pane::* part, std::string_view word,
                    const PaneTest& is_in_scope) {
  const bool is_exact = word.starts_with('=');
  word.remove_prefix(is_exact ? 1 : 0);
  const PaneTest is_equal = [&](const Pane& pane) { return is_in_scope(pane) && (pane.*part).name == word; };
  const PaneTest has_prefix = [&](const Pane& pane) {
    return is_in_scope(pane) && (pane.*part).name.starts_with(word);
  };
  const PaneTest& matches = is_exact || std::ranges::any_of(panes, is_equal) ? is_equal : has_prefix;
  const Pane* found = most_active(panes, matches);
  const auto is_other_match = [&](const Pane& pane) { return matches(pane) && (pane.*part).ref != (found->*part).ref; };
  return found == nullptr || std::ranges::any_of(panes, is_other_match) ? nullptr : found;
}

const Pane& expect_found(const Pane* pane, std::string_view kind, std::string_view word) {
  if (pane != nullptr) return *pane;
  // tmux gives these a meaning, such as "the next" or a pattern, so it might have found one.
  if (word == "$" || word.find_first_of("+-^!~{") == 0 || word.find_first_of("*?[") != npos) {
    unsupported(fmt::format("{} as a target; give an id, a name or an index", word));
  }
  refuse(fmt::format("can't find {}: {}", kind, word.substr(word.starts_with('=') ? 1 : 0)));
}

}  // namespace

State::State(const json::Value& result, std::string_view caller, const std::optional<std::string>& given_name)
    : socket_path(result["socket_path"].string()),
      columns(result["columns"].integer().value_or(0)),
      rows(result["rows"].integer().value_or(0)) {
  for (const json::Value& item : result["values"].items()) {
    values.push_back(
        {std::string(item["owner"].string()), std::string(item["name"].string()), std::string(item["value"].string())});
  }
  const auto of_session = [this](const Pane& pane, std::string_view key, const std::string& fallback) {
    const std::string* value = stored(pane.session.ref, key);
    return value != nullptr ? *value : fallback;
  };
  socket_name = "default";
  for (const json::Value& surface : result["surfaces"].items()) {
    Pane& pane = panes.emplace_back(pane_of(surface));
    pane.session.name = of_session(pane, session_name_key, pane.session.id.substr(1));
    if (pane.text("surface_id") != caller && pane.ref != caller) continue;
    caller_ref_ = pane.ref;
    socket_name = of_session(pane, socket_name_key, "default");
  }
  socket_name = given_name.value_or(socket_name);
  std::erase_if(panes, [&](const Pane& pane) { return of_session(pane, socket_name_key, "default") != socket_name; });
  fill_indexes_and_counts(panes);
  std::ranges::sort(panes, {}, [](const Pane& pane) {
    return std::tie(pane.session.name, pane.session.ref, pane.window.index, pane.index);
  });
}

const Pane* State::with_ref(std::string_view ref) const {
  return most_active(
      panes, [&](const Pane& pane) { return pane.ref == ref || pane.window.ref == ref || pane.session.ref == ref; });
}

const Pane* State::session_named(std::string_view name) const {
  return most_active(panes, [&](const Pane& pane) { return pane.session.name == name; });
}

const std::string* State::stored(std::string_view owner, std::string_view name) const {
  const auto found =
      std::ranges::find_if(values, [&](const StoredValue& item) { return item.owner == owner && item.name == name; });
  return found == values.end() ? nullptr : &found->value;
}

const Pane& State::current() const {
  const Pane* pane = with_ref(caller_ref_);
  if (pane == nullptr) pane = most_active(panes, [](const Pane& /*pane*/) { return true; });
  if (pane == nullptr) refuse("no sessions");
  return *pane;
}

const Pane* State::find_session(std::string_view word) const {
  if (word.empty()) return with_ref(current().session.ref);
  if (word.starts_with('$')) return most_active(panes, [&](const Pane& pane) { return pane.session.id == word; });
  return by_name(panes, &Pane::session, word, [](const Pane& /*pane*/) { return true; });
}

const Pane* State::find_window(const Session& session, std::string_view word) const {
  if (word.empty()) return with_ref(session.ref);
  const PaneTest is_in_scope = [&](const Pane& pane) { return pane.session.ref == session.ref; };
  const Pane* found = most_active(panes, [&](const Pane& pane) {
    return is_in_scope(pane) && (pane.window.id == word || std::to_string(pane.window.index) == word);
  });
  return found != nullptr || word.starts_with('@') ? found : by_name(panes, &Pane::window, word, is_in_scope);
}

const Pane* State::find_pane(const Window& window, std::string_view word) const {
  return most_active(panes, [&](const Pane& pane) {
    return pane.window.ref == window.ref && (word.empty() || pane.id == word || std::to_string(pane.index) == word);
  });
}

const Pane* State::find_bare(std::string_view word, Level level) const {
  if (word.starts_with('%') || word.starts_with('@')) {
    return most_active(panes, [&](const Pane& pane) { return pane.id == word || pane.window.id == word; });
  }
  const Pane* found = nullptr;
  if (level == Level::pane && !panes.empty()) found = find_pane(current().window, word);
  if (found == nullptr && level != Level::session && !panes.empty()) found = find_window(current().session, word);
  return found != nullptr ? found : find_session(word);
}

const Pane& State::find(std::string_view target, Level level) const {
  if (target.empty()) return current();
  const std::size_t colon = target.find(':');
  const std::size_t dot = target.find('.', colon == npos ? 0 : colon);
  const std::string_view head = target.substr(0, dot);
  const Pane* found = nullptr;
  if (colon != npos) {
    const std::string_view session = head.substr(0, colon);
    const std::string_view window = head.substr(colon + 1);
    found = &expect_found(find_window(expect_found(find_session(session), "session", session).session, window),
                          "window", window);
  } else if (head.empty()) {
    found = &current();
  } else {
    if (dot != npos || head.starts_with('@')) level = Level::window;
    if (head.starts_with('%')) level = Level::pane;
    if (head.starts_with('$')) level = Level::session;
    const char* kind = level == Level::window ? "window" : "session";
    found = &expect_found(find_bare(head, level), level == Level::pane ? "pane" : kind, head);
  }
  if (dot == npos) return *found;
  return expect_found(find_pane(found->window, target.substr(dot + 1)), "pane", target.substr(dot + 1));
}

}  // namespace ttywire::tmux
