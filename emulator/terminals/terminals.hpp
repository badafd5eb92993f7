#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "system/os/process.hpp"

/// What is known of other people's terminals, from terminals.json.
namespace ttywire::terminals {

enum class Feature : std::uint8_t { osc9, osc777, osc99, program_status, cli_agent };

enum class Support : std::uint8_t { unknown, no, yes };

struct Known {
  std::string name;                        ///< As `--terminal` takes it.
  std::string product;                     ///< For people.
  std::string date;                        ///< Of the facts, as YYYY-MM.
  os::Environment environment;             ///< What it sets. TERM is there only if it is the terminal's own name.
  std::vector<std::string> recognised_by;  ///< The variables of `environment` that no other terminal sets so.
  std::map<Feature, Support> features;     ///< Has every feature. `yes` means that it is shown with default settings.
  std::map<Feature, std::string> notes;    ///< A setting, a first version or a focus rule that a user may need to know.
};

/// Terminals only, and no multiplexers. The first is Warp.
[[nodiscard]] std::span<const Known> all();

/// The terminal that hooks and programs run in, unless another is asked for.
[[nodiscard]] const Known& warp();

/// Throws InputError, which lists the names.
[[nodiscard]] const Known& find(std::string_view name);

/// The terminal that set these variables, if it is a known one. Variables are inherited, so TERM counts first, then
/// TERM_PROGRAM. A multiplexer replaces those two; the others then count if they all point to one terminal.
[[nodiscard]] const Known* recognise(const os::Environment& environment);

/// Such as "OSC 9".
[[nodiscard]] std::string_view name(Feature feature) noexcept;

}  // namespace ttywire::terminals
