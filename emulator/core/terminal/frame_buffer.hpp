#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "ttywire/vt/parser.hpp"

namespace ttywire {

/// Output on its way to a Terminal, cut at the edges of synchronized frames. A frame runs from the sequence that sets
/// mode 2026 to the one that resets it, and is held until it is whole. The pieces add up to the output.
class FrameBuffer {
 public:
  /// The caller has the clock, and calls `end_frame` once a frame has been open for this long.
  static constexpr std::chrono::milliseconds max_frame_time{1000};
  /// A frame is taken to have ended once it is larger.
  static constexpr std::size_t max_frame_bytes = std::size_t{2} << 20U;

  enum class Kind : std::uint8_t {
    plain,  ///< Outside any frame, so it may be shown bit by bit.
    /// A part of a frame, with a query whose answer the program may be waiting for. The terminal must get it now, but
    /// nobody should see the screen before the next `frame`.
    unfinished_frame,
    frame,  ///< A whole frame, or the rest of an unfinished one, which may be empty.
  };

  struct Piece {
    Kind kind = Kind::plain;
    std::string_view bytes;  ///< Valid until the buffer changes.
  };

  void append(std::string_view output);
  /// Stops waiting for the end of the open frame, if there is one. What follows is plain, up to the next frame.
  void end_frame();
  /// A number that identifies the open frame, if there is one.
  [[nodiscard]] std::optional<std::uint64_t> open_frame() const noexcept { return frame_start_; }

  /// The next piece for the terminal, if one is ready.
  [[nodiscard]] std::optional<Piece> front() const;
  /// Removes `size` bytes from the front piece.
  void pop(std::size_t size);

 private:
  class Edges;
  struct Cut {
    Kind kind;
    std::size_t size;
  };

  [[nodiscard]] std::uint64_t offset() const noexcept { return skipped_ + parser_.offset(); }
  void parse(std::string_view output);
  void cut_at(std::uint64_t offset, Kind kind);

  /// Enough for any query. Longer strings are skipped without being copied.
  static constexpr std::size_t max_query_size = 4096;

  vt::Parser parser_{{.max_string = max_query_size}};
  std::uint64_t skipped_ = 0;  ///< How many bytes the parser was not given.
  std::string bytes_;
  std::deque<Cut> ready_;
  std::uint64_t ready_end_ = 0;  ///< An offset in the output, as is the next.
  std::optional<std::uint64_t> frame_start_;
  bool holds_query_ = false;
};

}  // namespace ttywire
