#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace ttywire::fuzz {

/// Reads an input as a series of decisions, all of which are 0 once it has run out. Never make two among the
/// arguments of one call: compilers order those differently, and a seed must mean the same to each.
class Choices {
 public:
  explicit Choices(std::string_view input) noexcept : rest_(input) {}

  [[nodiscard]] bool empty() const noexcept { return rest_.empty(); }
  /// `count` is 1 to 256.
  unsigned below(unsigned count) noexcept;
  bool flag() noexcept { return below(2) == 1; }
  /// Of one to eight bytes, so that small ones are common.
  std::uint64_t number() noexcept;
  /// The bytes up to the next 0xFF. Now and then they are repeated, to pass limits that no input is long enough for.
  std::string text();

  template <class T>
  T one_of(std::initializer_list<T> options) {
    return options.begin()[below(static_cast<unsigned>(options.size()))];
  }

 private:
  std::string_view rest_;
};

/// Chunk sizes to cycle through: mostly tiny, some wider than a vector. They follow from the stream itself, so that a
/// seed stays a plain stream.
[[nodiscard]] std::vector<std::size_t> chunk_sizes_for(std::string_view stream);

/// The stream, cut at those sizes.
[[nodiscard]] std::vector<std::string_view> chunks_of(std::string_view stream);

}  // namespace ttywire::fuzz
