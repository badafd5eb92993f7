#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ctime>
#include <limits>
#include <string_view>

namespace ttywire::bench {

inline double seconds_on(clockid_t clock) noexcept {
  timespec now{};
  ::clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + (static_cast<double>(now.tv_nsec) / 1e9);
}

/// Hands `input` to `feed` in chunks, and returns the CPU time that took.
double time_feeding(std::string_view input, std::size_t chunk, auto feed) {
  const double start = seconds_on(CLOCK_THREAD_CPUTIME_ID);
  for (std::size_t at = 0; at < input.size(); at += chunk) feed(input.substr(at, chunk));
  return seconds_on(CLOCK_THREAD_CPUTIME_ID) - start;
}

/// The least time that each runner returns. They take turns, so that a busy spell of the machine slows them alike.
template <class... Runner>
std::array<double, sizeof...(Runner)> best_of(unsigned rounds, Runner... runners) {
  std::array<double, sizeof...(Runner)> best{};
  best.fill(std::numeric_limits<double>::infinity());
  for (; rounds > 0; --rounds) {
    const std::array times{runners()...};
    std::ranges::transform(best, times, best.begin(), std::ranges::min);
  }
  return best;
}

}  // namespace ttywire::bench
