#include "mcp/protocol.hpp"

#include <fmt/format.h>

namespace ttywire::mcp {
namespace {

using json::Value;

constexpr std::string_view version_key = "io.modelcontextprotocol/protocolVersion";
constexpr std::string_view capabilities_key = "io.modelcontextprotocol/clientCapabilities";

std::string response_line(const Value& id, std::string_view key, Value value) {
  return json::write(Value::object({{"jsonrpc", "2.0"}, {"id", id}}).set(key, std::move(value))) + '\n';
}

}  // namespace

bool is_stateless_request(std::string_view method, const Value& params, bool is_initialized) {
  const Value& meta = params["_meta"];
  const Value& version = meta[version_key];
  if (method == "initialize") return false;
  if (version.is(json::Type::null) && method != "server/discover" && (is_initialized || method == "ping")) return false;
  if (version.is(json::Type::string) && version.string() != stateless_revision) {
    throw ProtocolError(
        ErrorCode::unsupported_version, "Unsupported protocol version",
        Value::object({{"supported", Value::array({Value(stateless_revision)})}, {"requested", version}}));
  }
  if (!version.is(json::Type::string) || !meta[capabilities_key].is(json::Type::object)) {
    throw ProtocolError(
        ErrorCode::invalid_params,
        fmt::format("Give {} and {} in params._meta, or begin with initialize", version_key, capabilities_key));
  }
  return true;
}

std::string_view agreed_revision(std::string_view requested) {
  // Its tools work the same way, and a client disconnects if it is offered a revision that it does not know.
  constexpr std::string_view previous = "2025-06-18";
  return requested == previous ? previous : handshake_revision;
}

Value server_info(std::string_view version) { return Value::object({{"name", "ttywire"}, {"version", version}}); }

Value stateless_result(Value result, std::string_view version) {
  result.set("resultType", "complete");
  result.set("_meta", Value::object({{"io.modelcontextprotocol/serverInfo", server_info(version)}}));
  return result;
}

std::string result_line(const Value& id, Value result) { return response_line(id, "result", std::move(result)); }

std::string error_line(const Value& id, const ProtocolError& error) {
  Value body = Value::object({{"code", static_cast<int>(error.code)}, {"message", error.what()}});
  if (!error.data.is(json::Type::null)) body.set("data", error.data);
  return response_line(id, "error", std::move(body));
}

}  // namespace ttywire::mcp
