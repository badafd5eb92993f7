#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "streams/json_nesting.hpp"

namespace ttywire::recording {

/// `asciicast` is versions 2 and 3, which have an event on each line. Version 1 is one JSON document.
enum class Format : std::uint8_t { raw, asciicast, asciicast_1, typescript };

inline constexpr std::size_t max_header_size = std::size_t{64} << 10U;
inline constexpr std::string_view typescript_opening = "Script started on ";

/// Takes the head of a file a byte at a time, so that chunking cannot matter, and only while it may be a header.
class Detector {
 public:
  /// The format, as soon as this byte decides it.
  std::optional<Format> add(char byte);
  /// The format if the file ends here.
  [[nodiscard]] Format at_end() const;

  /// The bytes that were added.
  [[nodiscard]] std::string_view head() const noexcept { return head_; }

 private:
  /// How much the JSON object at the start looks like the header of an asciicast.
  enum class Likeness : std::uint8_t { doubtful, strong };

  [[nodiscard]] std::string_view line() const { return head().substr(line_start_); }
  std::optional<Format> add_to_object(char byte, bool is_blank);
  std::optional<Format> close_object();
  std::optional<Format> add_after_object(char byte, bool is_blank);

  std::string head_;
  std::size_t line_start_ = 0;  // After the BOM and any blank lines.
  JsonNesting nesting_;
  std::string compact_;               // The object so far, without blanks.
  std::optional<Likeness> likeness_;  // Present once the object has ended.
  std::string next_line_;
};

}  // namespace ttywire::recording
