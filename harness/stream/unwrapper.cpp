#include "stream/unwrapper.hpp"

#include <utility>

namespace ttywire {

struct Unwrapper::Sink {
  Unwrapper* owner;

  template <class Event>
  [[nodiscard]] Event placed(Event event) const {
    event.where = owner->place(event.where);
    return event;
  }

  void on_text(const vt::Text& text) const { owner->place(text.where); }
  void on_control(const vt::Control& control) const { owner->place(control.where); }
  void on_esc(const vt::Esc& esc) const { owner->place(esc.where); }
  void on_csi(const vt::Csi& csi) const { owner->place(csi.where); }
  void on_string(const vt::OpaqueString& string) const { owner->place(string.where); }
  void on_osc(const vt::Osc& osc) const { owner->decoder_->on_osc(placed(osc)); }
  void on_dcs(const vt::Dcs& dcs) const { owner->decoder_->on_dcs(placed(dcs)); }
  void on_drop(const vt::Drop& drop) const { owner->decoder_->on_drop(placed(drop)); }
  void on_passthrough(const vt::Passthrough& wrapper) const {
    const vt::Passthrough outer = placed(wrapper);
    if (owner->depth_ == max_depth) return;
    if (!owner->nested_) owner->nested_ = std::make_unique<Unwrapper>(*owner->decoder_, owner->depth_ + 1);
    owner->nested_->feed(outer);
  }
};

void Unwrapper::feed(const vt::Passthrough& wrapper) {
  wrapper_ = wrapper.where;
  if (placed_ == fed_) outer_begin_ = wrapper_.begin;
  fed_ += wrapper.bytes.size();
  Sink sink{this};
  parser_.feed(wrapper.bytes, sink);
}

void Unwrapper::finish() {
  Sink sink{this};
  parser_.finish(sink);
  if (nested_) nested_->finish();
}

ByteRange Unwrapper::place(ByteRange inner) {
  placed_ = inner.end;
  return {std::exchange(outer_begin_, wrapper_.begin), wrapper_.end};
}

}  // namespace ttywire
