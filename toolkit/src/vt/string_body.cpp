#include "ttywire/vt/detail/string_body.hpp"

namespace ttywire::vt::detail {

void StringBody::clear() noexcept {
  too_long_ = false;
  borrowed_ = {};
  owned_.clear();
}

void StringBody::append(std::string_view piece) {
  too_long_ = too_long_ || piece.size() > limit_ - bytes().size();
  if (too_long_) piece = piece.substr(0, head_size - head().size());
  if (piece.empty()) return;
  if (bytes().empty()) {
    borrowed_ = piece;
  } else if (borrowed_.data() + borrowed_.size() == piece.data()) {
    borrowed_ = {borrowed_.data(), borrowed_.size() + piece.size()};
  } else {
    detach();
    owned_ += piece;
  }
}

void StringBody::detach() {
  owned_ += borrowed_;
  borrowed_ = {};
}

}  // namespace ttywire::vt::detail
