#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "ttywire/protocol/decoder.hpp"

/// kitty's notifications: `ESC ] 99 ; metadata ; payload ST`, a chunk at a time.
namespace ttywire::osc99 {

inline constexpr std::size_t max_chunk_bytes = 2048;  ///< Before base64.
inline constexpr std::size_t max_encoded_chunk_bytes = 4096;
inline constexpr std::size_t max_id_bytes = 256;
inline constexpr std::size_t max_text_bytes = std::size_t{64} << 10U;  ///< A title and its body together.
inline constexpr std::size_t max_drafts = 16;                          ///< Notifications with chunks still to come.

/// Joins the chunks of one stream into notifications.
class Assembler {
 public:
  explicit Assembler(Listener& listener) : listener_(&listener) {}

  void read(const vt::Osc& osc);
  /// Reports the notifications whose last chunk never came, and forgets them.
  void finish();

 private:
  /// A title or a body. Base64 may be cut anywhere, so up to three digits wait for the next chunk.
  struct Part {
    std::string text;
    std::string digits;

    /// False if the base64 is bad.
    bool append(std::string_view payload, bool is_encoded);
  };

  struct Draft {
    std::string id;
    ByteRange where;
    Part title;
    Part body;
    bool is_lost = false;  ///< Already reported. It stays, so that its later chunks do not pass for a notification.
  };

  std::vector<Draft>::iterator draft_for(std::string_view id, ByteRange where);
  void deliver(Draft draft);
  void abandon(Draft& draft);
  void lose(Draft& draft, const Diagnostic& cause);

  Listener* listener_;
  std::vector<Draft> drafts_;  ///< Oldest first.
};

}  // namespace ttywire::osc99
