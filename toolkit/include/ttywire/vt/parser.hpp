#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "ttywire/vt/detail/header.hpp"
#include "ttywire/vt/detail/machine.hpp"
#include "ttywire/vt/detail/stops.hpp"
#include "ttywire/vt/events.hpp"
#include "ttywire/vt/scanner.hpp"

namespace ttywire::vt {

/// Has every callback of `Sink`.
template <class S>
concept EventSink =
    requires(S& sink, const Text& text, const Control& control, const Esc& esc, const Csi& csi, const Osc& osc,
             const Dcs& dcs, const OpaqueString& string, const Passthrough& passthrough, const Drop& drop) {
      sink.on_text(text);
      sink.on_control(control);
      sink.on_esc(esc);
      sink.on_csi(csi);
      sink.on_osc(osc);
      sink.on_dcs(dcs);
      sink.on_string(string);
      sink.on_passthrough(passthrough);
      sink.on_drop(drop);
    };

inline constexpr std::size_t default_max_string = std::size_t{8} << 20U;

struct ParserOptions {
  /// The most bytes kept between a string's introducer and its terminator. A longer string is one `Drop`.
  std::size_t max_string = default_max_string;
  /// One that this processor lacks is replaced by `Scanner::scalar`.
  Scanner scanner = supported_scanners().back();
};

/// Cuts a byte stream into text, controls and sequences. Once adjacent text is joined, the events and their offsets
/// are the same however the stream is chunked. It allocates only to grow the buffer for strings that it has to copy.
///
/// - The stream is taken for UTF-8, so a raw C1 byte opens nothing. A non-ASCII byte drops an ESC or CSI sequence and
///   is then read as text.
/// - A control inside an ESC or CSI sequence is reported, and the sequence goes on.
/// - `ESC \` ends any string. BEL ends an OSC too. 0x9C ends a DCS, SOS, PM or APC unless it continues a character.
/// - CAN, SUB or a foreign ESC drops any sequence, and is then read as usual.
/// - `ESC P tmux;` opens a tmux wrapper and `ESC P ESC ]` a screen wrapper. Until the content of the latter has ended
///   with BEL or ST, a DCS that starts at the very next byte is more of it.
class Parser {
 public:
  explicit Parser(ParserOptions options = {}) noexcept
      : scan_(detail::scan_function(options.scanner)), machine_(options.max_string) {}

  template <EventSink S>
  void feed(std::string_view chunk, S& sink);

  /// Reports what is still open. The parser can be fed again, and its offsets run on.
  template <EventSink S>
  void finish(S& sink) {
    detail::SinkReference<S> any_sink(sink);
    machine_.finish(offset_, any_sink);
  }

  /// How many bytes it has been fed. In a callback, that includes the whole of the current chunk.
  [[nodiscard]] std::uint64_t offset() const noexcept { return offset_; }

 private:
  detail::ScanFunction scan_;
  detail::Machine machine_;
  std::uint64_t offset_ = 0;
};

template <EventSink S>
void Parser::feed(std::string_view chunk, S& sink) {
  const std::uint64_t base = offset_;
  offset_ += chunk.size();
  detail::Stops stops(chunk, scan_);
  detail::SinkReference<S> any_sink(sink);
  const detail::Feed feed{chunk, base, &stops, &any_sink};
  Parameters parameters;

  std::size_t at = machine_.resume(feed);
  stops.seek(at);
  for (std::size_t stop = stops.take(); stop != chunk.size(); stop = stops.take()) {
    if (stop != at) sink.on_text(Text{{chunk.data() + at, stop - at}, {base + at, base + stop}});
    char prefix = 0;
    if (chunk[stop] != detail::escape_byte) {
      at = stop + 1;
      sink.on_control(Control{chunk[stop], {base + stop, base + at}});
    } else if (const std::size_t final = detail::read_plain_csi(chunk, stop, prefix, parameters); final != 0) {
      at = final + 1;  // It held no stop, so the next one lies ahead.
      sink.on_csi(Csi{prefix, parameters, {}, chunk[final], {base + stop, base + at}});
    } else {
      at = machine_.begin(feed, stop);
      stops.seek(at);
    }
  }
  if (at != chunk.size()) machine_.trailing_text(feed, at);
}

}  // namespace ttywire::vt
