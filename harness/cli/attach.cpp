#include "cli/attach.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "api/params.hpp"
#include "base/base64.hpp"
#include "cli/console.hpp"
#include "cli/own_terminal.hpp"
#include "core/keys/keyboard.hpp"
#include "picture/ansi.hpp"
#include "remote/assignments.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/wait.hpp"

namespace ttywire::cli {
namespace {

/// What our terminal may send for the key, which depends on a mode that the surface's program sets.
std::vector<std::string> spellings_of_detach_key(std::string_view name) {
  const std::optional<keys::Chord> chord = keys::chord_named(name);
  const std::string plain = chord ? keys::encode(*chord, {}) : "";
  if (!chord || !chord->modifiers.ctrl || plain.size() != 1 || plain[0] >= ' ' || plain[0] == '\033') {
    throw InputError(fmt::format("--detach-key: {} is not a control key such as ctrl-] or ctrl-q", shell_quote(name)));
  }
  return {plain, keys::encode(*chord, {.modify_other_keys = 2})};
}

/// It never blocks on the server, so the detach key works even if that has stopped.
class Attachment {
 public:
  Attachment(int socket, json::Value params, std::vector<std::string> detach_keys, bool is_read_only)
      : params_(std::move(params)),
        detach_keys_(std::move(detach_keys)),
        is_read_only_(is_read_only),
        server_([this](std::string_view bytes) { on_server_bytes(bytes); }, socket),
        keyboard_([this](std::string_view bytes) { on_keys(bytes); }, STDIN_FILENO) {}

  /// Returns how it ended, in words that follow the surface's name.
  std::string run() {
    const RawMode raw_mode(Painter::reset_sequence() + "\033[?1049l");
    os::wake_on({SIGWINCH});
    print("\033[?1049h");
    os::wait({.channels = {&server_, &keyboard_},
              .until = [this] { return !ending_.empty(); },
              .before_poll =
                  [this] {
                    follow_window();
                    return os::Deadline();
                  }});
    return ending_;
  }

 private:
  void send(std::string_view method, const json::Value& params) {
    server_.send(json::write(json::Value::object({{"method", method}, {"params", params}})) + '\n');
  }

  void follow_window() {
    const Pty::Size size = window_size().value_or(Pty::Size{});
    if (size.columns == params_["columns"].integer() && size.rows == params_["rows"].integer()) return;
    send("surface.attach", params_.set("columns", size.columns).set("rows", size.rows));
  }

  void on_keys(std::string_view bytes) {
    std::size_t end = std::string_view::npos;
    for (const std::string& key : detach_keys_) end = std::min(end, bytes.find(key));
    if (const std::string_view typed = bytes.substr(0, end); !typed.empty() && !is_read_only_) {
      send("surface.send_bytes",
           json::Value::object({{"surface_id", params_["surface_id"]}, {"base64", base64::encode(typed)}}));
    }
    if (end != std::string_view::npos || keyboard_.has_ended()) ending_ = "is detached, and keeps running";
  }

  void on_server_bytes(std::string_view bytes) {
    inbox_.bytes() += bytes;
    while (const std::optional<std::string> line = inbox_.take_line()) {
      if (ending_.empty()) on_message(json::parse(*line).value.value_or(json::Value::object()));
    }
    if (server_.has_ended() && ending_.empty()) throw std::runtime_error("the server closed the connection");
  }

  void on_message(const json::Value& message) {
    const std::string_view event = message["event"].string();
    if (event == "screen") print(message["data"].string());
    if (event == "dropped") send("surface.attach", params_);
    if (event == "closed") {
      const std::optional<std::int64_t> code = message["exit_code"].integer();
      ending_ = code ? fmt::format("has exited with status {}", *code) : "has been closed";
    }
    if (event.empty()) static_cast<void>(api::Client::result_of(message));
  }

  json::Value params_;
  std::vector<std::string> detach_keys_;
  bool is_read_only_;
  os::Channel server_;
  os::Channel keyboard_;
  os::LineBuffer inbox_;
  std::string ending_;
};

}  // namespace

void attach(api::Client& client, json::Value params, std::string_view detach_key) {
  if (detach_key.empty()) detach_key = "ctrl-]";
  std::vector<std::string> detach_keys = spellings_of_detach_key(detach_key);
  if (::isatty(STDIN_FILENO) == 0 || ::isatty(STDOUT_FILENO) == 0) {
    throw InputError("attach needs a terminal on stdin and stdout; `ctl read --format ansi` prints the screen once");
  }
  const json::Value& read_only = params["read_only"];
  const bool is_read_only = read_only.is_true() || api::boolean_word(read_only.string()).value_or(false);
  if (is_read_only) std::ranges::copy(spellings_of_detach_key("ctrl-c"), std::back_inserter(detach_keys));

  // From here on the surface is named by its id, since the focus may move, and so may the surface.
  const json::Value target = client.call("surface.current", params);
  const std::string_view ref = target["surface_ref"].string();
  if (target["surface_id"].string() == remote::own_surface()) {
    throw InputError(fmt::format("{} is the terminal that you are in; name another with --surface", ref));
  }
  params = json::Value::object({{"surface_id", target["surface_id"]}, {"read_only", is_read_only}});
  complain(fmt::format("attaching to {}; {} detaches", ref, detach_key));
  const std::string ending = Attachment(client.fd(), std::move(params), std::move(detach_keys), is_read_only).run();
  complain(fmt::format("{} {}", ref, ending));
}

}  // namespace ttywire::cli
