#include "streams/detector.hpp"

#include "base/json.hpp"
#include "base/utf8.hpp"
#include "streams/event_line.hpp"
#include "system/files/text.hpp"

namespace ttywire::recording {
namespace {

/// The format whose recorders open a header as this damaged one opens, or raw. `compact` has no blanks.
Format format_by_opening(std::string_view compact) {
  const auto opens = [&](std::string_view opening) {
    return compact.size() > opening.find(",\"") + 2 && opening.starts_with(compact.substr(0, opening.size()));
  };
  if (opens(R"({"version":1,"width")")) return Format::asciicast_1;
  return opens(R"({"version":2,"width")") || opens(R"({"version":3,"term")") ? Format::asciicast : Format::raw;
}

/// Whether the frames of an asciicast 1 begin here. Its other keys may be sorted, so some may be yet to come.
bool has_reached_frames(std::string_view compact) {
  return (compact.ends_with(R"("stdout":[[)") || compact.ends_with(R"("stdout":[])")) &&
         (contains(compact, R"("width":)") || contains(compact, R"("height":)")) &&
         (contains(compact, R"("version":)") || contains(compact, R"("duration":)"));
}

}  // namespace

std::optional<Format> Detector::add(char byte) {
  head_ += byte;
  if (head_.size() >= max_header_size) return at_end();
  const bool is_blank = byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
  if (utf8::byte_order_mark.starts_with(head_) || (is_blank && line_start_ == head_.size() - 1)) {
    line_start_ = head_.size();
    return std::nullopt;
  }
  if (line().starts_with('{')) {
    // JSON spells these as escapes, so outside an event this is a program's output, which is not held back.
    if (byte == '\033' || byte == '\a') return split_event(next_line_) ? Format::asciicast : Format::raw;
    return likeness_ ? add_after_object(byte, is_blank) : add_to_object(byte, is_blank);
  }
  if (line() == typescript_opening) return Format::typescript;
  return typescript_opening.starts_with(line()) ? std::nullopt : std::optional(Format::raw);
}

Format Detector::at_end() const {
  if (!likeness_) return format_by_opening(compact_);
  // A pty ends its lines with CRLF, and recorders do not.
  const bool is_lone_header = next_line_.empty() && !contains(head_, "\r\n");
  return likeness_ == Likeness::strong || is_lone_header || split_event(next_line_) ? Format::asciicast : Format::raw;
}

std::optional<Format> Detector::add_to_object(char byte, bool is_blank) {
  nesting_.add(byte);
  if (is_blank) return std::nullopt;
  compact_ += byte;
  if (compact_.size() == 2 && byte != '"') return Format::raw;
  if (has_reached_frames(compact_)) return Format::asciicast_1;
  return nesting_.depth() == 0 ? close_object() : std::nullopt;
}

std::optional<Format> Detector::close_object() {
  const json::Parsed parsed = json::parse(line());
  if (!parsed.value) return format_by_opening(compact_);
  const json::Value& header = *parsed.value;
  const std::optional<std::int64_t> version = header["version"].integer();
  const bool has_size = header.find("width") != nullptr && header.find("height") != nullptr;
  if (!version || !(has_size || header["term"].is(json::Type::object))) return Format::raw;
  if (version == 1 && header["stdout"].is(json::Type::array)) {
    const auto& frames = header["stdout"].items();
    if (frames.empty() || frames.front().is(json::Type::array)) return Format::asciicast_1;
  }
  const bool is_strong = version == 2 || version == 3 || header["term"].find("cols") != nullptr;
  likeness_ = is_strong ? Likeness::strong : Likeness::doubtful;
  return std::nullopt;
}

/// A program may print JSON with a version and a size, so the next line is examined too.
std::optional<Format> Detector::add_after_object(char byte, bool is_blank) {
  if (next_line_.empty() && is_blank) return std::nullopt;
  if (byte == '\n') return at_end();
  next_line_ += byte;
  return std::nullopt;
}

}  // namespace ttywire::recording
