#pragma once

#include <cstddef>
#include <string>

#include "api/contract.hpp"

/// The results of `tools/call`.
namespace ttywire::mcp {

/// The limit on a result's text, and separately on its structured content as JSON.
inline constexpr std::size_t max_result_bytes = 30'000;

[[nodiscard]] api::Json text_result(const std::string& text, bool is_error = false);
/// It is a tool error if the method succeeded but the command, turn or wait did not.
[[nodiscard]] api::Json method_result(const api::Method& method, api::Json result);
[[nodiscard]] api::Json failure_result(const api::Failure& failure);

}  // namespace ttywire::mcp
