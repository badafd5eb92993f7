#include <algorithm>
#include <optional>
#include <variant>
#include <vector>

#include "c/boundary.hpp"
#include "c/fields.hpp"
#include "ttywire/protocol/tap.hpp"
#include "ttywire/ttywire.h"

namespace ttywire::c {

class Callbacks final : public TapListener {
 public:
  explicit Callbacks(const ttywire_decoder_options& options) noexcept : c_(options) {}

 private:
  void on_bytes(std::string_view bytes, ByteRange where) override {
    if (c_.on_bytes != nullptr) c_.on_bytes(c_.user, to_c(bytes), to_c(where));
  }
  void on_agent_event(const cli_agent::Event& event, std::string_view body, ByteRange where) override {
    const auto view = view_as<ttywire_agent_event>(event);
    if (c_.on_agent_event != nullptr) c_.on_agent_event(c_.user, &view, to_c(body), to_c(where));
  }
  void on_notification(const Notification& notification, ByteRange where) override {
    call(c_.on_notification, view_as<ttywire_notification>(notification), where);
  }
  void on_program_status(const program_status::Report& report, ByteRange where) override {
    call(c_.on_program_status, view_as<ttywire_program_status>(report), where);
  }
  void on_status_query(vt::Terminator terminator, ByteRange where) override {
    if (c_.on_status_query != nullptr) c_.on_status_query(c_.user, to_c(terminator), to_c(where));
  }
  void on_progress(const Progress& progress, ByteRange where) override {
    call(c_.on_progress, view_as<ttywire_progress>(progress), where);
  }
  void on_directory(const Directory& directory, ByteRange where) override {
    call(c_.on_directory, view_as<ttywire_directory>(directory), where);
  }
  void on_mark(const shell::Mark& mark, ByteRange where) override {
    call(c_.on_mark, view_as<ttywire_mark>(mark), where);
  }
  void on_in_band_output(const shell::InBandOutput& output, ByteRange where) override {
    call(c_.on_in_band_output, view_as<ttywire_in_band_output>(output), where);
  }
  void on_diagnostic(const Diagnostic& diagnostic, ByteRange where) override {
    call(c_.on_diagnostic, view_of(diagnostic), where);
  }

  void on_shell_hook(const shell::Hook& hook, ByteRange where) override {
    auto view = std::visit([](const auto& value) { return view_as<ttywire_shell_hook>(value); }, hook.value);
    view.kind = static_cast<std::uint32_t>(hook.value.index());
    ToC{}(view.has_session_id, view.session_id, hook.session_id);
    std::vector<ttywire_field> fields;
    if (const auto* notice = std::get_if<shell::Notice>(&hook.value)) {
      for (const auto& [key, value] : notice->fields) fields.push_back({to_c(key), to_c(value)});
    }
    view.fields = fields.data();
    view.field_count = fields.size();
    call(c_.on_shell_hook, view, where);
  }

  void call(auto* callback, const auto& view, ByteRange where) const {
    if (callback != nullptr) callback(c_.user, &view, to_c(where));
  }

  ttywire_decoder_options c_;
};

namespace {

vt::Parameters parameters_of(const ttywire_token& token, Arguments& arguments) {
  vt::Parameters parameters{.count = token.parameter_count, .sub_mask = token.sub_mask};
  if (parameters.count != 0 &&
      arguments.require(token.parameters != nullptr && parameters.count <= vt::Parameters::capacity)) {
    std::copy_n(token.parameters, parameters.count, parameters.values.begin());
  }
  return parameters;
}

void decode_token(Decoder& decoder, const ttywire_token& token, Arguments& arguments) {
  const ByteRange where = arguments.range(token.where);
  const std::string_view bytes = arguments.view(token.bytes);
  const std::string_view intermediates = arguments.view(token.intermediates);
  const vt::Parameters parameters = parameters_of(token, arguments);
  const std::optional number = token.has_number ? std::optional(token.number) : std::nullopt;
  const auto terminator = arguments.constant<vt::Terminator>(token.terminator);
  const auto multiplexer = arguments.constant<vt::Multiplexer>(token.multiplexer);
  const auto drop_kind = arguments.constant<vt::SequenceKind>(token.drop_kind);
  const auto drop_reason = arguments.constant<vt::DropReason>(token.drop_reason);
  if (arguments.failed()) return;
  switch (token.kind) {
    case TTYWIRE_TOKEN_TEXT: decoder.on_text({bytes, where}); break;
    case TTYWIRE_TOKEN_OSC: decoder.on_osc({number, bytes, terminator, token.lost_controls, where}); break;
    case TTYWIRE_TOKEN_DCS: decoder.on_dcs({token.prefix, parameters, intermediates, token.final, bytes, where}); break;
    case TTYWIRE_TOKEN_PASSTHROUGH: decoder.on_passthrough({multiplexer, bytes, where}); break;
    case TTYWIRE_TOKEN_DROP: decoder.on_drop({drop_kind, drop_reason, bytes, where}); break;
    default: arguments.require(token.kind <= TTYWIRE_TOKEN_DROP); break;
  }
}

}  // namespace
}  // namespace ttywire::c

using namespace ttywire;

struct ttywire_decoder {
  explicit ttywire_decoder(const ttywire_decoder_options& options)
      : callbacks(options), tap(callbacks, {.max_string = c::or_default(options.max_string, vt::default_max_string)}) {
    if (options.require_registered_sessions) tap.decoder().require_registered_sessions();
  }

  c::Callbacks callbacks;
  Tap tap;
  c::Health health;
};

ttywire_result ttywire_decoder_new(const ttywire_decoder_options* options, ttywire_decoder** decoder) {
  return c::create(decoder, [&](c::Arguments& arguments) {
    const ttywire_decoder_options known = arguments.options(options);
    return arguments.failed() ? nullptr : new ttywire_decoder(known);
  });
}

void ttywire_decoder_free(ttywire_decoder* decoder) { delete decoder; }

ttywire_result ttywire_decoder_feed(ttywire_decoder* decoder, const char* bytes, size_t length) {
  return c::feed(decoder, [&](c::Arguments& arguments) {
    const std::string_view chunk = arguments.view({bytes, length});
    if (!arguments.failed()) decoder->tap.feed(chunk);
  });
}

ttywire_result ttywire_decoder_osc(ttywire_decoder* decoder, ttywire_string body, uint32_t terminator,
                                   ttywire_range where) {
  return c::feed(decoder, [&](c::Arguments& arguments) {
    const std::string_view bytes = arguments.view(body);
    const auto ending = arguments.constant<vt::Terminator>(terminator);
    const ByteRange range = arguments.range(where);
    if (!arguments.failed()) decode_osc(decoder->tap.decoder(), bytes, ending, range);
  });
}

ttywire_result ttywire_decoder_dcs(ttywire_decoder* decoder, ttywire_string body, ttywire_range where) {
  return c::feed(decoder, [&](c::Arguments& arguments) {
    const std::string_view bytes = arguments.view(body);
    const ByteRange range = arguments.range(where);
    if (!arguments.failed()) decode_dcs(decoder->tap.decoder(), bytes, range);
  });
}

ttywire_result ttywire_decoder_text(ttywire_decoder* decoder, ttywire_string text, ttywire_range where, size_t* taken) {
  return c::feed(decoder, [&](c::Arguments& arguments) {
    const vt::Text run{arguments.view(text), arguments.range(where)};
    if (!arguments.ready(taken)) return;
    Decoder& inner = decoder->tap.decoder();
    *taken = inner.is_capturing() ? run.bytes.size() - inner.capture(run).size() : 0;
  });
}

ttywire_result ttywire_decoder_token(ttywire_decoder* decoder, const ttywire_token* token) {
  return c::feed(decoder, [&](c::Arguments& arguments) {
    c::decode_token(decoder->tap.decoder(), arguments.copy(token), arguments);
  });
}

ttywire_result ttywire_decoder_finish(ttywire_decoder* decoder) {
  return c::feed(decoder, [&](c::Arguments&) { decoder->tap.finish(); });
}

ttywire_result ttywire_decoder_end_capture(ttywire_decoder* decoder) {
  // Its diagnostic reaches a callback, so outside one it counts as feeding.
  const auto end = [&](c::Arguments&) { decoder->tap.decoder().end_capture(); };
  return decoder != nullptr && decoder->health.is_feeding ? c::use(decoder, end) : c::feed(decoder, end);
}

ttywire_result ttywire_decoder_register_session(ttywire_decoder* decoder, uint64_t session_id) {
  return c::use(decoder, [&](c::Arguments&) { decoder->tap.decoder().register_session(session_id); });
}
