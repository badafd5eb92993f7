#pragma once

#include "report/result.hpp"
#include "support/json.hpp"

namespace ttywire {

[[nodiscard]] json::Value to_json(const Finding& finding);
[[nodiscard]] json::Value to_json(const Findings& findings);
[[nodiscard]] json::Value to_json(const Sequence& sequence);
[[nodiscard]] json::Value to_json(const Latency& latency);
[[nodiscard]] json::Value to_json(const Report& report);

/// An array of `convert(item)` for each item.
template <class Range, class Convert>
[[nodiscard]] json::Value json_array(const Range& items, Convert convert) {
  json::Value array = json::Value::array();
  for (const auto& item : items) array.items().push_back(convert(item));
  return array;
}

}  // namespace ttywire
