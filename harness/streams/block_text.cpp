#include "streams/block_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/text_report.hpp"
#include "system/files/text.hpp"

namespace ttywire::replay {
namespace {

constexpr std::size_t shown_line_size = 200;
constexpr std::size_t lines_at_each_end = 6;

std::string one_line(std::string_view text) { return printable(abridge(text, shown_line_size)); }

/// Each line behind a gutter, so that output cannot pass for the view's own lines.
std::string quoted_lines(std::string_view text, std::string_view gutter, Palette palette) {
  std::string out;
  if (text.empty()) return out;
  const std::size_t count = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
  const std::size_t hidden = count > (2 * lines_at_each_end) + 1 ? count - (2 * lines_at_each_end) : 0;
  for (std::size_t index = 0; index < count; ++index) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (index < lines_at_each_end || index >= lines_at_each_end + hidden) {
      out += fmt::format("  {}{}{}\n", palette.dim(gutter), line.empty() ? "" : " ", one_line(line));
    } else if (index == lines_at_each_end) {
      out += fmt::format("  {}\n", palette.dim("… " + counted(hidden, "line")));
    }
  }
  return out;
}

std::string outcome_text(const Block& block, Palette palette) {
  if (!block.finished) return palette.dim("not finished");
  if (!block.exit_code) return palette.dim("exit unknown");
  const std::string text = fmt::format("exit {}", *block.exit_code);
  return *block.exit_code == 0 ? palette.good(text) : palette.by_severity(Severity::error, text);
}

}  // namespace

std::string block_text(const Block& block, Palette palette) {
  std::string out = quoted_lines(block.background, "&", palette);
  out += block.command ? palette.bold("$ " + one_line(*block.command)) : "$ " + palette.dim("(no command)");
  if (block.kind != BlockKind::command) out += "  " + palette.dim(name(block.kind));
  if (block.pwd) out += "  " + palette.dim("in " + one_line(*block.pwd));
  out += fmt::format("  {}\n", outcome_text(block, palette));
  if (block.is_truncated) out += fmt::format("  {}\n", palette.dim("… lines that left the scrollback"));
  return out + quoted_lines(block.output, "|", palette);
}

std::string recovery_text(const Recovery& recovery, Palette palette) {
  const auto& [transition, input, snapshot, identities, repeats] = recovery.record;
  const std::string result =
      transition.action == lifecycle::Action::ignore
          ? fmt::format("ignored ({})", lifecycle::name(transition.reason))
          : fmt::format("{}, now {}", lifecycle::name(transition.action), lifecycle::name(transition.to));
  return fmt::format("{} {}: {} in {}: {}{}\n", palette.dim(fmt::format("byte {}:", recovery.where.begin)),
                     palette.by_severity(Severity::note, "recovery"), lifecycle::name(input.kind),
                     lifecycle::name(transition.from), result,
                     repeats == 0 ? "" : fmt::format(" ({} not shown)", counted(repeats, "earlier repeat")));
}

std::string finding_text(const Finding& finding, Palette palette) {
  const std::string place = finding.line != 0 ? fmt::format("{}:{}:", printable(finding.file), finding.line)
                                              : fmt::format("byte {}:", finding.where.value_or(ByteRange{}).begin);
  return fmt::format("{} {}{}\n", palette.dim(place), headline(finding, palette),
                     finding.detail.empty() ? "" : fmt::format(" ({})", one_line(finding.detail)));
}

std::string agent_text(const agent::State& state, Palette palette) {
  return fmt::format("agent {}{}{}\n", state.agent ? one_line(*state.agent) + " " : "",
                     palette.bold(fmt::format("is {}", agent::name(state.status))),
                     state.message ? ": " + one_line(*state.message) : "");
}

}  // namespace ttywire::replay
