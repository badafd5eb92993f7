#include "judge/delivery.hpp"

#include <algorithm>

#include "hosts/batch.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

constexpr std::size_t max_reported_per_step = 256;

std::optional<Finding> wrapping_finding(const Message& message, Writer writer, TerminalPath path) {
  const unsigned wrappers = unwrap(message.bytes, 2).wrappers;
  if (path == TerminalPath::tmux) {
    // Titles, colours, links, the clipboard, the directory and prompt marks are tmux's own business.
    constexpr auto understood = std::to_array<unsigned>({0, 1, 2, 4, 7, 8, 10, 11, 12, 52, 104, 110, 111, 112, 133});
    if (wrappers == 1 || (wrappers == 0 && std::ranges::count(understood, osc_number(message.bytes)) > 0))
      return std::nullopt;
    return Finding{"delivery/swallowed", wrappers == 0
                                             ? "tmux does not pass on a sequence that is not wrapped for it"
                                             : "a sequence is wrapped twice, and tmux takes off only one wrapper"};
  }
  if (wrappers == 0) return std::nullopt;
  if (writer == Writer::hook)
    return Finding{"delivery/swallowed", "a sequence is wrapped for tmux or screen, but neither is running"};
  return Finding{"delivery/swallowed",
                 "a sequence is wrapped for tmux or screen, but neither is running; most terminals lose it", "",
                 Severity::warning};
}

}  // namespace

std::optional<Finding> delivery_finding(const Message& message, Writer writer, TerminalPath path) {
  if (const auto* diagnostic = message.as<Diagnostic>()) return Finding::from(*diagnostic);
  if (message.as<StrayBytes>() != nullptr) {
    // A repainting host has bytes of its own on the line, and a step may end in the middle of its frame.
    if (path == TerminalPath::repainting) return std::nullopt;
    return Finding{"delivery/stray-bytes", "bytes outside any sequence reached the screen", excerpt(message.bytes, 0)};
  }
  // A program may well send a query both bare and wrapped, to find out where it runs.
  const bool must_arrive = writer == Writer::hook ? message.as<Frame>() != nullptr && message.as<Frame>()->is_string
                                                  : message.as<StatusQuery>() == nullptr;
  return must_arrive ? wrapping_finding(message, writer, path) : std::nullopt;
}

Findings delivery_findings(const Messages& messages, Writer writer, TerminalPath path) {
  Findings findings;
  for (const Message& message : messages) {
    std::optional<Finding> finding = delivery_finding(message, writer, path);
    if (finding && findings.size() < max_reported_per_step &&
        std::ranges::count(findings, finding->message, &Finding::message) == 0) {
      findings.push_back(std::move(*finding));
    }
  }
  // The rest of a sequence that was broken into lands on the screen.
  const bool is_broken = has_loss(findings);
  for (Finding& finding : findings) finding.is_consequence = is_broken && finding.rule == "delivery/stray-bytes";
  return findings;
}

bool has_loss(const Findings& delivery) {
  return std::ranges::any_of(delivery, [](const Finding& finding) {
    return finding.severity == Severity::error && finding.rule != "delivery/stray-bytes";
  });
}

std::vector<Sequence> written_sequences(const Messages& messages, TerminalPath path) {
  std::vector<Sequence> sequences;
  for (const Message& message : messages) {
    if (message.as<Frame>() == nullptr || sequences.size() == max_reported_per_step) continue;
    std::string bytes = replace_all(message.bytes, repaint_frame, "");
    if (path == TerminalPath::repainting && bytes.find_first_not_of(repaint_frame) == std::string::npos) continue;
    if (!bytes.empty()) sequences.push_back({message.route, std::move(bytes)});
  }
  return sequences;
}

}  // namespace ttywire
