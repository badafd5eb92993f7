#pragma once

#include <cstdint>
#include <memory>

#include "ttywire/protocol/decoder.hpp"
#include "ttywire/vt/parser.hpp"

namespace ttywire {

/// Gives a decoder the strings inside tmux and screen wrappers, as the terminal outside would get them.
/// Each is placed at the wrappers that carried it.
class Unwrapper {
 public:
  /// Wrappers nested deeper than this are not opened.
  static constexpr int max_depth = 4;

  explicit Unwrapper(Decoder& decoder, int depth = 1) : decoder_(&decoder), depth_(depth) {}

  void feed(const vt::Passthrough& wrapper);
  void finish();

 private:
  struct Sink;

  /// Maps the range of the latest event to the outer stream.
  ByteRange place(ByteRange inner);

  Decoder* decoder_;
  int depth_;
  vt::Parser parser_;
  std::unique_ptr<Unwrapper> nested_;
  ByteRange wrapper_{};            ///< The latest wrapper.
  std::uint64_t fed_ = 0;          ///< Bytes taken out of wrappers so far.
  std::uint64_t placed_ = 0;       ///< How many of those have made events.
  std::uint64_t outer_begin_ = 0;  ///< Where the wrapper that holds the next event's first byte begins.
};

}  // namespace ttywire
