#include "ttywire/tracker.hpp"

#include <array>
#include <utility>

#include "announcer.hpp"
#include "core/screen/unicode.hpp"

namespace ttywire::wasm {
namespace {

unsigned count_of(const json::Value& number) { return static_cast<unsigned>(number.integer().value_or(0)); }

/// The screen of xterm.js. It is only read: an addon must not change what the terminal shows.
class XtermGrid final : public Tracker::Grid {
 public:
  explicit XtermGrid(Object& owner) noexcept : owner_(&owner) {}

  [[nodiscard]] Excerpt read(Reach reach) const override {
    const json::Value answer = ask_grid(reach == Reach::cursor ? "readToCursor" : "readToEnd");
    return {std::string(answer["text"].string()), answer["truncated"].is_true()};
  }
  void move_anchor_to_cursor() override { static_cast<void>(ask_grid("moveAnchor")); }
  [[nodiscard]] State state() const override {
    const json::Value answer = ask_grid("state");
    return {count_of(answer["columns"]), count_of(answer["cursorColumn"]), answer["alternate"].is_true()};
  }
  [[nodiscard]] CursorRow cursor_row() const override {
    const json::Value answer = ask_grid("cursorRow");
    const json::Value& end = answer["wrappedTextEnd"];
    return {count_of(answer["written"]), end.is(json::Type::null) ? std::nullopt : std::optional(count_of(end))};
  }
  [[nodiscard]] std::size_t width(std::string_view line) const override { return screen::columns_of(line); }
  void on_boundary(Boundary boundary) override {
    constexpr std::array names{"prompt", "command", "output", "end"};
    owner_->emit("boundary", json::quote(names.at(static_cast<std::size_t>(boundary))));
  }

 private:
  Object* owner_;
};

class TrackerObject final : public Announcer {
 public:
  TrackerObject(bool recovery, const std::optional<std::vector<std::uint64_t>>& sessions)
      : tracker_(grid_, this, recovery) {
    if (!sessions) return;
    decoder_.require_registered_sessions();
    for (const std::uint64_t session : *sessions) decoder_.register_session(session);
  }

  std::string call(std::string_view method, Arguments& arguments) override {
    if (std::optional<std::string> result = call_shared(method, arguments)) return std::move(*result);
    if (const auto now = arguments.value("now").integer()) tracker_.set_time(lifecycle::Time(*now));
    if (method == "osc") {
      decode_osc(decoder_, arguments.value("body").string(), vt::Terminator::st);
    } else if (method == "dcs") {
      decode_dcs(decoder_, arguments.value("body").string());
    } else if (method == "registerSession") {
      const std::uint64_t id = arguments.id("id", arguments.value("id"));
      if (arguments.ok()) decoder_.register_session(id);
    } else if (method == "reset") {
      tracker_.reset();
    } else if (method == "terminate") {
      decoder_.finish();
      tracker_.terminate();
      check_records();
    }
    return json::quote(std::exchange(answer_, {}));
  }

  void on_status_query(vt::Terminator terminator, ByteRange /*where*/) override {
    answer_ += program_status::reply(terminator);
  }
  /// xterm.js does not say where in the stream a sequence was.
  void on_diagnostic(const Diagnostic& diagnostic, ByteRange /*where*/) override {
    if (wants("finding")) announce("finding", to_json(diagnostic));
  }
  void on_block_completed(const Block& block) override {
    if (!replay::is_worth_showing(block)) emit("block_dropped", "null");
    Announcer::on_block_completed(block);
  }

 private:
  [[nodiscard]] const Tracker& tracker() const override { return tracker_; }

  std::string answer_;  ///< For the pty. It is the result of the call that brought the query.
  XtermGrid grid_{*this};
  Tracker tracker_;
  Decoder decoder_{tracker_};
};

}  // namespace

std::unique_ptr<Object> new_tracker(Arguments& arguments) {
  const bool recovery = arguments.flag("recovery").value_or(true);
  const auto sessions = read_sessions(arguments);
  return arguments.ok() ? std::make_unique<TrackerObject>(recovery, sessions) : nullptr;
}

}  // namespace ttywire::wasm
