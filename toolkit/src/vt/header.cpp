#include "ttywire/vt/detail/header.hpp"

namespace ttywire::vt::detail {

std::optional<DropReason> Header::add(char byte) noexcept {
  if (is_intermediate(byte)) {
    if (intermediate_count_ == max_intermediates) return DropReason::too_long;
    intermediates_[intermediate_count_++] = byte;
    return std::nullopt;
  }
  if (intermediate_count_ != 0) return DropReason::malformed;
  if (is_prefix(byte)) {
    if (prefix_ != 0 || parameters_.count != 0) return DropReason::malformed;
    prefix_ = byte;
    return std::nullopt;
  }
  if (parameters_.count == 0) parameters_.count = 1;
  if (is_digit(byte)) {
    std::uint16_t& value = parameters_.values[parameters_.count - 1];
    value = with_digit(value, byte);
    return std::nullopt;
  }
  if (parameters_.count == Parameters::capacity) return DropReason::too_long;
  if (byte == ':') parameters_.sub_mask |= 1U << parameters_.count;
  ++parameters_.count;
  return std::nullopt;
}

}  // namespace ttywire::vt::detail
