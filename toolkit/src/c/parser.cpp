#include "ttywire/vt/parser.hpp"

#include "c/boundary.hpp"
#include "ttywire/ttywire.h"

namespace ttywire::c {

class TokenSink {
 public:
  explicit TokenSink(const ttywire_parser_options& options) noexcept
      : user_(options.user), on_token_(options.on_token) {}

  void on_text(const vt::Text& text) const {
    emit({.kind = TTYWIRE_TOKEN_TEXT, .where = to_c(text.where), .bytes = to_c(text.bytes)});
  }
  void on_control(const vt::Control& control) const {
    emit({.kind = TTYWIRE_TOKEN_CONTROL, .where = to_c(control.where), .final = control.byte});
  }
  void on_esc(const vt::Esc& esc) const {
    emit({.kind = TTYWIRE_TOKEN_ESC,
          .where = to_c(esc.where),
          .final = esc.final,
          .intermediates = to_c(esc.intermediates)});
  }
  void on_csi(const vt::Csi& csi) const { emit_with_header(TTYWIRE_TOKEN_CSI, csi, {}); }
  void on_dcs(const vt::Dcs& dcs) const { emit_with_header(TTYWIRE_TOKEN_DCS, dcs, to_c(dcs.payload)); }
  void on_osc(const vt::Osc& osc) const {
    emit({.kind = TTYWIRE_TOKEN_OSC,
          .where = to_c(osc.where),
          .bytes = to_c(osc.payload),
          .has_number = osc.number.has_value(),
          .lost_controls = osc.lost_controls,
          .number = osc.number.value_or(0),
          .terminator = to_c(osc.terminator)});
  }
  void on_string(const vt::OpaqueString& string) const {
    emit({.kind = to_c(string.kind), .where = to_c(string.where), .bytes = to_c(string.payload)});
  }
  void on_passthrough(const vt::Passthrough& wrapper) const {
    emit({.kind = TTYWIRE_TOKEN_PASSTHROUGH,
          .where = to_c(wrapper.where),
          .bytes = to_c(wrapper.bytes),
          .multiplexer = to_c(wrapper.multiplexer)});
  }
  void on_drop(const vt::Drop& drop) const {
    emit({.kind = TTYWIRE_TOKEN_DROP,
          .where = to_c(drop.where),
          .bytes = to_c(drop.head),
          .drop_kind = to_c(drop.kind),
          .drop_reason = to_c(drop.reason)});
  }

 private:
  void emit_with_header(std::uint32_t kind, const auto& sequence, ttywire_string payload) const {
    emit({.kind = kind,
          .where = to_c(sequence.where),
          .bytes = payload,
          .final = sequence.final,
          .prefix = sequence.prefix,
          .intermediates = to_c(sequence.intermediates),
          .parameters = sequence.parameters.values.data(),
          .parameter_count = sequence.parameters.count,
          .sub_mask = sequence.parameters.sub_mask});
  }

  void emit(ttywire_token&& token) const {
    token.size = sizeof token;
    if (on_token_ != nullptr) on_token_(user_, &token);
  }

  void* user_;
  decltype(ttywire_parser_options::on_token) on_token_;
};

}  // namespace ttywire::c

using namespace ttywire;

struct ttywire_parser {
  c::TokenSink sink;
  vt::Parser parser;
  c::Health health;
};

ttywire_result ttywire_parser_new(const ttywire_parser_options* options, ttywire_parser** parser) {
  return c::create(parser, [&](c::Arguments& arguments) -> ttywire_parser* {
    const ttywire_parser_options known = arguments.options(options);
    if (arguments.failed()) return nullptr;
    return new ttywire_parser{c::TokenSink(known),
                              vt::Parser({.max_string = c::or_default(known.max_string, vt::default_max_string)})};
  });
}

void ttywire_parser_free(ttywire_parser* parser) { delete parser; }

ttywire_result ttywire_parser_feed(ttywire_parser* parser, const char* bytes, size_t length) {
  return c::feed(parser, [&](c::Arguments& arguments) {
    const std::string_view chunk = arguments.view({bytes, length});
    if (!arguments.failed()) parser->parser.feed(chunk, parser->sink);
  });
}

ttywire_result ttywire_parser_finish(ttywire_parser* parser) {
  return c::feed(parser, [&](c::Arguments&) { parser->parser.finish(parser->sink); });
}
