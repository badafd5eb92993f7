#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "ttywire/agent/records.hpp"
#include "ttywire/agent/status.hpp"
#include "ttywire/block.hpp"
#include "ttywire/lifecycle/coordinator.hpp"
#include "ttywire/protocol/tap.hpp"

namespace ttywire {

/// Keeps the state that a stream's messages describe: blocks, the agent's state, status records, progress and
/// notifications. If your terminal has a grid of its own, give a tracker to a `Decoder` or a `Tap` as the listener.
class Tracker : public TapListener {
 public:
  static constexpr std::size_t notifications_kept = 256;
  /// The limit on each text in a stored notification or in the agent's state. The listener gets the whole text.
  static constexpr std::size_t text_bytes_kept = 8192;
  /// The oldest finished blocks are forgotten when their number or their text exceeds these limits.
  static constexpr std::size_t blocks_kept = 10'000;
  static constexpr std::size_t block_bytes_kept = std::size_t{16} << 20U;

  /// The embedder's screen. When a message arrives, it must show all that came before it in the stream.
  ///
  /// It keeps one *anchor*: a place in the primary screen or its scrollback, which starts at the origin and follows its
  /// cell through scrolling and rewrapping. Erasing the cell moves the anchor to the start of what was erased.
  /// Functions that are added here later will have defaults.
  class Grid {
   public:
    enum class Reach : std::uint8_t {
      cursor,
      end_of_content,  ///< On to the last cell that is not blank, if that is beyond the cursor.
    };
    struct Excerpt {
      std::string text;
      bool is_truncated = false;  ///< The anchor's row has left the scrollback, so the text starts later.
    };
    struct State {
      unsigned columns = 0;
      unsigned cursor_column = 0;  ///< From 0.
      bool alternate_screen = false;
    };
    struct CursorRow {
      unsigned written = 0;  ///< The column after the last cell that was written, even with a blank, and not erased.
      /// Present if the row above wrapped into this row: the column after the last cell above that is not blank.
      std::optional<unsigned> wrapped_text_end;
    };
    enum class Boundary : std::uint8_t { prompt_start, command_start, output_start, end };

    virtual ~Grid() = default;

    /// The primary screen's text from the anchor, in UTF-8. Wrapped rows are joined, and other rows end in a line feed.
    /// Lines lose their trailing blanks, except for the blanks before the cursor.
    [[nodiscard]] virtual Excerpt read(Reach reach) const = 0;
    /// While the alternate screen shows, this and `read` take the cursor to be where it left the primary screen.
    virtual void move_anchor_to_cursor() = 0;
    [[nodiscard]] virtual State state() const = 0;
    /// The columns that a line of text takes, used to find a right prompt. By default, one for each code point.
    [[nodiscard]] virtual std::size_t width(std::string_view line) const;
    /// Shows where zsh or fish has marked a missing final newline. By default, that marker stays in the output.
    [[nodiscard]] virtual CursorRow cursor_row() const { return {}; }

    /// The cursor is at a boundary of the active block. `end` comes just before the listener's `on_block_completed`,
    /// and any other may be missing. If the shell redraws its prompt, `prompt_start` and `command_start` come again.
    virtual void on_boundary(Boundary /*boundary*/) {}
    /// A command is over. Leave the alternate screen and end bracketed paste, in case the command did not.
    virtual void reset_modes() {}
    /// The shell's Clear hook: blank the screen, and home the cursor.
    virtual void clear() {}
    /// Called only behind a `Tap`, with each byte of the stream.
    virtual void write(std::string_view /*bytes*/, ByteRange /*where*/) {}
  };

  /// The grid and the listener must outlive the tracker, and must not change it, except that `Grid::write` may call
  /// `reset`. The listener receives each message after the state has changed.
  explicit Tracker(Grid& grid, TerminalListener* listener = nullptr, bool recovery = true);
  Tracker(Tracker&&) noexcept;
  Tracker& operator=(Tracker&&) noexcept;
  ~Tracker() override;

  /// Asks to run `command`. If the outcome is `accepted`, write the command to the pty. Then call the decoder's
  /// `end_capture`, unless the command is in-band.
  lifecycle::StartOutcome start_command(std::string_view command,
                                        lifecycle::StartKind kind = lifecycle::StartKind::user);
  /// The process is gone: the active block is finished with no exit code, and later hooks are ignored. Status records
  /// that are working or blocked are removed.
  void terminate();
  /// Call it when your parser meets a full reset (RIS, `ESC c`). It removes the status records and the progress bar.
  void reset();
  /// Appends blocks from elsewhere, and forgets the phase. If the last is unfinished, it becomes the active block.
  void restore(std::span<const Block> blocks);
  /// Used only to limit the rate of recovery records.
  void set_time(lifecycle::Time now) noexcept;

  [[nodiscard]] lifecycle::Phase phase() const noexcept;
  /// Oldest first.
  [[nodiscard]] const std::deque<Block>& finished_blocks() const noexcept;
  /// With its output so far. Absent after `terminate`, and after `restore` until the shell's next hook.
  [[nodiscard]] std::optional<Block> active_block() const;
  /// Absent until the first event or the start of `codex`, and again once that command has ended.
  [[nodiscard]] const std::optional<agent::State>& agent() const noexcept;
  /// The records of OSC 7501. A primary prompt ends those that are working or blocked.
  [[nodiscard]] const program_status::Records& program_status() const noexcept;
  /// The bar of OSC 9;4, until the program removes it.
  [[nodiscard]] const std::optional<Progress>& progress() const noexcept;
  /// The latest notifications, oldest first. Those that `agent::reduce` takes for Codex only go to the listener.
  [[nodiscard]] const std::deque<Notification>& notifications() const noexcept;

  void on_bytes(std::string_view bytes, ByteRange where) override;
  void on_agent_event(const cli_agent::Event& event, std::string_view body, ByteRange where) override;
  void on_notification(const Notification& notification, ByteRange where) override;
  void on_program_status(const program_status::Report& report, ByteRange where) override;
  void on_status_query(vt::Terminator terminator, ByteRange where) override;
  void on_progress(const Progress& progress, ByteRange where) override;
  void on_directory(const Directory& directory, ByteRange where) override;
  void on_shell_hook(const shell::Hook& hook, ByteRange where) override;
  void on_mark(const shell::Mark& mark, ByteRange where) override;
  void on_in_band_output(const shell::InBandOutput& output, ByteRange where) override;
  void on_diagnostic(const Diagnostic& diagnostic, ByteRange where) override;

 private:
  class Core;
  std::unique_ptr<Core> core_;
};

}  // namespace ttywire
