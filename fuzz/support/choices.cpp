#include "support/choices.hpp"

#include <algorithm>
#include <array>

#include "ttywire/lifecycle/coordinator.hpp"

namespace ttywire::fuzz {

unsigned Choices::below(unsigned count) noexcept {
  if (rest_.empty()) return 0;
  const auto byte = static_cast<unsigned char>(rest_.front());
  rest_.remove_prefix(1);
  return byte % count;
}

std::uint64_t Choices::number() noexcept {
  std::uint64_t value = 0;
  for (unsigned size = 1 + below(8); size > 0; --size) value = value << 8U | below(256);
  return value;
}

std::string Choices::text() {
  constexpr std::size_t longest = 70'000;  // Past the 64 KiB of an OSC 99 notification.
  const std::string_view unit = rest_.substr(0, rest_.find('\xff'));
  rest_.remove_prefix(std::min(unit.size() + 1, rest_.size()));
  std::string all(unit);
  if (below(32) == 1) {
    for (unsigned copies = below(256); copies > 0 && all.size() < longest; --copies) all += unit;
  }
  return all;
}

std::vector<std::size_t> chunk_sizes_for(std::string_view stream) {
  constexpr std::array<std::size_t, 16> sizes{0, 1, 1, 2, 2, 3, 4, 5, 7, 11, 16, 31, 63, 64, 65, 200};
  std::vector<std::size_t> chosen;
  for (std::uint64_t hash = lifecycle::fingerprint(stream); hash != 0; hash /= sizes.size()) {
    chosen.push_back(sizes[hash % sizes.size()]);
  }
  chosen.push_back(1);
  return chosen;
}

std::vector<std::string_view> chunks_of(std::string_view stream) {
  const std::vector<std::size_t> sizes = chunk_sizes_for(stream);
  std::vector<std::string_view> chunks;
  for (; !stream.empty(); stream.remove_prefix(chunks.back().size())) {
    chunks.push_back(stream.substr(0, sizes[chunks.size() % sizes.size()]));
  }
  return chunks;
}

}  // namespace ttywire::fuzz
