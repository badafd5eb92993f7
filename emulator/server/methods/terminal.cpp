#include <fmt/format.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <system_error>
#include <utility>

#include "picture/ansi.hpp"
#include "server/methods/app.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/model/picture_watch.hpp"

namespace ttywire::server {
namespace {

/// `fallback` gives a side that the params leave out.
Pty::Size requested_size(const Call& call, Pty::Size fallback) {
  const auto side = [&](const char* key, std::uint16_t otherwise) {
    return call.params.has(key) ? static_cast<std::uint16_t>(call.params.integer(key)) : otherwise;
  };
  return {side("columns", fallback.columns), side("rows", fallback.rows)};
}

Json place_and_size(const Surface& surface) {
  const Pty::Size size = surface.terminal().size();
  return place_of(surface).set("columns", size.columns).set("rows", size.rows);
}

Json surface_resize(const Call& call) {
  LiveTerminal& terminal = call.surface().terminal();
  const bool has_size = call.params.has("columns") || call.params.has("rows");
  terminal.fix_size(has_size ? std::optional(requested_size(call, terminal.size())) : std::nullopt);
  return place_and_size(call.surface());
}

/// Keeps a client's terminal showing a surface.
class Viewer {
 public:
  Viewer(const Call& call, Pty::Size size)
      : client_(call.client),
        surface_(call.surface()),
        painter_(size.columns, size.rows),
        size_claim_(call.params.flag("read_only") ? nullptr : surface_.terminal().claim_size(size)),
        watch_(std::in_place, call.app.loop, surface_.terminal(),
               [this](const std::shared_ptr<const Picture>& picture) { paint(*picture); }),
        on_closing_(surface_.closing.connect([this] { end(); })) {}

 private:
  void paint(const Picture& picture) {
    if (const std::string data = painter_.paint(picture); !data.empty()) {
      client_.push(Json::object({{"event", "screen"}, {"surface_id", surface_.id}, {"data", data}}));
    }
  }

  void end() {
    watch_.reset();
    const std::optional<os::ExitStatus>& status = surface_.terminal().exit_status();
    client_.push(Json::object(
        {{"event", "closed"}, {"surface_id", surface_.id}, {"exit_code", status ? Json(status->code) : Json()}}));
  }

  Client& client_;
  Surface& surface_;
  Painter painter_;
  Handle size_claim_;
  std::optional<PictureWatch> watch_;
  Handle on_closing_;
};

Json surface_attach(const Call& call) {
  call.client.attachments["viewer"] =
      std::make_shared<Viewer>(call, requested_size(call, call.surface().terminal().size()));
  return place_and_size(call.surface());
}

std::unique_ptr<OutputLog> new_log(const Call& call) {
  const LiveTerminal& terminal = call.surface().terminal();
  try {
    auto log = std::make_unique<OutputLog>(call.app.loop, std::filesystem::absolute(call.params.text("path")),
                                           terminal.size());
    const Picture picture = Picture::of(terminal.core());  // The output goes on from the core, even inside a frame.
    if (picture.state.alternate_screen) log->add_output("\033[?1049h");
    log->add_output(Painter(terminal.size().columns, terminal.size().rows).paint(picture));
    return log;
  } catch (const std::system_error& error) {
    throw bad_param("path", error.what());
  }
}

Json surface_log(const Call& call) {
  std::unique_ptr<OutputLog>& log = call.surface().terminal().log;
  if (call.params.has("path")) {
    if (log)
      throw Failure("invalid_state", fmt::format("{} is already logging to {}", call.surface().ref, log->path()));
    log = new_log(call);
    return place_of(call.surface()).set("path", log->path());
  }
  if (!log) throw Failure("invalid_state", call.surface().ref + " has no log");
  const std::unique_ptr<OutputLog> ended = std::move(log);
  ended->flush();
  if (!ended->failure().empty()) {
    throw Failure("internal_error", fmt::format("The log {} ends early: {}", ended->path(), ended->failure()));
  }
  return place_of(call.surface()).set("path", ended->path());
}

}  // namespace

void add_terminal_methods(Dispatcher& dispatcher) {
  dispatcher.add("surface.resize", surface_resize);
  dispatcher.add("surface.attach", surface_attach);
  dispatcher.add("surface.log", surface_log);
}

}  // namespace ttywire::server
