// The input is one line from a client of the socket. It gets one well-formed response that echoes its id, and params
// that pass the contract are within its bounds and pass it again unchanged. The same input is also read as an MCP
// request, and as commands and a format for the tmux shim.
#include "api/request.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include "api/params.hpp"
#include "base/utf8.hpp"
#include "mcp/protocol.hpp"
#include "mcp/results.hpp"
#include "mcp/tools.hpp"
#include "support/target.hpp"
#include "system/files/text.hpp"
#include "tmux/format.hpp"
#include "tmux/syntax.hpp"

namespace ttywire::fuzz {
namespace {

void require_one_line(const std::string& line) {
  require(line.find('\n') == line.size() - 1 && utf8::is_valid(line), "a response is one line of UTF-8", line);
}

void require_response(const api::Request& request, const std::string& line) {
  require_one_line(line);
  const std::optional<json::Value> response = json::parse(line).value;
  require(response && (*response)["ok"].is(json::Type::boolean), "a response is an envelope", line);
  require((response->find("id") != nullptr) == request.id.has_value(), "a response has an id if one was read", line);
  const json::WriteOptions exactly{.keep_surrogates = true};
  require_same(json::write((*response)["id"], exactly), json::write(request.id, exactly), "the id is echoed");
}

void require_within_bounds(const api::Param& param, const json::Value& value) {
  if (value.is(json::Type::number)) {
    const double number = std::strtod(std::string(value.spelling()).c_str(), nullptr);
    require(number >= param.min.value_or(number) && number <= param.max.value_or(number), "a number is in bounds");
    require(param.type != api::ParamType::integer || value.integer(), "an integer is whole", value.spelling());
  } else if (value.is(json::Type::string)) {
    const std::string_view text = value.string();
    require(utf8::is_valid(text) && text.size() <= param.max_bytes.value_or(text.size()), "text is valid and fits",
            text);
    require(param.choices.empty() || std::ranges::count(param.choices, text) == 1, "a choice is listed", text);
  }
  for (const json::Value& item : value.items()) require_within_bounds(param, item);
}

json::Value checked_params(const api::Method& method, const json::Value& given) {
  const api::Params params(method, given);
  json::Value all = json::Value::object();
  for (const api::Param& param : method.params) {
    require(!param.required || params.has(param.name), "a required param is there", param.name);
    require_within_bounds(param, params[param.name]);
    all.set(param.name, params[param.name]);
  }
  return all;
}

void try_as_socket_request(std::string_view line) {
  static const api::Contract contract;
  const std::optional<api::Request> request = api::read_request(line);
  require(request.has_value() != utf8::trim(line).empty(), "only a blank line goes unanswered");
  if (!request) return;
  if (request->fault) {
    require_response(*request, api::failure_line(request->id, *request->fault));
    return;
  }
  const api::Method* method = contract.find(request->method);
  if (method == nullptr) return;
  json::Value params;
  try {
    params = checked_params(*method, request->params);
  } catch (const api::Failure& failure) {
    require_same(failure.code, "invalid_params", "bad params are refused as such");
    require_response(*request, api::failure_line(request->id, failure));
    return;
  }
  require_same(json::write(checked_params(*method, params)), json::write(params),
               "checking params twice changes nothing");
  require_response(*request, api::success_line(request->id, params));
}

void try_as_mcp_request(std::string_view line) {
  static const mcp::Tools tools;
  const json::Value message = json::parse(line).value.value_or(json::Value());
  const json::Value& params = message["params"];
  try {
    static_cast<void>(mcp::is_stateless_request(message["method"].string(), params, true));
    const mcp::Tool* tool = tools.find(params["name"].string());
    if (tool == nullptr) return;
    const mcp::MethodCall call = tools.call_of(*tool, params["arguments"]);
    require((call.method == nullptr) != call.answer.empty(), "a tool call gives a method to call, or an answer");
    if (call.method != nullptr) checked_params(*call.method, call.params);
  } catch (const mcp::ProtocolError& error) {
    require_one_line(mcp::error_line(message["id"], error));
  } catch (const api::Failure& failure) {
    require_one_line(mcp::result_line(message["id"], mcp::failure_result(failure)));
  }
}

/// The shim refuses input with std::runtime_error. Any other exception is a bug.
void read_or_refuse_as_tmux(const auto& read) {
  try {
    static_cast<void>(read());
  } catch (const std::runtime_error& error) {
    require(error.what()[0] != '\0', "a refusal has a cause");
  }
}

void try_as_tmux_commands(std::string_view text) {
  static const tmux::Variables variables{{"pane_id", "%1"}, {"pane_active", "1"}, {"window_flags", ""}};
  read_or_refuse_as_tmux([&] { return tmux::expand(text, variables); });
  require_same(tmux::expand(replace_all(text, "#", "##"), variables), text, "a format with each # doubled is text");

  std::vector<tmux::Words> commands;
  read_or_refuse_as_tmux([&] { commands = tmux::commands_of_text(text); });
  for (const tmux::Words& command : commands) {
    for (const tmux::Words& words : tmux::commands_of_words(command)) {
      require(!words.empty(), "a command has a name");
      read_or_refuse_as_tmux([&] { return tmux::Flags("command", "dPF:t:", std::span(words).subspan(1)); });
    }
  }
}

void fuzz_request(std::string_view line) {
  try_as_socket_request(line);
  try_as_mcp_request(line);
  try_as_tmux_commands(line);
}

const Target request_target("request", fuzz_request);

}  // namespace
}  // namespace ttywire::fuzz
