#include "suites/live/supervisor.hpp"

#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <memory>
#include <stdexcept>
#include <utility>

#include "hosts/batch.hpp"
#include "suites/live/model_apis.hpp"
#include "system/os/fd.hpp"
#include "system/os/line_buffer.hpp"

namespace ttywire {
namespace {

using json::Value;

constexpr int harness_fd = 3;
constexpr int longest_hold_s = 24 * 60 * 60;

template <auto Free>
struct Freeing {
  void operator()(auto* pointer) const { Free(pointer); }
};

std::string_view path_of(evhttp_request* request) {
  const char* path = evhttp_uri_get_path(evhttp_request_get_evhttp_uri(request));
  return path != nullptr ? path : "";
}

void respond(evhttp_request* request, int status, const char* type, std::string_view body) {
  evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type", type);
  evbuffer_add(evhttp_request_get_output_buffer(request), body.data(), body.size());
  evhttp_send_reply(request, status, nullptr, nullptr);
}

class Supervisor {
 public:
  Supervisor(std::string shell_tool, const std::string& responses)
      : shell_tool_(std::move(shell_tool)), responses_(json::parse(responses).value.value_or(Value())) {}

  void run() {
    evhttp_bound_socket* bound = evhttp_bind_socket_with_handle(http_.get(), "127.0.0.1", 0);
    sockaddr_in address{};
    socklen_t size = sizeof address;
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): the socket API asks for it.
    if (bound == nullptr ||
        ::getsockname(evhttp_bound_socket_get_fd(bound), reinterpret_cast<sockaddr*>(&address), &size) != 0)
      os::throw_errno("the mock model cannot listen on loopback");
    evhttp_set_timeout(http_.get(), longest_hold_s);
    evhttp_set_gencb(
        http_.get(), [](evhttp_request* request, void* self) { static_cast<Supervisor*>(self)->serve(request); }, this);
    const Event input = watch<&Supervisor::read_orders>(harness_fd, EV_READ);
    const Event child = watch<&Supervisor::reap>(SIGCHLD, EV_SIGNAL);
    tell("port", ntohs(address.sin_port));
    event_base_dispatch(base_.get());
  }

 private:
  using Event = std::unique_ptr<event, Freeing<event_free>>;

  template <void (Supervisor::*Handler)()>
  Event watch(int source, short kind) {
    const auto call = [](evutil_socket_t, short, void* self) { (static_cast<Supervisor*>(self)->*Handler)(); };
    Event watcher(event_new(base_.get(), source, static_cast<short>(kind | EV_PERSIST), call, this));
    event_add(watcher.get(), nullptr);
    return watcher;
  }

  static void tell(const std::string& key, Value value) {
    os::write_all(harness_fd, json::write(Value::object({{key, std::move(value)}})) + "\n");
  }

  void serve(evhttp_request* request) {
    evbuffer* input = evhttp_request_get_input_buffer(request);
    std::string body(evbuffer_get_length(input), '\0');
    evbuffer_remove(input, body.data(), body.size());
    if (!is_model_request(path_of(request), body)) {
      serve_fixed(request);
    } else if (belongs_to_turn(path_of(request), body, shell_tool_)) {
      if (held_ != nullptr) answer(held_, Value::object({{"error", "a later request has come"}}));
      held_ = request;
      tell("asks", true);
    } else {
      answer(request, Value::object({{"text", "A title"}}));
    }
  }

  void serve_fixed(evhttp_request* request) const {
    for (const auto& [path_end, body] : responses_.members()) {
      if (!path_of(request).ends_with(path_end)) continue;
      respond(request, HTTP_OK, "application/json", json::write(body));
      return;
    }
    respond(request, HTTP_NOTFOUND, "application/json", model_error("the mock model does not serve this"));
  }

  void answer(evhttp_request* request, const Value& order) {
    if (const Value* error = order.find("error")) {
      respond(request, HTTP_BADREQUEST, "application/json", model_error(error->string()));
      return;
    }
    const ModelAnswer said{std::string(order["text"].string()), std::string(order["tool"].string()), order["input"],
                           std::to_string(++answers_)};
    respond(request, HTTP_OK, "text/event-stream", model_events(path_of(request), said));
  }

  void read_orders() {
    if (os::read_some(harness_fd, orders_.bytes()) == 0U) event_base_loopbreak(base_.get());
    while (const auto line = orders_.take_line()) {
      const Value order = json::parse(*line).value.value_or(Value());
      if (const Value* batch = order.find("run")) {
        start(batch_from_line(batch->string()).launches.at(0).command, std::string(order["terminal"].string()));
      } else if (held_ != nullptr) {
        answer(std::exchange(held_, nullptr), order);
      }
    }
  }

  void start(const os::Command& command, const std::string& device) {
    const os::Fd terminal(::open(device.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
    try {
      if (!terminal) os::throw_errno("cannot open " + device);
      child_ = os::spawn(command, {terminal.get(), terminal.get(), terminal.get()}, false);
    } catch (const std::exception& error) {
      os::write_all(terminal.get(), error.what());
      tell("exit", 127);
    }
  }

  void reap() {
    if (int status = 0; child_ > 0 && ::waitpid(child_, &status, WNOHANG) == child_) {
      child_ = -1;
      tell("exit", os::ExitStatus::from_wait(status).code);
    }
  }

  std::string shell_tool_;
  Value responses_;
  std::unique_ptr<event_base, Freeing<event_base_free>> base_{event_base_new()};
  std::unique_ptr<evhttp, Freeing<evhttp_free>> http_{evhttp_new(base_.get())};
  os::LineBuffer orders_;
  evhttp_request* held_ = nullptr;
  pid_t child_ = -1;
  unsigned answers_ = 0;
};

}  // namespace

void run_supervisor(const std::string& shell_tool, const std::string& responses) {
  Supervisor(shell_tool, responses).run();
}

}  // namespace ttywire
