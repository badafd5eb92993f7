#include "ttywire/vt/detail/machine.hpp"

#include <algorithm>
#include <charconv>

namespace ttywire::vt::detail {
namespace {

constexpr char bell_byte = '\a';
constexpr char c1_terminator = '\x9c';
constexpr std::string_view tmux_marker = "tmux;";

constexpr bool is_cancel(char byte) noexcept { return byte == '\x18' || byte == '\x1a'; }
constexpr bool is_printable_ascii(char byte) noexcept { return byte >= ' ' && byte <= '~'; }
constexpr bool is_continuation(char byte) noexcept { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; }

/// Shifts the last bytes of `bytes` into `recent`.
constexpr std::uint32_t with_bytes(std::uint32_t recent, std::string_view bytes) noexcept {
  bytes.remove_prefix(bytes.size() - std::min(bytes.size(), sizeof recent));
  for (const char byte : bytes) recent = (recent << 8U) | static_cast<unsigned char>(byte);
  return recent;
}

/// How many of the `recent` bytes are the start of a UTF-8 character that needs more.
constexpr std::size_t unfinished_size(std::uint32_t recent) noexcept {
  for (std::size_t size = 1; size <= 3; ++size, recent >>= 8U) {
    const std::uint32_t byte = recent & 0xFFU;
    if (is_continuation(static_cast<char>(byte))) continue;
    if (byte < 0xC2 || byte > 0xF4) break;
    const std::size_t whole = byte < 0xE0 ? 2 : byte < 0xF0 ? 3 : 4;
    return size < whole ? size : 0;
  }
  return 0;
}

Osc split_number(std::string_view body) noexcept {
  const char* const end = body.data() + body.size();
  std::uint32_t number = 0;
  const auto [rest, error] = std::from_chars(body.data(), end, number);
  if (error != std::errc{} || (rest != end && *rest != ';')) return {.payload = body};
  return {.number = number, .payload = {rest == end ? end : rest + 1, end}};
}

}  // namespace

std::size_t Machine::begin(const Feed& feed, std::size_t at) {
  open(feed.base + at);
  return run(feed, at + 1);
}

void Machine::trailing_text(const Feed& feed, std::size_t at) {
  std::string_view text = feed.chunk.substr(at);
  if (const std::size_t held = unfinished_size(with_bytes(0, text)); held != 0) {
    character_ = text.substr(text.size() - held);
    text.remove_suffix(held);
    begin_ = feed.base + at + text.size();
    state_ = State::character;
  }
  if (!text.empty()) feed.sink->emit(Text{text, {feed.base + at, feed.base + at + text.size()}});
}

void Machine::finish(std::uint64_t end, AnySink& sink) {
  screen_resumes_at_.reset();
  if (state_ == State::character) flush_character(sink);
  if (state_ != State::ground) drop(DropReason::end_of_input, end, sink);
}

std::size_t Machine::run(const Feed& feed, std::size_t at) {
  while (at < feed.chunk.size()) {
    switch (state_) {
      case State::ground: return at;
      case State::character: at = in_character(feed, at); break;
      case State::escape: at = in_escape(feed, at); break;
      case State::csi: at = in_csi(feed, at); break;
      case State::dcs_header: at = in_dcs_header(feed, at); break;
      case State::string: at = in_string(feed, at); break;
      case State::string_escape: at = in_string_escape(feed, at); break;
    }
  }
  if (state_ != State::ground && state_ != State::character) body_.detach();
  return at;
}

std::size_t Machine::in_character(const Feed& feed, std::size_t at) {
  const bool belongs = is_continuation(feed.chunk[at]);
  if (belongs) character_ += feed.chunk[at++];
  if (!belongs || unfinished_size(with_bytes(0, character_)) == 0) flush_character(*feed.sink);
  return at;
}

std::size_t Machine::in_escape(const Feed& feed, std::size_t at) {
  const char byte = feed.chunk[at];
  if (!is_printable_ascii(byte)) return on_foreign_byte(feed, at);
  if (is_intermediate(byte)) {
    add_to_header(byte);
    return at + 1;
  }
  if (header_.intermediates().empty()) {
    switch (byte) {
      case '[':
        kind_ = SequenceKind::csi;
        state_ = State::csi;
        return at + 1;
      case ']': open_string(SequenceKind::osc); return at + 1;
      case 'P': open_string(SequenceKind::dcs); return at + 1;
      case 'X': open_string(SequenceKind::sos); return at + 1;
      case '^': open_string(SequenceKind::pm); return at + 1;
      case '_': open_string(SequenceKind::apc); return at + 1;
      default: break;
    }
  }
  const std::uint64_t end = feed.base + at + 1;
  if (flaw_) {
    drop(*flaw_, end, *feed.sink);
  } else {
    state_ = State::ground;
    feed.sink->emit(Esc{header_.intermediates(), byte, {begin_, end}});
  }
  return at + 1;
}

std::size_t Machine::in_csi(const Feed& feed, std::size_t at) {
  const char byte = feed.chunk[at];
  if (!is_printable_ascii(byte)) return on_foreign_byte(feed, at);
  const std::uint64_t end = feed.base + at + 1;
  if (!is_final(byte)) {
    add_to_header(byte);
  } else if (flaw_) {
    drop(*flaw_, end, *feed.sink);
  } else {
    state_ = State::ground;
    feed.sink->emit(Csi{header_.prefix(), header_.parameters(), header_.intermediates(), byte, {begin_, end}});
  }
  return at + 1;
}

/// A byte in an ESC or CSI sequence that is not printable ASCII.
std::size_t Machine::on_foreign_byte(const Feed& feed, std::size_t at) {
  const char byte = feed.chunk[at];
  const std::uint64_t here = feed.base + at;
  if (byte == escape_byte) {
    drop(DropReason::interrupted, here, *feed.sink);
  } else if (is_cancel(byte)) {
    drop(DropReason::cancelled, here, *feed.sink);
  } else if (!is_stop(byte)) {
    drop(DropReason::malformed, here, *feed.sink);
  } else {
    feed.sink->emit(Control{byte, {here, here + 1}});
    return at + 1;
  }
  return at;
}

std::size_t Machine::in_dcs_header(const Feed& feed, std::size_t at) {
  const char byte = feed.chunk[at];
  if (is_printable_ascii(byte)) {
    append(feed.chunk.substr(at, 1));
    if (is_final(byte)) {
      header_size_ = body_.bytes().size();
      state_ = State::string;
    } else {
      add_to_header(byte);
    }
    return at + 1;
  }
  if (is_stop(byte) && byte != escape_byte && !is_cancel(byte)) return at + 1;  // The DEC machine ignores these here.
  if (!is_stop(byte) && !flaw_) flaw_ = DropReason::malformed;
  state_ = State::string;
  return at;
}

std::size_t Machine::in_string(const Feed& feed, std::size_t at) {
  const bool osc = kind_ == SequenceKind::osc;
  const std::size_t stop = feed.stops->seek(at);
  const std::string_view run = feed.chunk.substr(at, stop - at);
  // Inside a wrapper 0x9C belongs to the wrapped sequence. The tmux marker may itself be in this run, so ask after.
  const std::size_t c1 = osc || in_screen_wrapper_ ? std::string_view::npos : find_c1_terminator(run);
  append(run.substr(0, c1));
  if (c1 != std::string_view::npos) {
    if (!in_tmux_wrapper()) {
      close_string(Terminator::st, feed.base + at + c1 + 1, *feed.sink);
      return at + c1 + 1;
    }
    append(run.substr(c1));
  }
  if (stop == feed.chunk.size()) return stop;

  const char byte = feed.chunk[stop];
  if (is_cancel(byte)) {
    drop(DropReason::cancelled, feed.base + stop, *feed.sink);
    return stop;
  }
  if (byte == escape_byte) {
    state_ = State::string_escape;
  } else if (!osc || byte == '\x7f') {
    append(feed.chunk.substr(stop, 1));
  } else if (byte == bell_byte) {
    close_string(Terminator::bel, feed.base + stop + 1, *feed.sink);
  } else {
    lost_controls_ = true;
  }
  return stop + 1;
}

std::size_t Machine::in_string_escape(const Feed& feed, std::size_t at) {
  const char byte = feed.chunk[at];
  const std::uint64_t escape_at = feed.base + at - 1;
  if (byte == '\\') {
    close_string(Terminator::st, escape_at + 2, *feed.sink);
    return at + 1;
  }
  if (byte == escape_byte && in_tmux_wrapper()) {
    append(feed.chunk.substr(at, 1));
    state_ = State::string;
    return at + 1;
  }
  if (byte == ']' && kind_ == SequenceKind::dcs && escape_at == begin_ + 2) in_screen_wrapper_ = true;
  // A wrapper may hold several OSCs, or end in the first half of an ST that the next wrapper completes.
  if (in_screen_wrapper_ && (byte == ']' || byte == escape_byte)) {
    append(at > 0 ? feed.chunk.substr(at - 1, 1) : std::string_view(&escape_byte, 1));
    state_ = State::string;
    return at;
  }
  drop(DropReason::interrupted, escape_at, *feed.sink);
  open(escape_at);
  return at;
}

void Machine::open(std::uint64_t begin) noexcept {
  state_ = State::escape;
  begin_ = begin;
  kind_ = SequenceKind::esc;
  flaw_.reset();
  header_ = {};
  body_.clear();
}

void Machine::open_string(SequenceKind kind) noexcept {
  kind_ = kind;
  header_size_ = 0;
  lost_controls_ = false;
  in_screen_wrapper_ = kind == SequenceKind::dcs && screen_resumes_at_ == begin_;
  if (!in_screen_wrapper_) recent_ = 0;
  state_ = kind == SequenceKind::dcs && !in_screen_wrapper_ ? State::dcs_header : State::string;
}

void Machine::add_to_header(char byte) noexcept {
  if (!flaw_) flaw_ = header_.add(byte);
}

void Machine::append(std::string_view piece) {
  body_.append(piece);
  recent_ = with_bytes(recent_, piece);
  if (body_.too_long() && !flaw_) flaw_ = DropReason::too_long;
}

std::size_t Machine::find_c1_terminator(std::string_view run) const noexcept {
  std::size_t at = run.find(c1_terminator);
  while (at != std::string_view::npos && unfinished_size(with_bytes(recent_, run.substr(0, at))) != 0) {
    at = run.find(c1_terminator, at + 1);
  }
  return at;
}

bool Machine::in_tmux_wrapper() const noexcept {
  return kind_ == SequenceKind::dcs && !in_screen_wrapper_ && body_.bytes().starts_with(tmux_marker);
}

void Machine::close_string(Terminator terminator, std::uint64_t end, AnySink& sink) {
  const bool lacks_final = kind_ == SequenceKind::dcs && !in_screen_wrapper_ && header_size_ == 0;
  if (flaw_ || lacks_final) {
    drop(DropReason::malformed, end, sink);
    return;
  }
  state_ = State::ground;
  const ByteRange where{begin_, end};
  const std::string_view body = body_.bytes();
  if (kind_ == SequenceKind::osc) {
    Osc osc = split_number(body);
    osc.terminator = terminator;
    osc.lost_controls = lost_controls_;
    osc.where = where;
    sink.emit(osc);
  } else if (kind_ != SequenceKind::dcs) {
    sink.emit(OpaqueString{kind_, body, where});
  } else if (in_screen_wrapper_) {
    const bool finished = (recent_ & 0xFFU) == bell_byte || (recent_ & 0xFFFFU) == with_bytes(0, "\x1b\\");
    if (!finished) screen_resumes_at_ = end;
    sink.emit(Passthrough{Multiplexer::screen, body, where});
  } else if (in_tmux_wrapper()) {
    sink.emit(Passthrough{Multiplexer::tmux, body.substr(tmux_marker.size()), where});
  } else {
    sink.emit(Dcs{header_.prefix(), header_.parameters(), header_.intermediates(), body[header_size_ - 1],
                  body.substr(header_size_), where});
  }
}

void Machine::drop(DropReason reason, std::uint64_t end, AnySink& sink) {
  state_ = State::ground;
  sink.emit(Drop{kind_, flaw_.value_or(reason), body_.head(), {begin_, end}});
}

void Machine::flush_character(AnySink& sink) {
  state_ = State::ground;
  sink.emit(Text{character_, {begin_, begin_ + character_.size()}});
}

}  // namespace ttywire::vt::detail
