#include "api/client.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <utility>
#include <vector>

#include "api/login.hpp"
#include "system/files/text.hpp"
#include "system/os/unix_socket.hpp"

namespace ttywire::api {
namespace {

AccessDenied denial_of(std::string_view line) {
  return AccessDenied(line == not_a_descendant
                          ? "access denied: the server admits only processes that it started; start it with "
                            "--mode automation to admit all of yours, or run your script with `ttywire serve -- SCRIPT`"
                          : fmt::format("access denied: the server belongs to another user; {}", other_user_advice));
}

/// Throws if a connection's first response refuses the connection, and not the request.
void expect_admitted(const Json& response) {
  const Json& error = response["error"];
  if (error["code"].string() == "auth_required") throw LoginRequired();
  if (error["code"].string() == "unavailable" && response["id"].is(json::Type::null)) {
    throw AccessDenied(std::string(error["message"].string()));
  }
}

}  // namespace

Client::Client(const std::string& path, AnswerLimit limit)
    : socket_(os::connect_to(path, limit.value_or(std::chrono::milliseconds(0)))), limit_(limit) {
  os::set_nonblocking(socket_.get());
}

Json Client::call(std::string_view method, const Json& params) {
  send(method, params);
  Json message = receive();
  while (message.find("event") != nullptr) message = receive();
  return result_of(message);
}

// A failed write is not reported: a server that has hung up may have said why, and `receive` will tell.
void Client::send(std::string_view method, const Json& params) {
  // A stopped server would carry out the request when it goes on, long after we have reported a failure.
  if (limit_ && !has_answered_ && method != "system.ping" && method != "surface.wait") call("system.ping");
  deadline_ = limit_ ? os::Deadline(os::Clock::now() + *limit_) : std::nullopt;
  const std::string line = json::write(Json::object({{"id", 1}, {"method", method}, {"params", params}})) + '\n';
  for (std::string_view unsent = line; os::write_some(socket_.get(), unsent) && !unsent.empty();) await(POLLOUT);
}

void Client::await(short events) const {
  for (std::vector<pollfd> polled{{socket_.get(), events, 0}};;) {
    os::poll_once(polled, deadline_, true);
    if (polled[0].revents != 0) return;
    if (deadline_ && limit_ && os::Clock::now() >= *deadline_) {
      throw std::runtime_error(
          fmt::format("the server gave no answer within {} s", std::chrono::duration<double>(*limit_).count()));
    }
  }
}

Json Client::receive() {
  for (;;) {
    if (const std::optional<std::string> line = inbox_.take_line()) {
      if (line->starts_with("ERROR: Access denied")) throw denial_of(*line);
      json::Parsed parsed = json::parse(*line, SIZE_MAX / 2);
      if (!parsed.value) throw std::runtime_error("the server's answer is not JSON: " + abridge(*line, 200));
      if (parsed.value->find("event") == nullptr) deadline_.reset();
      if (!std::exchange(has_answered_, true)) expect_admitted(*parsed.value);
      return std::move(*parsed.value);
    }
    await(POLLIN);
    if (os::read_some(socket_.get(), inbox_.bytes()) == 0U) return {};
  }
}

Json Client::result_of(const Json& response) {
  if (response.is(json::Type::null)) throw std::runtime_error("the server closed the connection without an answer");
  if (response["ok"].is_true()) return response["result"];
  const Json& error = response["error"];
  throw Failure(std::string(error["code"].string()), std::string(error["message"].string()), error["data"]);
}

}  // namespace ttywire::api
