#include "vt/transcript.hpp"

#include <algorithm>
#include <array>

namespace ttywire::vt::testing {
namespace {

std::string kind_name(SequenceKind kind) {
  return std::array{"esc", "csi", "osc", "dcs", "sos", "pm", "apc"}.at(static_cast<std::size_t>(kind));
}

std::string reason_name(DropReason reason) {
  return std::array{"cancelled", "interrupted", "too_long", "malformed", "end_of_input"}.at(
      static_cast<std::size_t>(reason));
}

std::string bracket(std::string_view bytes) { return std::string(" <").append(bytes) + '>'; }

template <class Sequence>
std::string spell_header(const Sequence& sequence) {
  std::string text(sequence.prefix != 0 ? 1 : 0, sequence.prefix);
  for (std::size_t i = 0; i < sequence.parameters.count; ++i) {
    if (i > 0) text += sequence.parameters.is_sub(i) ? ':' : ';';
    text += std::to_string(sequence.parameters.get(i));
  }
  return text.append(sequence.intermediates) + sequence.final;
}

}  // namespace

void Transcript::on_text(const Text& text) {
  runs.emplace_back(text.bytes);
  if (!entries.empty() && entries.back().line.starts_with("text") && entries.back().where.end == text.where.begin) {
    entries.back().line.insert(entries.back().line.size() - 1, text.bytes);
    entries.back().where.end = text.where.end;
  } else {
    entries.push_back({"text" + bracket(text.bytes), text.where});
  }
}

void Transcript::on_control(const Control& control) {
  entries.push_back({"control " + std::to_string(control.byte), control.where});
}

void Transcript::on_esc(const Esc& esc) {
  entries.push_back({"esc " + std::string(esc.intermediates) + esc.final, esc.where});
}

void Transcript::on_csi(const Csi& csi) { entries.push_back({"csi " + spell_header(csi), csi.where}); }

void Transcript::on_osc(const Osc& osc) {
  entries.push_back({"osc " + (osc.number ? std::to_string(*osc.number) : "none") + bracket(osc.payload) +
                         (osc.terminator == Terminator::bel ? " bel" : " st") + (osc.lost_controls ? " lossy" : ""),
                     osc.where});
}

void Transcript::on_dcs(const Dcs& dcs) {
  entries.push_back({"dcs " + spell_header(dcs) + bracket(dcs.payload), dcs.where});
}

void Transcript::on_string(const OpaqueString& string) {
  entries.push_back({kind_name(string.kind) + bracket(string.payload), string.where});
}

void Transcript::on_passthrough(const Passthrough& passthrough) {
  const char* const name = passthrough.multiplexer == Multiplexer::tmux ? "tmux" : "screen";
  entries.push_back({name + bracket(passthrough.bytes), passthrough.where});
}

void Transcript::on_drop(const Drop& drop) {
  entries.push_back({"drop " + kind_name(drop.kind) + ' ' + reason_name(drop.reason) + bracket(drop.head), drop.where});
}

Transcript transcribe(std::string_view input, const std::vector<std::size_t>& sizes, ParserOptions options) {
  Transcript transcript;
  Parser parser(options);
  for (std::size_t turn = 0; !input.empty(); ++turn) {
    const std::string_view piece = input.substr(0, sizes[turn % sizes.size()]);
    std::vector<char> chunk(piece.begin(), piece.end());
    parser.feed({chunk.data(), chunk.size()}, transcript);
    std::ranges::fill(chunk, '#');
    input.remove_prefix(piece.size());
  }
  parser.finish(transcript);
  return transcript;
}

std::string lines(const Transcript& transcript) {
  std::string text;
  for (const Entry& entry : transcript.entries) text += (text.empty() ? "" : " | ") + entry.line;
  return text;
}

std::string placed_lines(const Transcript& transcript) {
  std::string text;
  for (const Entry& entry : transcript.entries) {
    text += (text.empty() ? "" : " | ") + entry.line;
    text += ' ' + std::to_string(entry.where.begin) + '-' + std::to_string(entry.where.end);
  }
  return text;
}

}  // namespace ttywire::vt::testing
