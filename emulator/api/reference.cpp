#include "api/reference.hpp"

#include <fmt/format.h>

#include <vector>

#include "system/files/json_output.hpp"
#include "system/files/text.hpp"

namespace ttywire::api {
namespace {

constexpr std::string_view page_introduction = R"(# Socket methods

This page lists every method of `ttywire serve`. [The socket](socket.md) explains how to send a request, what the
types of params mean, and how a method finds its [target](socket.md#objects-and-targets). In a result, `key?` is a key
that may be missing, and `pane_id/ref` stands for both `pane_id` and `pane_ref`.

`ttywire generate methods` writes this page from the *contract*, against which the server checks each request.
`ttywire generate contract` prints the contract as JSON, and `ttywire ctl help METHOD` prints one entry.
)";

std::string code_words(const std::vector<std::string>& words) { return "`" + join(words, "`, `") + "`"; }

std::vector<std::string> with_pairs_folded(const std::vector<std::string>& keys) {
  std::vector<std::string> folded;
  for (const std::string& key : keys) {
    if (!folded.empty() && contains(key, "_ref") && folded.back() == replace_all(key, "_ref", "_id")) {
      folded.back() = replace_all(key, "_ref", "_id/ref");
    } else {
      folded.push_back(key);
    }
  }
  return folded;
}

std::string bounds_of(const Param& param) {
  const std::string_view verb = param.clamp ? "clamped to " : "";
  if (param.min && param.max) return fmt::format("{}{} to {}", verb, *param.min, *param.max);
  return fmt::format("{}at {} {}", verb, param.min ? "least" : "most", param.min ? *param.min : param.max.value_or(0));
}

std::string param_line(const Param& param) {
  std::vector<std::string> facts{fmt::format("{}{}", param.list ? "list of " : "", type_name(param))};
  if (param.required) facts.emplace_back("required");
  if (param.not_empty) facts.emplace_back("not empty");
  if (!param.choices.empty()) facts.push_back("one of " + code_words(param.choices));
  if (param.min || param.max) facts.push_back(bounds_of(param));
  if (param.max_bytes) facts.push_back(fmt::format("up to {} bytes", *param.max_bytes));
  if (!param.fallback.is(json::Type::null)) facts.push_back(fmt::format("default `{}`", json::write(param.fallback)));
  if (!param.alias.empty() && param.name != "surface_id") facts.push_back(fmt::format("also `{}`", param.alias));
  return fmt::format("- `{}`: {}.{}{}\n", param.name, join(facts, "; "), param.doc.empty() ? "" : " ", param.doc);
}

bool is_plain_target(const Method& method, const Param& param) {
  return method.targets && param.type == ParamType::handle && param.kind != Kind::pane && !param.required &&
         param.doc.empty() && param.name == fmt::format("{}_id", name(param.kind));
}

Json json_words(const std::vector<std::string>& words) { return Json::array({words.begin(), words.end()}); }

Json param_document(const Param& param) {
  Json entry = Json::object({{"type", type_name(param)},
                             {"doc", text_or_null(param.doc)},
                             {"alias", text_or_null(param.alias)},
                             {"default", param.fallback},
                             {"required", param.required},
                             {"list", param.list},
                             {"not_empty", param.not_empty},
                             {"min", param.min ? json_number(*param.min) : Json()},
                             {"max", param.max ? json_number(*param.max) : Json()},
                             {"clamp", param.clamp},
                             {"max_bytes", param.max_bytes},
                             {"choices", param.choices.empty() ? Json() : json_words(param.choices)}});
  std::erase_if(entry.members(), [](const json::Member& member) {
    return member.value.is(json::Type::null) || (member.value.spelling() == "false" && member.key != "default");
  });
  return entry;
}

}  // namespace

std::string method_reference(const Method& method) {
  std::string text = method.summary;
  if (method.focus_intent) text += " It may move the focus.";
  std::string facts;
  std::vector<std::string> targets;
  for (const Param& param : method.params) {
    if (is_plain_target(method, param)) {
      targets.push_back(param.name);
    } else {
      facts += param_line(param);
    }
  }
  if (!targets.empty()) facts += fmt::format("- {}: the optional target.\n", code_words(targets));
  if (!method.unused.empty()) facts += fmt::format("- Accepts and ignores {}.\n", code_words(method.unused));
  if (!method.one_of.empty()) facts += fmt::format("- Give exactly one of {}.\n", code_words(method.one_of));
  if (!method.result.empty()) facts += fmt::format("- Returns {}.\n", code_words(with_pairs_folded(method.result)));
  if (!method.errors.empty()) facts += fmt::format("- May fail with {}.\n", code_words(method.errors));
  return text + (facts.empty() ? "\n" : "\n\n") + facts;
}

std::string reference_page(const Contract& contract) {
  std::string page(page_introduction);
  for (const Family& family : contract.families()) {
    page += fmt::format("\n## {}\n\n{}\n", family.name, family.summary);
    for (const Method& method : family.methods)
      page += fmt::format("\n### {}\n\n{}", method.name, method_reference(method));
  }
  page += "\n## Errors of any method\n\n| Code | Meaning |\n|---|---|\n";
  for (const auto& [code, meaning] : contract.common_errors())
    page += fmt::format("| `{}` | {} |\n", code, meaning.string());
  page +=
      "\n## Methods that need a GUI\n\nPrograma has these methods. Here they fail with `method_not_found`.\n\n| Method "
      "| Why |\n|---|---|\n";
  for (const auto& [pattern, why] : contract.left_out()) page += fmt::format("| `{}` | {} |\n", pattern, why.string());
  return page;
}

Json contract_document(const Contract& contract) {
  Json methods = Json::object();
  for (const auto& [method_name, method] : contract.methods()) {
    Json params = Json::object();
    for (const Param& param : method->params) params.set(param.name, param_document(param));
    methods.set(method_name, Json::object({{"summary", method->summary},
                                           {"focus_intent", method->focus_intent},
                                           {"params", std::move(params)},
                                           {"unused", json_words(method->unused)},
                                           {"one_of", json_words(method->one_of)},
                                           {"result", json_words(method->result)},
                                           {"errors", json_words(method->errors)}}));
  }
  return Json::object({{"schema", 1},
                       {"methods", std::move(methods)},
                       {"errors", Json::object(contract.common_errors())},
                       {"left_out", Json::object(contract.left_out())}});
}

}  // namespace ttywire::api
