#include "suites/adapter/excuses.hpp"

#include <algorithm>
#include <functional>
#include <tuple>

#include "hosts/loading/credentials.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

bool names_read_only(std::string_view text) { return contains_any(text, {"ead-only file system", "EROFS"}); }

bool names_missing_credential(const HookRecord& hook) {
  for (const std::string_view line : split(hook.err, '\n')) {
    if (!contains_any(line, {"No such file", "cannot open", "ENOENT"})) continue;
    std::string words(line);
    std::ranges::replace_if(words, [](char c) { return contains(":'\",", {&c, 1}); }, ' ');
    if (std::ranges::any_of(split(words, ' '), [](std::string_view word) { return is_credential(word); })) return true;
  }
  return false;
}

/// Erases the failures of the hooks that are excused. A module's findings belong to no one hook.
void erase_failures(StepOutput& output, const std::function<bool(const HookRecord&)>& is_excused) {
  std::erase_if(output.findings, [&](const Finding& finding) {
    const bool is_failure = finding.rule == "host/exit-status" || finding.rule == "host/stderr" ||
                            finding.rule == "host/timeout" || finding.rule == "host/exception" ||
                            finding.rule == "host/leftover-process" ||
                            (finding.rule == "manifest/module" && names_read_only(finding.message));
    const auto hook = std::ranges::find(output.hooks, finding.hook, &HookRecord::command);
    return is_failure && (hook == output.hooks.end() || is_excused(*hook));
  });
}

void report_blocked(StepOutput& output, std::string cause, const std::function<bool(const HookRecord&)>& shows_it) {
  output.not_judged = cause;
  Finding& finding = output.findings.emplace_back(Finding{"isolation/blocked", std::move(cause)});
  if (const auto hook = std::ranges::find_if(output.hooks, shows_it); hook != output.hooks.end()) {
    std::tie(finding.file, finding.line, finding.hook) = std::tie(hook->file, hook->line, hook->command);
  }
}

}  // namespace

bool contains_any(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return contains(text, phrase); });
}

bool names_network(std::string_view text) {
  return contains_any(text, {"resolve host", "name resolution", "Name or service not known", "is unreachable",
                             "resolve proxy", "onnection refused", "to connect", "not connect", "n't connect",
                             "ECONNREFUSED", "ENETUNREACH", "EAI_AGAIN", "ENOTFOUND", "fetch failed"});
}

void excuse_tmux(StepOutput& output) {
  output.not_judged = "a hook runs tmux, but the case has no real tmux server";
  erase_failures(output, [](const HookRecord&) { return true; });
}

void excuse_settings(StepOutput& output) {
  for (Finding& finding : output.findings) {
    // Someone's own hook may well start a watcher that is meant to stay.
    if (finding.rule == "host/leftover-process") finding.severity = Severity::note;
  }
  if (std::ranges::none_of(output.hooks, names_missing_credential)) return;
  erase_failures(output, names_missing_credential);
  report_blocked(output, "a hook needs a file that may hold credentials, and ttywire gives it none",
                 names_missing_credential);
  output.findings.back().fix = "let the hook go on without the file, and give it made-up values with --env";
}

void excuse_isolation(StepOutput& output) {
  const bool is_write = std::ranges::any_of(output.hooks, names_read_only, &HookRecord::err) ||
                        std::ranges::any_of(output.findings, [](const Finding& each) {
                          return names_read_only(each.message + each.detail);
                        });
  if (!is_write && !output.used_network) return;

  const auto says_so = [&](const HookRecord& hook) {
    return names_read_only(hook.err) || (output.used_network && names_network(hook.err));
  };
  // If none says so, any hook that shows no fault of its own may be the one that used the network.
  const bool is_told = std::ranges::any_of(output.hooks, says_so);
  erase_failures(output, [&](const HookRecord& hook) {
    return is_told ? says_so(hook) : !contains_any(hook.err, {"not found", "/dev/tty", "Permission denied"});
  });
  report_blocked(output,
                 is_write ? "isolation kept a hook from writing outside its scratch folder"
                          : "isolation kept a hook from the network",
                 says_so);
}

}  // namespace ttywire
