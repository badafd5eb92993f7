#include "hosts/process/matcher.hpp"

#include <fmt/format.h>
#include <fnmatch.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "hosts/template.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

/// A matcher that is more than a list of names is a pattern.
MatchMode match_mode(const Profile& profile, std::string_view event, std::string_view matcher) {
  if (matcher.empty() || (matcher == "*" && !profile.event(event).has_no_wildcard)) return MatchMode::ignored;
  const MatchMode mode = profile.event(event).match_mode;
  const std::string punctuation = profile.matchers.separators + profile.matchers.name_characters;
  const bool is_list =
      std::ranges::all_of(matcher, [&](char c) { return is_alphanumeric(c) || contains(punctuation, {&c, 1}); });
  return mode == MatchMode::names && !is_list ? MatchMode::regex : mode;
}

/// The hosts' JavaScript has look-around and back-references, and RE2 does not.
bool is_beyond_re2(const RE2& pattern) {
  return pattern.error_code() == RE2::ErrorBadPerlOp || pattern.error_code() == RE2::ErrorBadEscape;
}

std::vector<std::string> names_in(const Profile& profile, std::string list) {
  std::ranges::replace_if(list, [&](char c) { return contains(profile.matchers.separators, {&c, 1}); }, '|');
  std::vector<std::string> names;
  for (const std::string_view word : split(list, '|')) names.emplace_back(utf8::trim(word));
  return names;
}

bool lists_name(const Profile& profile, const std::string& list, std::string_view name) {
  return std::ranges::count(names_in(profile, list), name) > 0;
}

bool matches_name(const Profile& profile, std::string_view event, const std::string& matcher,
                  std::string_view subject) {
  const MatchMode mode = match_mode(profile, event, matcher);
  switch (mode) {
    case MatchMode::ignored: return true;
    case MatchMode::equal: return matcher == subject;
    case MatchMode::names: return lists_name(profile, matcher, subject);
    case MatchMode::regex:
    case MatchMode::full_regex: break;
  }
  const RE2 pattern(matcher, RE2::Quiet);
  // What we cannot evaluate counts as a match, so that the hook is still checked.
  if (!pattern.ok()) return is_beyond_re2(pattern);
  return mode == MatchMode::full_regex ? RE2::FullMatch(std::string(subject), pattern)
                                       : RE2::PartialMatch(std::string(subject), pattern);
}

/// Whether the pattern, in which only `*` is special, fits any command of a pipeline or a list.
bool fits_command(std::string_view pattern, std::string_view command) {
  const bool is_prefix = pattern.ends_with(":*") || pattern.ends_with(" *");
  if (is_prefix) pattern.remove_suffix(2);
  const RE2 whole(
      fmt::format(R"((?s)(^|[;&|(`\n])\s*(\w+=\S*\s+)*{}{}\s*($|[;&|)`\n]))",
                  replace_all(RE2::QuoteMeta(std::string(pattern)), "\\*", ".*"), is_prefix ? "( .*)?" : ""),
      RE2::Quiet);
  return !whole.ok() || RE2::PartialMatch(std::string(command), whole);
}

/// The rule's path begins in a folder that we do not know, so it may fit any end of the file's.
bool fits_path(std::string_view pattern, std::string_view path) {
  pattern.remove_prefix(pattern.starts_with("./") || pattern.starts_with("~/") ? 2 : 0);
  pattern.remove_prefix(std::min(pattern.find_first_not_of('/'), pattern.size()));
  const std::string glob = "*/" + replace_all(pattern, "**/", "*");
  return ::fnmatch(glob.c_str(), fmt::format("/{}", path).c_str(), 0) == 0;
}

/// Whether one character that is added, dropped, changed or swapped with its neighbour turns `word` into `name`.
bool is_one_edit_from(std::string_view word, std::string_view name) {
  const std::size_t same = first_difference(word, name);
  word.remove_prefix(same);
  name.remove_prefix(same);
  while (!word.empty() && !name.empty() && word.back() == name.back()) {
    word.remove_suffix(1);
    name.remove_suffix(1);
  }
  const std::size_t size = std::max(word.size(), name.size());
  return size == 1 || (size == 2 && std::equal(word.begin(), word.end(), name.rbegin(), name.rend()));
}

/// The host may know more names than its file lists, so only a long name that is nearly a listed one is reported.
std::optional<Finding> misspelling_finding(const Profile& profile, std::string_view event, const std::string& matcher) {
  constexpr std::size_t min_name_size = 8;
  const EventRules rules = profile.event(event);
  std::vector<std::string> known = rules.match_values;
  known.insert(known.end(), rules.match_examples.begin(), rules.match_examples.end());
  const std::vector<std::string> words = names_in(profile, matcher);
  for (const std::string& name : known) {
    const auto word = std::ranges::find_if(words, [&](const std::string& each) {
      return is_one_edit_from(each, name) && std::ranges::count(known, each) == 0;
    });
    if (name.size() < min_name_size || word == words.end() || matches(profile, event, matcher, name)) continue;
    return Finding{.rule = "manifest/matcher",
                   .message = fmt::format(R"(the {} matcher has "{}", which does not match "{}")", event, *word, name),
                   .fix = fmt::format("if you meant {}, correct the spelling", name)};
  }
  return std::nullopt;
}

}  // namespace

bool matches(const Profile& profile, std::string_view event, const std::string& matcher, std::string_view subject) {
  const EventRules rules = profile.event(event);
  const json::Value& aliases =
      rules.match_aliases.is(json::Type::null) ? profile.matchers.aliases : rules.match_aliases;
  return matches_name(profile, event, matcher, subject) ||
         std::ranges::any_of(aliases[subject].items(), [&](const json::Value& alias) {
           return rules.match_mode == MatchMode::names ? matches_name(profile, event, matcher, alias.string())
                                                       : lists_name(profile, matcher, alias.string());
         });
}

bool passes_filter(const Profile& profile, std::string_view rule, const json::Value& input) {
  if (rule.empty()) return true;
  const auto& fields = profile.hooks.if_fields;
  const std::size_t open = rule.ends_with(')') ? rule.find('(') : std::string_view::npos;
  const std::string wanted(rule.substr(0, open));
  const json::Value* name = find_dotted(input, fields.tool);
  const std::string tool(name != nullptr ? name->string() : "");
  // A rule may name an MCP server, and so all of its tools.
  if (::fnmatch(wanted.c_str(), tool.c_str(), 0) != 0 && !tool.starts_with(wanted + "__")) return false;
  const std::string_view pattern = open == std::string_view::npos ? "" : rule.substr(open + 1, rule.size() - open - 2);
  if (pattern.empty()) return true;
  if (const json::Value* command = find_dotted(input, fields.command)) return fits_command(pattern, command->string());
  const json::Value* path = find_dotted(input, fields.path);
  return path == nullptr || fits_path(pattern, path->string());
}

std::optional<Finding> matcher_finding(const Profile& profile, std::string_view event, const std::string& matcher) {
  const auto never = [&](std::string_view why, std::string fix) {
    return Finding{.rule = "manifest/matcher",
                   .message = fmt::format("the {} matcher \"{}\" never matches: {}", event, matcher, why),
                   .fix = std::move(fix)};
  };
  const MatchMode mode = match_mode(profile, event, matcher);
  if (mode == MatchMode::regex || mode == MatchMode::full_regex) {
    const RE2 pattern(matcher, RE2::Quiet);
    if (!pattern.ok() && !is_beyond_re2(pattern))
      return never("it is not a valid regular expression: " + pattern.error(), "correct the expression");
  }
  if (mode != MatchMode::ignored && profile.find_event(matcher) != nullptr) {
    return never(R"(that is an event's name, which belongs among the keys of "hooks")",
                 "list the group under that event, and drop the matcher");
  }
  const EventRules rules = profile.event(event);
  const auto fits = [&](const std::string& subject) { return matches(profile, event, matcher, subject); };
  if (std::ranges::any_of(rules.match_values, fits) || std::ranges::any_of(rules.match_examples, fits))
    return misspelling_finding(profile, event, matcher);
  if (!rules.match_values.empty()) {
    if (mode == MatchMode::equal) {
      return never(fmt::format("{} compares it with the {} as a whole", profile.product, rules.match_field),
                   "drop the matcher, or list each value in a group of its own");
    }
    return never(fmt::format("the {} is one of {}", rules.match_field, join(rules.match_values, ", ")),
                 "write one of those values, or drop the matcher");
  }
  for (const std::string& subject : rules.match_examples) {
    if (matches(profile, event, lower_case(matcher), lower_case(subject))) {
      return never(fmt::format("matchers are case-sensitive, and {} spells it {}", profile.product, subject),
                   fmt::format("write it as {}", subject));
    }
  }
  if (!contains(profile.matchers.separators, ",") && contains(matcher, ",") && !contains(matcher, "{") &&
      !rules.match_examples.empty()) {
    return never(fmt::format("{} separates names with {} only", profile.product, profile.matchers.separators),
                 fmt::format("write {} in place of each comma", profile.matchers.separators));
  }
  return misspelling_finding(profile, event, matcher);
}

}  // namespace ttywire
