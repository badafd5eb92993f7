#include "report/html_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/base64.hpp"
#include "base/hex.hpp"
#include "report/embedded.hpp"
#include "report/escaping.hpp"
#include "report/html_evidence.hpp"
#include "report/overview.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

constexpr std::string_view style_path = "harness/report/page.css";
constexpr std::string_view script_path = "harness/report/page.js";

/// The source expression by which a content security policy allows this one inline file.
std::string policy_source(std::string_view path) {
  const auto file = std::ranges::find(report_files(), path, &EmbeddedFile::path);
  return fmt::format("'sha256-{}'", base64::encode(hex::decode(file->sha256).value()));
}

class Page {
 public:
  explicit Page(const Report& report) : report_(report) {}

  [[nodiscard]] std::string text() const {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src {}; script-src {}; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{} {} · ttywire</title>
<style>{}</style>
</head>
<body>
{}{}<main>
{}{}{}{}{}</main>
<script type="module">{}</script>
</body>
</html>
)",
                       policy_source(style_path), policy_source(script_path), outcome(), markup(report_.subject),
                       embedded_text(report_files(), style_path), header(), filter(), causes(), hooks(),
                       table("Where the profiles differ", profile_table(report_)),
                       table("Latency", latency_table(report_)), cases(), embedded_text(report_files(), script_path));
  }

 private:
  [[nodiscard]] std::string_view outcome() const { return run_label(run_verdict(total_)); }

  [[nodiscard]] std::string header() const {
    const auto figure = [](std::string_view kind, std::size_t count, std::string_view label) {
      return fmt::format("<li class=\"{}\"><b>{}</b> {}</li>", count == 0 ? "none" : kind, count, label);
    };
    std::string remarks;
    for (const std::string& remark : remarks_of(report_))
      remarks += fmt::format("<p class=\"remark\">{}</p>\n", markup(remark));
    return fmt::format(
        "<header>\n<div><h1><span class=\"badge {}\">{}</span> {}</h1>\n<p>Checked by ttywire under {}</p></div>\n"
        "<ul class=\"figures\">{}{}{}</ul>\n</header>\n{}",
        name(run_verdict(total_)), outcome(), markup(report_.subject), markup(judged_under(report_)),
        figure("pass", total_.passed, "passed"), figure("fail", total_.failed, "failed"),
        figure("skip", total_.skipped, "skipped"), remarks);
  }

  /// Hidden until the script, without which it does nothing, fills in the groups.
  [[nodiscard]] static std::string filter() {
    return R"(<div id="filter" role="search" hidden>
<input id="text" type="search" placeholder="Filter by case, rule or text" aria-label="Text">
<select id="verdict" aria-label="Verdict"><option value="">Any verdict</option><option>fail</option><option>pass</option><option>skip</option></select>
<select id="group" aria-label="Group"><option value="">Any group</option></select>
<output id="count"></output>
</div>
)";
  }

  [[nodiscard]] std::string anchor(const CaseResult& result) const {
    return fmt::format("case-{}", &result - report_.cases.data() + 1);
  }

  [[nodiscard]] std::string host_note(const CaseResult& result) const {
    return has_several_hosts_ ? fmt::format(" <small>{}</small>", markup(result.host)) : "";
  }

  [[nodiscard]] static std::string rerun_row(const CaseResult& result) {
    return html::row("rerun", fmt::format("<kbd>{}</kbd>", markup(result.rerun)));
  }

  [[nodiscard]] std::string cause_rows(const Cause& cause) const {
    const Finding& finding = *cause.finding;
    if (cause.cases.empty()) {
      std::string rows = html::evidence(finding, nullptr);
      for (const Finding* other : std::span(cause.places).subspan(1)) {
        rows += html::row("also in", fmt::format("<code>{}</code>", markup(file_and_line(*other))));
      }
      return rows;
    }
    const CaseResult& first = *cause.cases.front();
    std::string links;
    for (const CaseResult* result : cause.cases) {
      links += fmt::format("<a href=\"#{}\">{}{}</a> ", anchor(*result), markup(result->id), host_note(*result));
    }
    const StepRecord* step = finding.step ? &first.steps.at(*finding.step) : nullptr;
    return html::row("in", fmt::format("<div class=\"links\">{}</div>", links)) +
           (first.steps.size() > 1 ? html::timeline(first) : "") + html::evidence(finding, step) + rerun_row(first);
  }

  [[nodiscard]] std::string causes() const {
    const std::vector<Cause> all = report_.causes();
    if (all.empty()) return "";
    std::string items;
    for (std::size_t index = 0; index < all.size(); ++index) {
      const Cause& cause = all[index];
      // Closed, the others are a summary.
      items += fmt::format("<details class=\"cause\"{}><summary>{}<small>{}</small></summary>\n<dl>{}</dl></details>\n",
                           index == 0 && cause.finding->fails() ? " open" : "", html::headline(*cause.finding),
                           markup(extent_of(cause)), cause_rows(cause));
    }
    return fmt::format(
        "<section><h2>Causes, worst first <small>{}</small></h2>\n<div class=\"list\">\n{}</div></section>\n",
        tally(all), items);
  }

  [[nodiscard]] std::string hooks() const {
    std::string rows;
    for (const ConfiguredHook* hook : hooks_to_name(report_))
      rows += html::row(hook->ran ? "ran" : "not run", fmt::format("<code>{}</code>", markup(hook_line(*hook))));
    if (rows.empty()) return "";
    return fmt::format("<section><h2>Hooks</h2>\n<dl class=\"list\">\n{}</dl></section>\n", rows);
  }

  [[nodiscard]] static std::string table(std::string_view title, const Table& rows) {
    if (rows.empty()) return "";
    std::string body;
    for (const auto& row : rows) {
      const std::string_view tag = body.empty() ? "th" : "td";
      body += "<tr>";
      for (const std::string& cell : row) {
        const bool is_verdict =
            cell == name(Verdict::pass) || cell == name(Verdict::fail) || cell == name(Verdict::skip);
        body += fmt::format("<{0}>{1}</{0}>", tag, is_verdict ? html::badge(cell) : markup(cell));
      }
      body += "</tr>\n";
    }
    return fmt::format("<section><h2>{}</h2>\n<div class=\"list\"><table>\n{}</table></div></section>\n", title, body);
  }

  [[nodiscard]] std::string cases() const {
    std::string items;
    for (const CaseResult& result : report_.cases) {
      const std::string_view verdict = name(result.verdict());
      const std::string skipped = result.skip_reason.empty() ? "" : html::row("skipped", markup(result.skip_reason));
      items += fmt::format(
          "<details class=\"case\" id=\"{}\" data-verdict=\"{}\" data-group=\"{}\">"
          "<summary>{} <code>{}{}</code> <span class=\"about\">{}</span>{}</summary>\n<dl>{}{}{}</dl>\n{}</details>\n",
          anchor(result), verdict, markup(group_of(result.id)), html::badge(verdict), markup(result.id),
          host_note(result), markup(result.about), html::strip(result), skipped, html::timeline(result),
          rerun_row(result), html::steps(result));
    }
    return fmt::format("<section><h2>Cases</h2>\n<div class=\"list\">\n{}</div></section>\n", items);
  }

  const Report& report_;
  Summary total_ = report_.summary();
  bool has_several_hosts_ = report_.hosts().size() > 1;
};

}  // namespace

std::string html_report(const Report& report) { return Page(report).text(); }

}  // namespace ttywire
