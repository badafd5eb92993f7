#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "streams/reader.hpp"
#include "system/files/text.hpp"

namespace ttywire::recording {

/// Reads one format. By itself it reads raw bytes, which are their own output.
class FormatReader {
 public:
  FormatReader(Sink& sink, std::string file) : sink_(&sink), file_(std::move(file)) {}
  virtual ~FormatReader() = default;

  virtual void feed(std::string_view bytes) { output(bytes); }
  virtual void finish() {}

 protected:
  [[nodiscard]] Sink& sink() const noexcept { return *sink_; }
  [[nodiscard]] const std::string& file() const noexcept { return file_; }
  [[nodiscard]] double seconds() const noexcept { return seconds_; }

  void output(std::string_view bytes) {
    offset_ += bytes.size();
    if (!bytes.empty()) sink_->on_output(bytes);
  }

  void report(std::size_t line, Finding finding) const {
    finding.file = file_;
    finding.line = line;
    finding.where = ByteRange{offset_, offset_};
    sink_->on_finding(finding);
  }

  /// In seconds from the start. A time that is earlier than the last one is ignored.
  void set_time(double time) {
    constexpr double max_seconds = 1e12;  // Far beyond any recording, and within what milliseconds can count.
    seconds_ = std::clamp(time, seconds_, max_seconds);
    sink_->on_time(std::chrono::milliseconds(std::llround(seconds_ * 1000)));
  }

  void resize(std::size_t line, std::optional<Size> size, std::string_view spelling) {
    if (size) {
      sink_->on_size(*size);
    } else {
      report(line, {"recording/size", "the terminal's size is not valid, and is ignored", abridge(spelling, 40)});
    }
  }

 private:
  Sink* sink_;
  std::string file_;
  std::uint64_t offset_ = 0;
  double seconds_ = 0;
};

[[nodiscard]] std::unique_ptr<FormatReader> asciicast_reader(Sink& sink, std::string file);
[[nodiscard]] std::unique_ptr<FormatReader> asciicast_1_reader(Sink& sink, std::string file);
[[nodiscard]] std::unique_ptr<FormatReader> typescript_reader(Sink& sink, std::string file);

}  // namespace ttywire::recording
