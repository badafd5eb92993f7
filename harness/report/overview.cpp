#include "report/overview.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/utf8.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

std::string place_text(const std::string& file, std::size_t line) {
  return line == 0 || file.empty() ? file : fmt::format("{}:{}", file, line);
}

bool shows_fault(const HookRecord& hook, const Finding& finding) {
  const RuleId rule = finding.rule;
  const std::string_view out = utf8::trim(hook.out);
  if (finding.line != 0) return hook.file == finding.file && hook.line == finding.line;
  if (rule == "host/exit-status" || rule == "host/timeout") return hook.exit_code != 0;
  if (rule == "host/stderr") return !hook.err.empty();
  if (rule == "host/sequence-refused") return contains(out, "terminalSequence");
  const bool is_about_reply = rule == "host/stdout" || rule == "host/reply-refused" || rule == "host/decision";
  return is_about_reply && !out.empty() && out != "{}";
}

}  // namespace

Table profile_table(const Report& report) {
  if (!report.compares_profiles()) return {};
  const std::vector<std::string_view> hosts = report.hosts();
  Table table{{"case"}};
  table[0].insert(table[0].end(), hosts.begin(), hosts.end());
  for (const CaseRow& row : report.disagreements()) {
    table.push_back({std::string(row.id)});
    for (const CaseResult* result : row.results) {
      table.back().emplace_back(result == nullptr ? "-" : name(result->verdict()));
    }
  }
  const auto add_total = [&](const char* label, std::size_t Summary::* count) {
    table.push_back({label});
    for (const std::string_view host : hosts) table.back().push_back(std::to_string(report.summary(host).*count));
  };
  add_total("total passed", &Summary::passed);
  add_total("total failed", &Summary::failed);
  add_total("total skipped", &Summary::skipped);
  return table;
}

Table latency_table(const Report& report) {
  if (report.latencies.empty()) return {};
  const auto spelt = [](std::chrono::duration<double, std::milli> time) {
    return fmt::format("{:.1f} ms", time.count());
  };
  Table table{{"hook", "calls", "median", "p90", "worst"}};
  for (const Latency& each : report.latencies) {
    table.push_back({each.hook, std::to_string(each.calls), spelt(each.median), spelt(each.p90), spelt(each.worst)});
  }
  return table;
}

std::string tally(const std::vector<Cause>& causes) {
  std::vector<std::string> parts;
  for (const std::string_view standing : standings) {
    const auto count = static_cast<std::size_t>(
        std::ranges::count(causes, standing, [](const Cause& cause) { return cause.finding->standing(); }));
    if (count > 0) parts.push_back(standing == "known" ? fmt::format("{} known", count) : counted(count, standing));
  }
  return join(parts, ", ");
}

std::string some_of(const std::vector<std::string_view>& ids) {
  constexpr std::size_t named = 4;
  if (ids.size() <= named + 1) return join(ids, ", ");
  return fmt::format("{} and {} more", join(std::span(ids).first(named), ", "), ids.size() - named);
}

std::string file_and_line(const Finding& finding) { return place_text(finding.file, finding.line); }

std::string file_and_line(const HookRecord& hook) { return place_text(hook.file, hook.line); }

std::string file_and_line(const ConfiguredHook& hook) { return place_text(hook.file, hook.line); }

std::string extent_of(const Cause& cause) {
  const std::string count = cause.cases.empty() ? counted(cause.count, "place") : counted(cause.ids().size(), "case");
  return cause.subject.empty() ? count : fmt::format("{}, in {}", count, cause.subject);
}

std::string judged_under(const Report& report) {
  return report.protocol.empty() ? report.host_name : fmt::format("{}, protocol {}", report.host_name, report.protocol);
}

Verdict run_verdict(const Summary& total) noexcept {
  if (total.errors > 0) return Verdict::fail;
  return total.passed > 0 ? Verdict::pass : Verdict::skip;
}

std::string_view run_label(Verdict verdict) noexcept {
  switch (verdict) {
    case Verdict::pass: return "OK";
    case Verdict::fail: return "FAIL";
    case Verdict::skip: break;
  }
  return "SKIP";
}

std::vector<std::string> remarks_of(const Report& report) {
  std::vector<std::string> remarks = report.remarks;
  if (run_verdict(report.summary()) == Verdict::skip) {
    remarks.push_back(fmt::format("{}, so this run does not show that anything works.",
                                  report.cases.empty() ? "No case ran" : "Every case was skipped"));
  }
  if (report.not_run > 0)
    remarks.push_back(fmt::format("--fail-fast stopped the run, and {} did not run.", counted(report.not_run, "case")));
  return remarks;
}

std::vector<const ConfiguredHook*> hooks_to_name(const Report& report) {
  const bool has_several_files =
      std::ranges::any_of(report.hooks, [&](const ConfiguredHook& hook) { return hook.file != report.hooks[0].file; });
  std::vector<const ConfiguredHook*> named;
  for (const ConfiguredHook& hook : report.hooks) {
    if (hook.ran && has_several_files) named.push_back(&hook);
  }
  for (const ConfiguredHook& hook : report.hooks) {
    if (!hook.ran) named.push_back(&hook);
  }
  return named;
}

std::string hook_line(const ConfiguredHook& hook) {
  std::string line = hook.command.empty() ? hook.event : fmt::format("{}: {}", hook.event, abridge(hook.command, 100));
  if (!hook.file.empty()) line += fmt::format(" ({})", file_and_line(hook));
  return hook.why_not_run.empty() ? line : fmt::format("{}: {}", line, hook.why_not_run);
}

std::vector<const HookRecord*> hooks_behind(const Finding& finding, const StepRecord& step) {
  const auto shows = [&](const HookRecord& hook) { return shows_fault(hook, finding); };
  const bool has_suspect = std::ranges::any_of(step.hooks, shows);
  std::vector<const HookRecord*> hooks;
  for (const HookRecord& hook : step.hooks) {
    const auto is_same = [&](const HookRecord* other) {
      return other->command == hook.command && other->file == hook.file && other->input == hook.input;
    };
    if ((!has_suspect || shows(hook)) && std::ranges::none_of(hooks, is_same)) hooks.push_back(&hook);
  }
  return hooks;
}

std::string_view group_of(std::string_view id) noexcept { return id.substr(0, id.find('/')); }

}  // namespace ttywire
