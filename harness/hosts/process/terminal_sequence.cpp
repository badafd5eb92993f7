#include "hosts/process/terminal_sequence.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.hpp"
#include "system/files/text.hpp"
#include "ttywire/vt/parser.hpp"
#include "ttywire/vt/passthrough.hpp"

namespace ttywire {
namespace {

struct Relay : vt::Sink {
  const RelayRules* rules = nullptr;
  bool in_tmux = false;
  std::string_view text;
  std::string bytes;
  std::string refusal;
  std::uint64_t refused_at = 0;

  void refuse(std::string reason, ByteRange where) {
    if (!refusal.empty()) return;
    refusal = std::move(reason);
    refused_at = where.begin;
  }

  void on_text(const vt::Text& run) { refuse("it has text outside a sequence", run.where); }
  void on_esc(const vt::Esc& esc) { refuse("it has a sequence that is not an OSC", esc.where); }
  void on_csi(const vt::Csi& csi) { refuse("it has a CSI sequence", csi.where); }
  void on_dcs(const vt::Dcs& dcs) { refuse("it has a sequence that is not an OSC", dcs.where); }
  void on_string(const vt::OpaqueString& string) { refuse("it has a sequence that is not an OSC", string.where); }
  void on_drop(const vt::Drop& drop) { refuse("it has an unterminated sequence, or ESC inside one", drop.where); }
  void on_passthrough(const vt::Passthrough& wrapper) {
    refuse("it is wrapped for a multiplexer, which the host does itself", wrapper.where);
  }

  void on_control(const vt::Control& control) {
    if (control.byte != '\a') refuse("it has a newline or another control outside a sequence", control.where);
    bytes += control.byte;
  }

  void on_osc(const vt::Osc& osc) {
    const std::uint32_t number = osc.number.value_or(UINT32_MAX);
    if (std::ranges::count(rules->osc_numbers, std::int64_t{number}) == 0) {
      refuse(osc.number ? fmt::format("OSC {} is not on the allow-list", number) : "it has an OSC with no number",
             osc.where);
    } else if (rules->is_verbatim) {
      const std::string_view whole = text.substr(osc.where.begin, osc.where.end - osc.where.begin);
      bytes += in_tmux ? vt::wrap(whole, vt::Multiplexer::tmux) : std::string(whole);
      return;
    } else if (number == 9 && osc.payload.find_first_of("0123456789") == 0 && !osc.payload.starts_with("4;")) {
      refuse("an OSC 9 body starts with a digit", osc.where);
    }
    std::string sequence = fmt::format("\x1b]{};", number);
    for (std::string_view rest = osc.payload; !rest.empty();) {
      const utf8::Character character = utf8::front(rest);
      if (!utf8::is_control(character.code)) utf8::append(sequence, character.code);
      rest.remove_prefix(character.size);
    }
    sequence += number == 99 ? "\x1b\\" : "\a";  // The host picks the terminator.
    bytes += in_tmux && number > 2 ? vt::wrap(sequence, vt::Multiplexer::tmux) : sequence;
  }
};

}  // namespace

Relayed relay_terminal_sequence(const RelayRules& rules, std::string_view field, bool in_tmux) {
  if (field.size() > rules.max_bytes) {
    return {.refusal = fmt::format("it is over {} bytes", rules.max_bytes),
            .detail = fmt::format("it has {} bytes; shrink tool_input to fit", field.size())};
  }
  const std::string text = utf8::repair(field);
  Relay relay{.rules = &rules, .in_tmux = in_tmux, .text = text};
  vt::Parser parser;
  parser.feed(text, relay);
  parser.finish(relay);
  if (relay.refusal.empty()) return {.bytes = std::move(relay.bytes)};
  return {.refusal = relay.refusal,
          .detail = fmt::format("at byte {}: {}", relay.refused_at, excerpt(text, relay.refused_at))};
}

}  // namespace ttywire
