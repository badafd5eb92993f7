#include "api/request.hpp"

#include <fmt/format.h>

#include "base/utf8.hpp"

namespace ttywire::api {
namespace {

std::string response_line(const std::optional<Json>& id, bool ok, const Json& body) {
  // Lone surrogates are kept only in the id, which must be echoed exactly.
  const std::string head = id ? "\"id\":" + json::write(*id, {.keep_surrogates = true}) + "," : "";
  return fmt::format("{{{}\"ok\":{},\"{}\":{}}}\n", head, ok, ok ? "result" : "error", json::write(body));
}

std::optional<Failure> fault_in(const json::Parsed& parsed, std::string_view method) {
  if (parsed.pruned) {
    return Failure("invalid_request", fmt::format("A request may hold at most {} values, nested at most {} deep",
                                                  json::default_max_values, json::max_depth));
  }
  if (method.empty()) return Failure("invalid_request", "method must be a string that is not empty");
  const Json* params = parsed.value->find("params");
  if (params != nullptr && !params->is(json::Type::object))
    return Failure("invalid_request", "params must be an object");
  return std::nullopt;
}

}  // namespace

std::optional<Request> read_request(std::string_view line) {
  if (line.size() > max_request_bytes) {
    const std::string message = fmt::format("The request is over the limit of {} bytes", max_request_bytes);
    return Request{.fault = Failure("payload_too_large", message), .is_fatal = true};
  }
  if (const std::size_t bad = utf8::find_invalid(line); bad != std::string_view::npos) {
    const std::string message = fmt::format("Byte {} of the line is not valid UTF-8", bad);
    return Request{.id = Json(), .fault = Failure("invalid_utf8", message), .is_fatal = true};
  }
  line = utf8::trim(line);
  if (line.empty()) return std::nullopt;
  if (!line.starts_with('{')) {
    return Request{.id = Json(),
                   .fault = Failure("v1_removed", R"(Send one JSON object on each line: {"method":"..."})")};
  }
  const json::Parsed parsed = json::parse(line);
  if (!parsed.value) {
    return Request{.fault = Failure("parse_error", fmt::format("At byte {}: {}", parsed.error_offset, parsed.error))};
  }
  const Json& root = *parsed.value;
  const std::string_view method = utf8::trim(root["method"].string());
  return Request{root["id"], std::string(method), root["params"], fault_in(parsed, method)};
}

std::string success_line(const std::optional<Json>& id, const Json& result) {
  return response_line(id, true, result.is(json::Type::null) ? Json::object() : result);
}

std::string failure_line(const std::optional<Json>& id, const Failure& failure) {
  Json error = Json::object({{"code", failure.code}, {"message", failure.what()}});
  if (!failure.data.is(json::Type::null)) error.set("data", failure.data);
  return response_line(id, false, error);
}

}  // namespace ttywire::api
