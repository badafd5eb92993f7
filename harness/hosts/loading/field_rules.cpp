#include "hosts/loading/field_rules.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "hosts/host_values.hpp"
#include "hosts/template.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Type;
using json::Value;

struct FieldType {
  std::string_view description;
  bool (*accepts)(const Value&);
};

template <Type Wanted>
bool has_type(const Value& value) {
  return value.is(Wanted);
}

const Choices<FieldType>& field_types() {
  static const Choices<FieldType> types{
      {"any", {"present", [](const Value&) { return true; }}},
      {"null", {"null", has_type<Type::null>}},
      {"boolean", {"true or false", has_type<Type::boolean>}},
      {"string", {"a string", has_type<Type::string>}},
      {"array", {"an array", has_type<Type::array>}},
      {"object", {"an object", has_type<Type::object>}},
      {"strings",
       {"an array of strings",
        [](const Value& value) {
          return value.is(Type::array) && std::ranges::all_of(value.items(), has_type<Type::string>);
        }}},
      {"whole-number", {"a whole number", [](const Value& value) { return value.unsigned_integer().has_value(); }}},
      {"positive-number",
       {"a number above 0", [](const Value& value) { return value.is(Type::number) && number_in(value) > 0; }}}};
  return types;
}

bool obeys(const FieldRule& rule, const Value& value) {
  if (rule.types.empty()) return value.is(Type::string) && RE2::FullMatch(std::string(value.string()), rule.regex);
  return std::ranges::any_of(field_types(), [&](const auto& type) {
    return std::ranges::count(rule.types, type.first) > 0 && type.second.accepts(value);
  });
}

}  // namespace

FieldRules read_field_rules(const Document& file, const Value& object, std::string_view member) {
  FieldRules rules;
  for (const auto& [key, entry] : file.optional(object, member, Type::object).members()) {
    FieldRule rule{.key = key, .is_required = key.ends_with('*')};
    if (rule.is_required) rule.key.pop_back();
    if (entry.is(Type::object)) {
      file.allow_only(entry, {"regex", "expected"});
      rule.regex = file.required(entry, "regex", Type::string).string();
      rule.expected = file.required(entry, "expected", Type::string).string();
      if (const RE2 pattern(rule.regex, RE2::Quiet); !pattern.ok()) file.fail(entry["regex"], pattern.error());
    } else {
      std::vector<std::string_view> descriptions;
      for (const std::string_view name : split(file.expect(entry, Type::string, "a field's rule").string(), '|')) {
        const std::string_view description =
            file.choice(word_at(entry, name), "a field's type", field_types()).description;
        if (name != "null" || descriptions.empty()) descriptions.push_back(description);
        rule.types.emplace_back(name);
      }
      rule.expected = join(descriptions, " or ");
    }
    rules.push_back(std::move(rule));
  }
  return rules;
}

std::optional<Fault> first_fault(const FieldRules& rules, const Value& object) {
  for (const FieldRule& rule : rules) {
    const Value* value = find_dotted(object, rule.key);
    if (value == nullptr && rule.is_required) {
      return Fault{line_of(object), fmt::format("\"{}\" is missing", rule.key), fmt::format("add \"{}\"", rule.key)};
    }
    if (value == nullptr || obeys(rule, *value)) continue;
    // A string is quoted only if its text is the fault: in settings it may be a secret.
    std::string found(value->spelling().empty() ? describe(value->type()) : value->spelling());
    if (rule.types.empty() && value->is(Type::string)) found = json::quote(abridge(value->string(), 60));
    return Fault{line_of(*value), fmt::format("\"{}\" must be {}, not {}", rule.key, rule.expected, found),
                 fmt::format("make \"{}\" {}{}", rule.key, rule.expected, rule.is_required ? "" : ", or leave it out")};
  }
  return std::nullopt;
}

bool has_field(const FieldRules& rules, std::string_view key) {
  return std::ranges::find(rules, key, &FieldRule::key) != rules.end();
}

}  // namespace ttywire
