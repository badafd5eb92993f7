#include "ttywire/terminal.hpp"

#include <algorithm>
#include <utility>

#include "core/keys/keyboard.hpp"
#include "core/keys/mouse.hpp"
#include "core/screen/screen.hpp"
#include "core/terminal/screen_grid.hpp"
#include "ttywire/vt/parser.hpp"

namespace ttywire {

static_assert(Terminal::max_dimension == Screen::max_side);

/// Answers the status query, in order with the screen's other answers.
class AnsweringTracker final : public Tracker {
 public:
  AnsweringTracker(Screen& screen, Grid& grid, TerminalListener* listener, bool recovery)
      : Tracker(grid, listener, recovery), screen_(&screen) {}

  void on_status_query(vt::Terminator terminator, ByteRange where) override {
    screen_->answer(program_status::reply(terminator));
    Tracker::on_status_query(terminator, where);
  }

 private:
  Screen* screen_;
};

/// The parser's sink. It gives each sequence to the screen, and then to the decoder, whose messages go to the tracker.
class Terminal::Core final : public vt::Sink {
 public:
  Core(TerminalListener* listener, const TerminalOptions& options)
      : parser({.max_string = options.max_string}),
        screen(options.columns, options.rows, options.scrollback_lines),
        tracker(screen, grid, listener, options.recovery) {
    if (!options.is_viewer) decoder.require_registered_sessions();
    if (options.checksums) screen.allow_checksums();
  }

  void on_text(const vt::Text& text) {
    const std::string_view shown = decoder.is_capturing() ? decoder.capture(text) : text.bytes;
    screen.print(shown, text.where.end);
  }
  void on_control(const vt::Control& control) { screen.control(control.byte); }
  void on_esc(const vt::Esc& esc) {
    screen.esc(esc);
    if (esc.final == 'c' && esc.intermediates.empty()) tracker.reset();  // RIS
  }
  void on_csi(const vt::Csi& csi) { screen.csi(csi); }
  void on_osc(const vt::Osc& osc) {
    screen.osc(osc);
    decoder.on_osc(osc);
  }
  void on_dcs(const vt::Dcs& dcs) {
    screen.dcs(dcs);
    decoder.on_dcs(dcs);
  }
  void on_passthrough(const vt::Passthrough& wrapper) { decoder.on_passthrough(wrapper); }
  void on_drop(const vt::Drop& drop) { decoder.on_drop(drop); }

  vt::Parser parser;
  Screen screen;
  ScreenGrid grid{screen};
  AnsweringTracker tracker;
  Decoder decoder{tracker};
  std::optional<std::pair<unsigned, unsigned>> mouse_cell;  ///< The cell of the last event that was sent.
};

Terminal::Terminal(TerminalListener* listener, const TerminalOptions& options)
    : core_(std::make_unique<Core>(listener, options)) {}
Terminal::Terminal(Terminal&&) noexcept = default;
Terminal& Terminal::operator=(Terminal&&) noexcept = default;
Terminal::~Terminal() = default;

void Terminal::feed(std::string_view bytes) { core_->parser.feed(bytes, *core_); }
void Terminal::flush() {
  core_->parser.finish(*core_);
  core_->decoder.finish();
}

void Terminal::terminate() {
  flush();
  core_->tracker.terminate();
}

lifecycle::StartOutcome Terminal::start_command(std::string_view command, lifecycle::StartKind kind) {
  const lifecycle::StartOutcome outcome = core_->tracker.start_command(command, kind);
  if (outcome == lifecycle::StartOutcome::accepted) {
    if (kind != lifecycle::StartKind::in_band) core_->decoder.end_capture();
    core_->screen.reply(command);
    core_->screen.reply("\r");
  }
  return outcome;
}

bool Terminal::send_key(std::string_view key, Modifiers modifiers) {
  const std::optional<keys::Chord> chord = keys::chord_named(key, modifiers);
  if (chord) core_->screen.reply(keys::encode(*chord, screen_state()));
  return chord.has_value();
}

void Terminal::send_paste(std::string_view text) {
  if (!text.empty()) core_->screen.reply(keys::encode_paste(text, screen_state()));
}

bool Terminal::send_mouse(const MouseEvent& event) {
  MouseEvent inside = event;
  inside.row = std::min(event.row, rows() - 1);
  inside.column = std::min(event.column, columns() - 1);
  const std::pair cell(inside.row, inside.column);
  const std::string bytes = keys::encode(inside, screen_state());
  if (bytes.empty() || (event.action == MouseAction::move && core_->mouse_cell == cell)) return false;
  core_->mouse_cell = cell;
  core_->screen.reply(bytes);
  return true;
}

void Terminal::send_focus(bool has_focus) {
  if (core_->screen.modes().focus_reports) core_->screen.reply(has_focus ? "\033[I" : "\033[O");
}

std::string Terminal::take_input() { return core_->screen.take_replies(); }

void Terminal::register_session(std::uint64_t id) { core_->decoder.register_session(id); }
void Terminal::restore(std::span<const Block> blocks) { core_->tracker.restore(blocks); }
void Terminal::resize(unsigned columns, unsigned rows) { core_->screen.resize(columns, rows); }
void Terminal::clear() {
  core_->screen.clear();
  core_->screen.erase_scrollback();
}
void Terminal::set_time(lifecycle::Time now) noexcept { core_->tracker.set_time(now); }

unsigned Terminal::columns() const noexcept { return core_->screen.columns(); }
unsigned Terminal::rows() const noexcept { return core_->screen.rows(); }
Cell Terminal::cell(unsigned row, unsigned column) const { return core_->screen.cell(row, column); }
const ColorPalette& Terminal::palette() const noexcept { return core_->screen.palette(); }
std::vector<std::string> Terminal::screen() const { return core_->screen.lines(); }
std::string Terminal::visible_text() const { return core_->screen.visible_text(); }
std::string Terminal::history(std::size_t max_lines) const { return core_->screen.history(max_lines); }
std::uint64_t Terminal::scrolled_rows() const noexcept { return core_->screen.scrolled_rows(); }
std::string Terminal::text_from(std::uint64_t row) const { return core_->screen.text_from(row); }

ScreenState Terminal::screen_state() const { return core_->screen.state(); }

const Tracker& Terminal::tracker() const noexcept { return core_->tracker; }
lifecycle::Phase Terminal::phase() const noexcept { return core_->tracker.phase(); }
const std::deque<Block>& Terminal::finished_blocks() const noexcept { return core_->tracker.finished_blocks(); }
std::optional<Block> Terminal::active_block() const { return core_->tracker.active_block(); }

const std::optional<agent::State>& Terminal::agent() const noexcept { return core_->tracker.agent(); }
const program_status::Records& Terminal::program_status() const noexcept { return core_->tracker.program_status(); }
const std::optional<Progress>& Terminal::progress() const noexcept { return core_->tracker.progress(); }
const std::deque<Notification>& Terminal::notifications() const noexcept { return core_->tracker.notifications(); }

}  // namespace ttywire
