#include "terminals/terminals.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "base/json.hpp"
#include "system/files/embedded_file.hpp"
#include "system/files/errors.hpp"

namespace ttywire {

/// terminals.json, which the build embeds.
[[nodiscard]] EmbeddedFiles terminal_files() noexcept;

namespace terminals {
namespace {

struct FeatureNames {
  Feature feature;
  std::string_view key;  ///< In terminals.json.
  std::string_view shown;
};

constexpr std::array<FeatureNames, 5> feature_names{{
    {Feature::osc9, "osc9", "OSC 9"},
    {Feature::osc777, "osc777", "OSC 777"},
    {Feature::osc99, "osc99", "OSC 99"},
    {Feature::program_status, "program_status", "OSC 7501"},
    {Feature::cli_agent, "cli_agent", "cli-agent events"},
}};

Support read_support(std::string_view word) {
  if (word == "yes") return Support::yes;
  return word == "no" ? Support::no : Support::unknown;
}

Known read_terminal(const json::Value& entry) {
  Known known{.name = std::string(entry["name"].string()),
              .product = std::string(entry["product"].string()),
              .date = std::string(entry["date"].string())};
  for (const auto& [key, value] : entry["environment"].members()) known.environment.emplace(key, value.string());
  for (const json::Value& key : entry["recognised_by"].items()) known.recognised_by.emplace_back(key.string());
  for (const FeatureNames& names : feature_names) {
    known.features.emplace(names.feature, read_support(entry["features"][names.key].string()));
    if (const json::Value* note = entry["notes"].find(names.key)) known.notes.emplace(names.feature, note->string());
  }
  return known;
}

std::vector<Known> read_terminals() {
  const json::Value file = json::parse(terminal_files().front().text).value.value_or(json::Value());
  std::vector<Known> known;
  for (const json::Value& entry : file["terminals"].items()) known.push_back(read_terminal(entry));
  return known;
}

/// Every terminal sets these, each to a value of its own. Any other variable tells by being set.
bool is_shared(std::string_view variable) {
  return variable == "TERM" || variable == "TERM_PROGRAM" || variable == "LC_TERMINAL";
}

bool points_to(const Known& terminal, const std::string& variable, const os::Environment& environment) {
  const auto found = environment.find(variable);
  if (found == environment.end() || found->second.empty()) return false;
  if (std::ranges::count(terminal.recognised_by, variable) == 0) return false;
  return !is_shared(variable) || found->second == terminal.environment.at(variable);
}

}  // namespace

std::span<const Known> all() {
  static const std::vector<Known> known = read_terminals();
  return known;
}

const Known& warp() { return find("warp"); }

const Known& find(std::string_view name) {
  std::string names;
  for (const Known& terminal : all()) {
    if (terminal.name == name) return terminal;
    names.append(names.empty() ? "" : ", ").append(terminal.name);
  }
  throw InputError(fmt::format("unknown terminal {}; the terminals are {}", json::quote(name), names));
}

const Known* recognise(const os::Environment& environment) {
  for (const char* variable : {"TERM", "TERM_PROGRAM"}) {
    for (const Known& terminal : all()) {
      if (points_to(terminal, variable, environment)) return &terminal;
    }
  }
  // Some other terminal has named itself, so the remaining variables are those of the one that it was started from.
  const auto program = environment.find("TERM_PROGRAM");
  if (program != environment.end() && !program->second.empty() && program->second != "tmux") return nullptr;

  const Known* match = nullptr;
  for (const Known& terminal : all()) {
    const auto is_set = [&](const std::string& variable) { return points_to(terminal, variable, environment); };
    if (std::ranges::none_of(terminal.recognised_by, is_set)) continue;
    if (match != nullptr) return nullptr;
    match = &terminal;
  }
  return match;
}

std::string_view name(Feature feature) noexcept {
  return std::ranges::find(feature_names, feature, &FeatureNames::feature)->shown;
}

}  // namespace terminals
}  // namespace ttywire
