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

bool lists_name(const Profile& profile, std::string list, std::string_view name) {
  std::ranges::replace_if(list, [&](char c) { return contains(profile.matchers.separators, {&c, 1}); }, '|');
  return std::ranges::any_of(split(list, '|'), [&](std::string_view word) { return utf8::trim(word) == name; });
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

std::optional<std::string> why_never_matches(const Profile& profile, std::string_view event,
                                             const std::string& matcher) {
  const MatchMode mode = match_mode(profile, event, matcher);
  if (mode == MatchMode::regex || mode == MatchMode::full_regex) {
    const RE2 pattern(matcher, RE2::Quiet);
    if (!pattern.ok() && !is_beyond_re2(pattern)) return "it is not a valid regular expression: " + pattern.error();
  }
  if (mode != MatchMode::ignored && profile.find_event(matcher) != nullptr) {
    return R"(that is an event's name, which belongs among the keys of "hooks")";
  }
  const EventRules rules = profile.event(event);
  const auto fits = [&](const std::string& subject) { return matches(profile, event, matcher, subject); };
  if (std::ranges::any_of(rules.match_values, fits) || std::ranges::any_of(rules.match_examples, fits))
    return std::nullopt;
  if (!rules.match_values.empty()) {
    if (mode == MatchMode::equal)
      return fmt::format("{} compares it with the {} as a whole", profile.product, rules.match_field);
    return fmt::format("the {} is one of {}", rules.match_field, join(rules.match_values, ", "));
  }
  for (const std::string& subject : rules.match_examples) {
    if (matches(profile, event, lower_case(matcher), lower_case(subject))) {
      return fmt::format("matchers are case-sensitive, and the tool is called {}", subject);
    }
  }
  if (!contains(profile.matchers.separators, ",") && contains(matcher, ",") && !contains(matcher, "{") &&
      !rules.match_examples.empty()) {
    return fmt::format("{} separates names with {} only", profile.product, profile.matchers.separators);
  }
  return std::nullopt;
}

}  // namespace ttywire
