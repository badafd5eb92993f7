#include "core/terminal/frame_buffer.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace ttywire {
namespace {

bool names_synchronized_output(const vt::Csi& csi) {
  constexpr std::uint16_t mode = 2026;
  const auto values = std::span(csi.parameters.values).first(csi.parameters.count);
  return csi.prefix == '?' && csi.intermediates.empty() && std::ranges::find(values, mode) != values.end();
}

}  // namespace

/// Finds the edges of frames, and what may be a query. Taking another sequence for a query does no harm, and missing
/// one delays its answer until the frame's time is up.
class FrameBuffer::Edges : public vt::Sink {
 public:
  explicit Edges(FrameBuffer& buffer) : buffer_(&buffer) {}

  void on_csi(const vt::Csi& csi) {
    switch (csi.final) {
      case 'h':
        if (names_synchronized_output(csi)) open(csi.where);
        break;
      case 'l':
        if (names_synchronized_output(csi)) close(csi.where);
        break;
      case 'c':  // DA
      case 'n':  // DSR
      case 'p':  // DECRQM
      case 't':  // XTWINOPS
      case 'x':  // DECREQTPARM
      case 'y':  // DECRQCRA
        note_query();
        break;
      default:  // XTVERSION, kitty's keyboard flags and the like, and DEC's other requests.
        if (csi.prefix != 0 || csi.intermediates == "$") note_query();
    }
  }
  void on_esc(const vt::Esc& esc) {
    if (!esc.intermediates.empty()) return;
    if (esc.final == 'c') close(esc.where);  // RIS
    if (esc.final == 'Z') note_query();      // DECID
  }
  void on_osc(const vt::Osc& osc) {
    if (osc.payload.starts_with('?') || osc.payload.ends_with('?') ||
        osc.payload.find(";?;") != std::string_view::npos) {
      note_query();
    }
  }
  void on_dcs(const vt::Dcs& dcs) {
    if (dcs.final == 'q' && !dcs.intermediates.empty()) note_query();  // DECRQSS, XTGETTCAP
  }
  void on_passthrough(const vt::Passthrough& /*wrapper*/) { note_query(); }  // It may hold an OSC 7501 query.

 private:
  void open(ByteRange where) {
    if (buffer_->frame_start_) return;
    // The start of the sequence may have gone already, but has no effect without its last byte.
    buffer_->cut_at(std::max(buffer_->skipped_ + where.begin, buffer_->ready_end_), Kind::plain);
    buffer_->frame_start_ = buffer_->ready_end_;
  }
  void close(ByteRange where) {
    if (std::exchange(buffer_->frame_start_, std::nullopt)) buffer_->cut_at(buffer_->skipped_ + where.end, Kind::frame);
  }
  void note_query() { buffer_->holds_query_ = buffer_->frame_start_.has_value(); }

  FrameBuffer* buffer_;
};

void FrameBuffer::append(std::string_view output) {
  bytes_ += output;
  parse(output);
  if (!frame_start_) {
    cut_at(offset(), Kind::plain);
  } else if (offset() - *frame_start_ > max_frame_bytes) {
    end_frame();
  } else if (holds_query_) {
    cut_at(offset(), Kind::unfinished_frame);
  }
}

/// Spares most output a second parsing. No frame begins without a `?`, and every ESC starts a new sequence, so the
/// parser can skip from the first ESC to the last. In a wrapper for tmux or screen that ESC starts none, and at worst
/// the mistake holds the output for `max_frame_time`, or lets one frame through in parts.
void FrameBuffer::parse(std::string_view output) {
  Edges edges(*this);
  const std::size_t first = std::min(output.find('\033'), output.size());
  parser_.feed(output.substr(0, first), edges);
  output.remove_prefix(first);
  if (!frame_start_ && !output.empty() && output.find('?') == std::string_view::npos) {
    const std::size_t last = output.rfind('\033');
    parser_.finish(edges);
    skipped_ += last;
    output.remove_prefix(last);
  }
  parser_.feed(output, edges);
}

void FrameBuffer::end_frame() {
  if (std::exchange(frame_start_, std::nullopt)) cut_at(offset(), Kind::frame);
}

std::optional<FrameBuffer::Piece> FrameBuffer::front() const {
  if (ready_.empty()) return std::nullopt;
  return Piece{ready_.front().kind, std::string_view(bytes_).substr(0, ready_.front().size)};
}

void FrameBuffer::pop(std::size_t size) {
  bytes_.erase(0, size);
  ready_.front().size -= size;
  if (ready_.front().size > 0) return;
  ready_.pop_front();
  if (size > max_frame_bytes / 32) bytes_.shrink_to_fit();  // A server has many terminals, and few large frames.
}

void FrameBuffer::cut_at(std::uint64_t offset, Kind kind) {
  const auto size = static_cast<std::size_t>(offset - std::exchange(ready_end_, offset));
  if (size > 0 || kind == Kind::frame) ready_.push_back({kind, size});
  holds_query_ = false;
}

}  // namespace ttywire
