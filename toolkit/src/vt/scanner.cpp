#include "ttywire/vt/scanner.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "ttywire/vt/detail/stops.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#elif defined(__AARCH64EL__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace ttywire::vt {
namespace {

std::uint16_t* scan_bytes(std::string_view window, std::size_t at, std::uint16_t* out) noexcept {
  for (; at < window.size(); ++at) {
    *out = static_cast<std::uint16_t>(at);
    out += detail::is_stop(window[at]) ? 1 : 0;
  }
  return out;
}

/// In WebAssembly this uses vector instructions with no run-time check: a module loads only where they are supported.
std::uint16_t* scan_scalar(std::string_view window, std::uint16_t* out) noexcept {
  std::size_t at = 0;
#if defined(__wasm_simd128__)
  for (; at + sizeof(v128_t) <= window.size(); at += sizeof(v128_t)) {
    const v128_t bytes = wasm_v128_load(window.data() + at);
    const v128_t stops =
        wasm_v128_or(wasm_u8x16_lt(bytes, wasm_u8x16_splat(0x20)), wasm_i8x16_eq(bytes, wasm_u8x16_splat(0x7F)));
    for (unsigned bits = wasm_i8x16_bitmask(stops); bits != 0; bits &= bits - 1)
      *out++ = static_cast<std::uint16_t>(at + static_cast<std::size_t>(std::countr_zero(bits)));
  }
#endif
  return scan_bytes(window, at, out);
}

#if defined(__x86_64__) || defined(__AARCH64EL__)

constexpr std::size_t scan_block = 64;

/// A bit for each stop, for each whole block of a window. The others are left uninitialised.
using BlockMasks = std::array<std::uint64_t, detail::scan_window / scan_block>;

/// Asks for the same block of the next window, which then arrives while this window's events are handled. The address
/// may be past the input: a prefetch never faults.
[[gnu::always_inline]] inline void prefetch_next_window(const char* block) noexcept {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved past its array.
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<std::uintptr_t>(block) + detail::scan_window), 0,
                     2);
}

/// Lists the set bits of a block. Writing a few whether or not they exist is cheaper than a branch on each.
[[gnu::always_inline]] inline std::uint16_t* list_few_bits(std::uint64_t bits, std::size_t block,
                                                           std::uint16_t* out) noexcept {
  std::uint16_t* const end = out + std::popcount(bits);
  do {
#pragma GCC unroll 4
    for (std::size_t i = 0; i < 4; ++i) {
      *out++ = static_cast<std::uint16_t>(block + static_cast<std::size_t>(std::countr_zero(bits)));
      bits &= bits - 1;
    }
  } while (bits != 0);
  return end;
}

/// The same at a fixed cost, eight bits at a time.
[[gnu::always_inline]] inline std::uint16_t* list_many_bits(std::uint64_t bits, std::size_t block,
                                                            std::uint16_t* out) noexcept {
  using Places [[gnu::vector_size(16)]] = std::uint16_t;
  static constexpr auto places_of_bits = [] {
    std::array<std::array<std::uint16_t, 8>, 256> table{};
    for (unsigned byte = 0; byte < table.size(); ++byte) {
      for (unsigned rest = byte, count = 0; rest != 0; rest &= rest - 1) {
        table[byte][count++] = static_cast<std::uint16_t>(std::countr_zero(rest));
      }
    }
    return table;
  }();
  Places base = Places{} + static_cast<std::uint16_t>(block);
#pragma GCC unroll 8
  for (unsigned shift = 0; shift < scan_block; shift += 8, base += 8) {
    const auto byte = static_cast<std::uint8_t>(bits >> shift);
    const Places places = base + std::bit_cast<Places>(places_of_bits[byte]);
    std::memcpy(out, &places, sizeof places);
    out += std::popcount(byte);
  }
  return out;
}

/// Finishes a scan whose whole blocks are in `masks`.
[[gnu::always_inline]] inline std::uint16_t* list_stops(std::string_view window, const BlockMasks& masks,
                                                        std::uint16_t* out) noexcept {
  const std::size_t blocks = window.size() / scan_block;
  std::uint64_t occupied = 0;
  int stops = 0;
  for (std::size_t block = blocks; block-- > 0;) {
    occupied = (occupied * 2) + (masks[block] != 0 ? 1 : 0);
    stops += std::popcount(masks[block]);
  }
  const bool is_dense = stops > 4 * std::popcount(occupied);
  for (; occupied != 0; occupied &= occupied - 1) {
    const auto block = static_cast<std::size_t>(std::countr_zero(occupied));
    out = is_dense ? list_many_bits(masks[block], block * scan_block, out)
                   : list_few_bits(masks[block], block * scan_block, out);
  }
  return scan_bytes(window, blocks * scan_block, out);
}

#endif
#if defined(__x86_64__)

std::uint16_t* scan_sse2(std::string_view window, std::uint16_t* out) noexcept {
  BlockMasks masks;
  for (std::size_t at = 0; at + scan_block <= window.size(); at += scan_block) {
    std::uint64_t bits = 0;
    for (std::size_t lane = 0; lane < scan_block; lane += sizeof(__m128i)) {
      const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(window.data() + at + lane));
      const __m128i c0 = _mm_cmpeq_epi8(_mm_min_epu8(bytes, _mm_set1_epi8(0x1F)), bytes);
      const __m128i del = _mm_cmpeq_epi8(bytes, _mm_set1_epi8(0x7F));
      bits |= std::uint64_t{static_cast<std::uint32_t>(_mm_movemask_epi8(_mm_or_si128(c0, del)))} << lane;
    }
    masks[at / scan_block] = bits;
    prefetch_next_window(window.data() + at);
  }
  return list_stops(window, masks, out);
}

[[gnu::target("avx2,bmi,popcnt")]] std::uint16_t* scan_avx2(std::string_view window, std::uint16_t* out) noexcept {
  BlockMasks masks;
  for (std::size_t at = 0; at + scan_block <= window.size(); at += scan_block) {
    std::uint64_t bits = 0;
    for (std::size_t lane = 0; lane < scan_block; lane += sizeof(__m256i)) {
      const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(window.data() + at + lane));
      const __m256i c0 = _mm256_cmpeq_epi8(_mm256_min_epu8(bytes, _mm256_set1_epi8(0x1F)), bytes);
      const __m256i del = _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(0x7F));
      bits |= std::uint64_t{static_cast<std::uint32_t>(_mm256_movemask_epi8(_mm256_or_si256(c0, del)))} << lane;
    }
    masks[at / scan_block] = bits;
    prefetch_next_window(window.data() + at);
  }
  return list_stops(window, masks, out);
}

#elif defined(__AARCH64EL__)

std::uint16_t* scan_neon(std::string_view window, std::uint16_t* out) noexcept {
  // NEON has no movemask: give each lane its bit, then add neighbours until eight lanes share a byte.
  const uint8x16_t weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
  const auto weighted_stops = [&](std::size_t at) {
    const uint8x16_t bytes = vld1q_u8(reinterpret_cast<const std::uint8_t*>(window.data() + at));
    return vandq_u8(vorrq_u8(vcltq_u8(bytes, vdupq_n_u8(0x20)), vceqq_u8(bytes, vdupq_n_u8(0x7F))), weights);
  };
  BlockMasks masks;
  for (std::size_t at = 0; at + scan_block <= window.size(); at += scan_block) {
    const uint8x16_t nibbles = vpaddq_u8(vpaddq_u8(weighted_stops(at), weighted_stops(at + 16)),
                                         vpaddq_u8(weighted_stops(at + 32), weighted_stops(at + 48)));
    masks[at / scan_block] = vgetq_lane_u64(vreinterpretq_u64_u8(vpaddq_u8(nibbles, nibbles)), 0);
  }
  return list_stops(window, masks, out);
}

#endif

}  // namespace

std::string_view name(Scanner scanner) noexcept {
  switch (scanner) {
    case Scanner::scalar: return "scalar";
    case Scanner::sse2: return "sse2";
    case Scanner::avx2: return "avx2";
    case Scanner::neon: return "neon";
  }
  return {};
}

std::span<const Scanner> supported_scanners() noexcept {
#if defined(__x86_64__)
  static constexpr std::array scanners{Scanner::scalar, Scanner::sse2, Scanner::avx2};
  __builtin_cpu_init();  // The caller may be a static initialiser.
  const bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
  return std::span(scanners).first(avx2 ? 3 : 2);
#elif defined(__AARCH64EL__)
  static constexpr std::array scanners{Scanner::scalar, Scanner::neon};
  return scanners;
#else
  static constexpr std::array scanners{Scanner::scalar};
  return scanners;
#endif
}

detail::ScanFunction detail::scan_function(Scanner scanner) noexcept {
  if (std::ranges::count(supported_scanners(), scanner) == 0) return scan_scalar;
#if defined(__x86_64__)
  if (scanner == Scanner::sse2) return scan_sse2;
  if (scanner == Scanner::avx2) return scan_avx2;
#elif defined(__AARCH64EL__)
  if (scanner == Scanner::neon) return scan_neon;
#endif
  return scan_scalar;
}

void detail::Stops::refill() noexcept {
  std::uint16_t* last = list_.data();
  while (last == list_.data()) {
    const std::string_view window = chunk_.substr(window_end_, scan_window);
    window_begin_ = window_end_;
    window_end_ += window.size();
    last = scan_(window, last);
    if (window_end_ == chunk_.size()) *last++ = static_cast<std::uint16_t>(window.size());
  }
  next_ = list_.data();
  last_ = last;
}

}  // namespace ttywire::vt
