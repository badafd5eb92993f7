#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace ttywire::cli {

/// One line on stderr that is rewritten in place, if that is a terminal. For one thread at a time.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { wipe(); }

  void show(std::string_view line);
  /// Shows a count of finished cases. Call the result after each.
  [[nodiscard]] std::function<void()> counter(std::size_t total);
  void wipe() noexcept;

 private:
  bool is_shown_ = false;
};

}  // namespace ttywire::cli
