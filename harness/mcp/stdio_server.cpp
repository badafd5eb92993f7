#include "mcp/stdio_server.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <list>
#include <optional>
#include <utility>
#include <vector>

#include "api/request.hpp"
#include "base/utf8.hpp"
#include "mcp/protocol.hpp"
#include "mcp/results.hpp"
#include "mcp/tools.hpp"
#include "system/files/text.hpp"
#include "system/os/line_buffer.hpp"

namespace ttywire::mcp {
namespace {

/// How long a client may keep the list of tools, which changes only with the program.
constexpr int tool_list_ttl_ms = 60'000;

struct ReplyAddress {
  Json id;
  bool is_stateless = false;
};

struct OpenCall {
  ReplyAddress address;
  const api::Method* method;
  SentRequest request;
};

/// What `work` returns, or a tool error for what it throws.
Json catching_tool_errors(const std::function<Json()>& work) {
  try {
    return work();
  } catch (const api::Failure& failure) {
    return failure_result(failure);
  } catch (const std::runtime_error& error) {
    return failure_result({"transport_error", error.what()});
  }
}

class StdioServer {
 public:
  explicit StdioServer(const StdioOptions& options) : options_(options), backend_(options.backend) {}

  void run() {
    for (;;) {
      std::vector<pollfd> polled{{STDIN_FILENO, POLLIN, 0}};
      os::Deadline deadline;
      for (const OpenCall& call : calls_) {
        polled.push_back({call.request.client.fd(), POLLIN, 0});
        deadline = os::earlier(deadline, call.request.deadline);
      }
      os::poll_once(polled, deadline, true);
      auto call = calls_.begin();
      for (std::size_t index = 1; index < polled.size(); ++index) {
        const bool is_late = call->request.deadline && os::Clock::now() >= *call->request.deadline;
        call = polled[index].revents != 0 || is_late ? finish(call) : std::next(call);
      }
      if (polled[0].revents != 0 && !read_input()) return;
    }
  }

 private:
  /// Returns false at the end of input.
  bool read_input() {
    if (os::read_some(STDIN_FILENO, input_.bytes()) == 0U) return false;
    while (const std::optional<std::string> line = input_.take_line()) {
      if (!std::exchange(is_skipping_line_, false)) receive(*line);
    }
    if (input_.pending() > api::max_request_bytes) {
      if (!std::exchange(is_skipping_line_, true)) receive(input_.bytes());
      input_ = {};
    }
    return true;
  }

  void receive(std::string_view line) {
    Json id;
    try {
      if (line.size() > api::max_request_bytes) {
        throw ProtocolError(ErrorCode::invalid_request,
                            fmt::format("The line is over the limit of {} bytes", api::max_request_bytes));
      }
      if (utf8::trim(line).empty()) return;
      const json::Parsed parsed = json::parse(utf8::without_bom(line));
      if (!parsed.value) throw ProtocolError(ErrorCode::parse_error, "The line is not JSON: " + parsed.error);
      const Json& message = *parsed.value;
      if (message["id"].is(json::Type::string) || message["id"].is(json::Type::number)) id = message["id"];
      if (parsed.pruned)
        throw ProtocolError(ErrorCode::invalid_request, "The line has too many values, or nests too deep");
      dispatch(message, id);
    } catch (const ProtocolError& error) {
      options_.write(error_line(id, error));
    }
  }

  void dispatch(const Json& message, const Json& id) {
    const std::string_view method = message["method"].string();
    const Json& params = message["params"];
    if (method.empty() && (message.find("result") != nullptr || message.find("error") != nullptr)) return;
    const bool is_notification = message.find("id") == nullptr;
    if (method.empty() || message["jsonrpc"].string() != "2.0" || (!is_notification && id.is(json::Type::null))) {
      throw ProtocolError(
          ErrorCode::invalid_request,
          R"(A request is one object with "jsonrpc": "2.0", a method, and a string or a number as its id)");
    }
    if (!is_notification) {
      const ReplyAddress address{id, is_stateless_request(method, params, is_initialized_)};
      reply(address, method == "tools/call" ? start(address, params) : answer(method, params, address.is_stateless));
    } else if (method == "notifications/cancelled") {
      calls_.remove_if([&](const OpenCall& call) { return json::equivalent(call.address.id, params["requestId"]); });
    }
  }

  Json answer(std::string_view method, const Json& params, bool is_stateless) {
    if (method == "ping" && !is_stateless) return Json::object();
    Json result;
    if (method == "tools/list") {
      result.set("tools", tools_.list());
    } else if (method == "initialize") {
      is_initialized_ = true;
      result = introduction().set("protocolVersion", agreed_revision(params["protocolVersion"].string()));
      result.set("serverInfo", server_info(options_.version));
    } else if (method == "server/discover") {
      result = introduction().set("supportedVersions", Json::array({Json(stateless_revision)}));
    } else {
      throw ProtocolError(ErrorCode::method_not_found, "There is no method " + abridge(method, 64));
    }
    if (is_stateless) result.set("ttlMs", tool_list_ttl_ms).set("cacheScope", "public");
    return result;
  }

  [[nodiscard]] Json introduction() const {
    return Json::object(
        {{"capabilities", Json::object({{"tools", Json::object()}})}, {"instructions", tools_.instructions()}});
  }

  /// Returns the result, or null if the call must wait for the server.
  Json start(const ReplyAddress& address, const Json& params) {
    const std::string_view name = params["name"].string();
    const Tool* tool = tools_.find(name);
    if (tool == nullptr) {
      throw ProtocolError(ErrorCode::invalid_params,
                          fmt::format("There is no tool {}; use call_method for a method that has no tool of its own",
                                      json::quote(abridge(name, 64))));
    }
    const Json& arguments = params["arguments"];
    if (!arguments.is(json::Type::object) && !arguments.is(json::Type::null)) {
      throw ProtocolError(ErrorCode::invalid_params, "arguments must be an object");
    }
    return catching_tool_errors([&]() -> Json {
      const MethodCall call = tools_.call_of(*tool, arguments);
      if (call.method == nullptr) return text_result(call.answer);
      if (calls_.size() >= max_open_calls) {
        throw api::Failure("unavailable",
                           fmt::format("{} calls are open; cancel one, or wait for one to end", calls_.size()));
      }
      calls_.push_back({address, call.method, backend_.send(*call.method, call.params)});
      return {};
    });
  }

  /// Returns the next call.
  std::list<OpenCall>::iterator finish(std::list<OpenCall>::iterator call) {
    reply(call->address, catching_tool_errors([&] {
            return method_result(*call->method, api::Client::result_of(call->request.client.receive()));
          }));
    return calls_.erase(call);
  }

  void reply(const ReplyAddress& address, Json result) const {
    if (result.is(json::Type::null)) return;
    if (address.is_stateless) result = stateless_result(std::move(result), options_.version);
    options_.write(result_line(address.id, std::move(result)));
  }

  const StdioOptions& options_;
  Tools tools_;
  Backend backend_;
  std::list<OpenCall> calls_;
  os::LineBuffer input_;
  bool is_skipping_line_ = false;
  bool is_initialized_ = false;
};

}  // namespace

void serve_stdio(const StdioOptions& options) { StdioServer(options).run(); }

}  // namespace ttywire::mcp
