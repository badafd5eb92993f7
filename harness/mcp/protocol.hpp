#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "base/json.hpp"

/// JSON-RPC, and what differs between the two revisions of MCP. No I/O.
namespace ttywire::mcp {

/// A client of this revision begins with `initialize`.
inline constexpr std::string_view handshake_revision = "2025-11-25";
/// A client of this revision names it in the `_meta` of each request.
inline constexpr std::string_view stateless_revision = "2026-07-28";

enum class ErrorCode : std::int16_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  unsupported_version = -32022,
};

class ProtocolError : public std::runtime_error {
 public:
  ProtocolError(ErrorCode error_code, const std::string& message, json::Value details = {})
      : std::runtime_error(message), code(error_code), data(std::move(details)) {}

  ErrorCode code;
  json::Value data;
};

/// Whether the request follows the stateless revision. Throws ProtocolError if it follows neither.
[[nodiscard]] bool is_stateless_request(std::string_view method, const json::Value& params, bool is_initialized);

/// The revision with which to answer an `initialize` that asks for `requested`.
[[nodiscard]] std::string_view agreed_revision(std::string_view requested);

[[nodiscard]] json::Value server_info(std::string_view version);
/// Adds the keys that the stateless revision requires in every result.
[[nodiscard]] json::Value stateless_result(json::Value result, std::string_view version);

/// Each ends in a newline.
[[nodiscard]] std::string result_line(const json::Value& id, json::Value result);
[[nodiscard]] std::string error_line(const json::Value& id, const ProtocolError& error);

}  // namespace ttywire::mcp
