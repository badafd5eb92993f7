#include "suites/live/agent_screen.hpp"

#include "core/keys/keyboard.hpp"
#include "system/files/errors.hpp"

namespace ttywire {
namespace {

struct StringEdges : vt::Sink {
  std::vector<ByteRange> strings;
  std::uint64_t done = 0;

  void add(ByteRange where) { done = strings.emplace_back(where).end; }
  void on_osc(const vt::Osc& osc) { add(osc.where); }
  void on_passthrough(const vt::Passthrough& wrapper) { add(wrapper.where); }
  void on_control(const vt::Control& control) {
    if (control.byte == '\a') add(control.where);
  }
  void on_text(const vt::Text& text) { done = text.where.end; }
};

}  // namespace

void AgentScreen::feed(std::string_view bytes) {
  const std::optional<std::uint64_t> earlier_frame = frames_.open_frame();
  frames_.append(bytes);
  if (frames_.open_frame() != earlier_frame) frame_began_ = os::Clock::now();
  draw();

  StringEdges edges;
  parser_.feed(bytes, edges);
  unfinished_ += bytes;
  const std::uint64_t first = parser_.offset() - unfinished_.size();
  for (const ByteRange where : edges.strings) {
    if (where.begin >= first) strings_.push_back(unfinished_.substr(where.begin - first, where.size()));
  }
  if (edges.done > first) unfinished_.erase(0, edges.done - first);
}

void AgentScreen::paste(std::string_view text) { channel_.send(keys::pasted(text, terminal_.screen_state())); }

void AgentScreen::press(const std::string& key) {
  const std::string bytes = keys::press(key, terminal_.screen_state()).bytes;
  if (bytes.empty()) throw InputError("the host file names the key \"" + key + "\", and there is no such key");
  channel_.send(bytes);
}

void AgentScreen::end_overdue_frame() {
  if (frames_.open_frame() && os::Clock::now() - frame_began_ >= FrameBuffer::max_frame_time) end_frame();
}

void AgentScreen::end_frame() {
  frames_.end_frame();
  draw();
}

void AgentScreen::draw() {
  while (const std::optional<FrameBuffer::Piece> piece = frames_.front()) {
    if (piece->kind == FrameBuffer::Kind::unfinished_frame) {
      static_cast<void>(text());  // Caches the text from before the frame.
    } else {
      text_.reset();
    }
    terminal_.feed(piece->bytes);
    frames_.pop(piece->bytes.size());
  }
  channel_.send(terminal_.take_input());
}

const std::string& AgentScreen::text() const {
  if (!text_) {
    text_.emplace();
    for (const std::string& row : terminal_.screen()) text_->append(row).push_back('\n');
  }
  return *text_;
}

}  // namespace ttywire
