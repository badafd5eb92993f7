#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ctime>
#include <numeric>
#include <string_view>
#include <vector>

namespace ttywire::bench {

inline double seconds_on(clockid_t clock) noexcept {
  timespec now{};
  ::clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) / 1e9);
}

/// The seconds that each stretch of a run took.
using Laps = std::vector<double>;

inline double total(const Laps& laps) { return std::accumulate(laps.begin(), laps.end(), 0.0); }

/// Hands `input` to `feed` in chunks, and returns the CPU time of each MiB.
Laps time_feeding(std::string_view input, std::size_t chunk, auto feed) {
  constexpr std::size_t lap_size = std::size_t{1} << 20U;
  Laps laps;
  for (std::size_t begin = 0; begin < input.size(); begin += lap_size) {
    const std::string_view lap = input.substr(begin, lap_size);
    const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
    for (std::size_t at = 0; at < lap.size(); at += chunk) feed(lap.substr(at, chunk));
    laps.push_back(seconds_on(CLOCK_THREAD_CPUTIME_ID) - start);
  }
  return laps;
}

/// For each runner, the sum of its best time on each lap. The runners take turns, so that a busy spell of the machine
/// slows them alike. Taking the best whole round would favour the quicker one, which more often fits between two
/// spells.
template <class... Runner>
std::array<double, sizeof...(Runner)> best_of(unsigned rounds, Runner... runners) {
  std::array<Laps, sizeof...(Runner)> best{runners()...};
  for (; rounds > 1; --rounds) {
    const std::array<Laps, sizeof...(Runner)> round{runners()...};
    for (std::size_t runner = 0; runner < best.size(); ++runner) {
      std::ranges::transform(best[runner], round[runner], best[runner].begin(), std::ranges::min);
    }
  }
  std::array<double, sizeof...(Runner)> totals{};
  std::ranges::transform(best, totals.begin(), total);
  return totals;
}

}  // namespace ttywire::bench
