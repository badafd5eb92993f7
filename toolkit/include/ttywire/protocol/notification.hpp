#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace ttywire {

/// A desktop notification for a person to read. Once decoded it is valid UTF-8, with no control but the line feed.
struct Notification {
  std::string title;  ///< Empty if it has none.
  std::string body;

  bool operator==(const Notification&) const = default;
};

/// A plain OSC 777 sequence. Controls become spaces, as does a `;` in the title, and the text is cut to fit
/// `max_bytes`. Empty if no body is left, since receivers ignore such a notification.
/// The cli-agent title is left out, so that text can never pass for an event.
[[nodiscard]] std::string encode_osc777(const Notification& notification, std::size_t max_bytes = SIZE_MAX);

/// An OSC 9 sequence, which has no title: the text is "TITLE: BODY". Controls become spaces, and it is cut to fit
/// `max_bytes`. Empty if no text is left. Text can never pass for one of the numbered commands.
[[nodiscard]] std::string encode_osc9(const Notification& notification, std::size_t max_bytes = SIZE_MAX);

/// As many OSC 99 chunks as the text needs, up to 64 KiB of it. Controls other than the line feed become spaces.
/// A later notification with the same `id` replaces this one. Empty if there is no text, or unless `id` is 1 to 256 of
/// `A-Z a-z 0-9 _ + . -`.
[[nodiscard]] std::string encode_osc99(const Notification& notification, std::string_view id);

}  // namespace ttywire
