#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "ttywire/protocol/program_status.hpp"

namespace ttywire::program_status {

/// What one terminal keeps of OSC 7501: the latest report for each id. A change ends the life of every view.
class Records {
 public:
  static constexpr std::size_t capacity = 256;

  /// Replaces the record with this id; when full, a new id evicts the least recently updated. A `clear` removes the
  /// record and its descendants, and every record descends from the root.
  void apply(const Report& report);
  /// For a primary prompt, or the exit of the terminal's process: removes what is working or blocked.
  void drop_active();
  /// For RIS.
  void clear() noexcept { records_.clear(); }

  /// Least recently updated first.
  [[nodiscard]] std::span<const Report> all() const noexcept { return records_; }
  /// Null if there is none.
  [[nodiscard]] const Report* find(std::string_view id) const noexcept;
  [[nodiscard]] const Report* root() const noexcept { return find({}); }
  /// The app of this record, or else that of its closest ancestor that has one. Empty if none has.
  [[nodiscard]] std::string_view app_of(std::string_view id) const noexcept;

 private:
  std::vector<Report> records_;
};

}  // namespace ttywire::program_status
