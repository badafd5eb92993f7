#include "judge/transcript.hpp"

#include <optional>
#include <utility>

#include "base/ascii.hpp"
#include "hosts/batch.hpp"
#include "ttywire/vt/parser.hpp"

namespace ttywire {
namespace {

/// Finds the edges of the strings in some output, and the first thing that would show on the screen.
struct Framing : vt::Sink {
  std::vector<ByteRange> strings;
  std::optional<std::uint64_t> stray;

  void on_osc(const vt::Osc& osc) { strings.push_back(osc.where); }
  void on_passthrough(const vt::Passthrough& wrapper) { strings.push_back(wrapper.where); }
  void on_text(const vt::Text& text) { stray = stray.value_or(text.where.begin); }
  void on_esc(const vt::Esc& esc) { stray = stray.value_or(esc.where.begin); }
  void on_csi(const vt::Csi& csi) { stray = stray.value_or(csi.where.begin); }
  void on_control(const vt::Control& control) {
    if (control.byte != '\a') stray = stray.value_or(control.where.begin);
  }
};

struct WrapperContents : vt::Sink {
  std::optional<std::string> bytes;

  void on_passthrough(const vt::Passthrough& wrapper) {
    if (!bytes) bytes.emplace();
    bytes->append(wrapper.bytes);
  }
};

}  // namespace

Unwrapped unwrap(std::string bytes, unsigned most) {
  Unwrapped result{0, std::move(bytes)};
  for (; result.wrappers < most && result.bytes.starts_with("\x1bP"); ++result.wrappers) {
    WrapperContents contents;
    vt::Parser().feed(result.bytes, contents);
    if (!contents.bytes) break;
    result.bytes = std::move(*contents.bytes);
  }
  return result;
}

std::optional<unsigned> osc_number(const std::string& bytes) {
  const std::string inner = unwrap(bytes).bytes;
  if (!inner.starts_with("\x1b]")) return std::nullopt;
  return parse_integer<unsigned>(std::string_view(inner).substr(2, inner.find_first_not_of("0123456789", 2) - 2));
}

std::size_t session_start_end(std::string_view bytes) {
  Framing framing;
  vt::Parser().feed(bytes, framing);
  if (framing.strings.empty()) return 0;
  const ByteRange first = framing.strings[0];
  Transcript transcript;
  transcript.feed(unwrap(std::string(bytes.substr(first.begin, first.size()))).bytes);
  const auto events = all_of_kind<cli_agent::Event>(transcript.take());
  return !events.empty() && events[0].kind() == cli_agent::Kind::session_start ? first.end : 0;
}

void Transcript::feed(std::string_view bytes, Route route) {
  if (recent_.size() > 2 * max_captured_output) {
    recent_.erase(0, max_captured_output);
    forgotten_ += max_captured_output;
  }
  route_ = route;
  recent_ += bytes;
  terminal_.feed(bytes);
}

void Transcript::feed_hook_output(const Sequence& output, bool through_tmux) {
  const std::string_view bytes = output.bytes;
  route_ = output.route;
  event_ = output.event;
  if (route_ == Route::standard_output || route_ == Route::standard_error || route_ == Route::notifier) {
    add(Frame{}, bytes);
    if (route_ == Route::notifier) add(NotifierCall{}, bytes);
    return;
  }
  Framing framing;
  vt::Parser parser;
  parser.feed(bytes, framing);
  parser.finish(framing);
  if (framing.stray) add(StrayBytes{}, bytes.substr(*framing.stray));

  std::uint64_t listed = 0;
  for (const ByteRange where : framing.strings) {
    const std::string_view string = bytes.substr(where.begin, where.size());
    if (where.begin > listed) add(Frame{}, bytes.substr(listed, where.begin - listed));
    add(Frame{.is_string = true}, string);
    listed = where.end;
    if (!through_tmux) continue;
    const Unwrapped inner = unwrap(std::string(string), 1);
    if (inner.wrappers == 1 && !inner.bytes.starts_with("\x1bP")) feed(inner.bytes, route_);
  }
  if (listed < bytes.size()) add(Frame{}, bytes.substr(listed));
  if (!through_tmux) feed(bytes, route_);
}

Messages Transcript::take() {
  counts_ = {};
  kept_bytes_ = 0;
  return std::exchange(messages_, {});
}

std::string_view Transcript::shown() const {
  if (const program_status::Report* root = terminal_.program_status().root()) return name(root->state);
  return terminal_.agent() ? name(terminal_.agent()->status) : "";
}

void Transcript::add(Content content, std::string_view bytes, ByteRange where) {
  if (++counts_.at(content.index()) > max_messages_of_a_kind) return;
  kept_bytes_ += bytes.size();
  // One step's output is listed as frames, as stray bytes, and as the messages and diagnostics in it.
  if (kept_bytes_ > 8 * max_captured_output) bytes = {};
  messages_.push_back({std::move(content), route_, std::string(bytes), where, shown(), event_});
}

void Transcript::add(Content content, ByteRange where) {
  const bool is_recent = where.begin >= forgotten_;
  add(std::move(content), is_recent ? std::string_view(recent_).substr(where.begin - forgotten_, where.size()) : "",
      where);
}

}  // namespace ttywire
