#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"
#include "system/os/files.hpp"

/// The cases for any terminal's receiver. Each has bytes to send, and the events or the state to expect.
namespace ttywire::conform {

/// What a part looks at in a driver's answer. All but `text` are keys of the answer.
enum class Aspect : std::uint8_t { events, text, agent, status_records, blocks };

[[nodiscard]] std::string_view name(Aspect aspect) noexcept;

/// A group of cases, which a driver implements or does not.
struct Part {
  std::string name;
  std::string about;
  Aspect aspect = Aspect::events;
  std::vector<std::string> types;  ///< The events that count.
  bool is_assumed = true;          ///< It is judged even if the driver returns no data for it.
};

/// The reads in which a terminal gets a case's bytes.
using Chunks = std::vector<std::string_view>;

struct Case {
  std::string id;
  std::string about;  ///< The requirement.
  bool is_must = true;
  Part part;
  std::string bytes;
  std::vector<std::size_t> cuts;
  bool cuts_everywhere = false;
  json::Value expected;

  /// Each is one request, and must give `expected`. The views are of `bytes`.
  [[nodiscard]] std::vector<Chunks> chunkings() const;
  [[nodiscard]] std::string_view level() const noexcept { return is_must ? "must" : "should"; }
};

/// Every case of corpus/conformance.
[[nodiscard]] std::vector<Case> load_cases();
[[nodiscard]] std::vector<std::string_view> part_names();

/// The line that a driver is sent.
[[nodiscard]] std::string request_line(const Chunks& chunks);

/// Writes PART.json for each part of `cases`, with nothing left to expand. Returns the number of files.
std::size_t export_cases(const std::vector<Case>& cases, const os::Path& folder);

}  // namespace ttywire::conform
