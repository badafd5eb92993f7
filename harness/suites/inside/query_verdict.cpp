#include "suites/inside/query_verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "system/files/text.hpp"

namespace ttywire::inside {
namespace {

constexpr std::array<unsigned, 3> feature_numbers{7501, 99, 2026};

/// What the answer lacks. Empty if it is well formed.
std::string_view lack_of(Feature feature, std::string_view text) {
  if (feature == Feature::program_status) return text == "?" || text.starts_with("?:") ? "" : "the leading ?";
  if (feature == Feature::synchronized_output) return "";
  const std::vector<std::string_view> pairs = split(text.substr(0, text.find(';')), ':');
  if (std::ranges::count(pairs, "i=ttywire") == 0) return "the query's id, i=ttywire";
  return std::ranges::count(pairs, "p=?") == 0 ? "p=?" : "";
}

}  // namespace

Answer::Kind answer_kind(Feature feature) noexcept {
  return feature == Feature::synchronized_output ? Answer::Kind::mode : Answer::Kind::osc;
}

QueryVerdict judge_query(Feature feature, const Answers& answers) {
  const auto is_ours = [&](const Answer& answer) {
    return answer.kind == answer_kind(feature) &&
           answer.number == feature_numbers.at(static_cast<std::size_t>(feature));
  };
  const auto found = std::ranges::find_if(answers, is_ours);
  if (found == answers.end()) return {};
  // The other states say that the mode is unknown, or cannot be changed.
  if (feature == Feature::synchronized_output && found->text != "1" && found->text != "2") return {};

  if (const auto count = std::ranges::count_if(answers, is_ours); count > 1)
    return {true, fmt::format("one query got {} answers", count)};
  if (found > std::ranges::find(answers, Answer::Kind::attributes, &Answer::kind))
    return {
        true,
        "the answer came after the answer to a later query (DA1), so programs will assume that the feature is missing"};
  if (const std::string_view lack = lack_of(feature, found->text); !lack.empty())
    return {true, fmt::format("the answer \"{}\" lacks {}", abridge(found->text, 200), lack)};
  return {true, ""};
}

}  // namespace ttywire::inside
