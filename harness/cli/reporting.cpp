#include "cli/reporting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.hpp"
#include "report/html_report.hpp"
#include "report/json_report.hpp"
#include "report/junit_report.hpp"
#include "report/sarif_report.hpp"
#include "report/text_report.hpp"
#include "suites/adapter/scenario_reader.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"
#include "system/os/files.hpp"

namespace ttywire::cli {
namespace {

std::filesystem::file_status status_of(const std::string& path) {
  std::error_code ignored;  // Reading or writing the file then reports the cause.
  return std::filesystem::status(path, ignored);
}

/// Replaces a file, or the one that a link names. A device or a pipe cannot be replaced, and is written to.
void save(const std::string& path, std::string_view text) {
  if (!is_other(status_of(path))) {
    os::replace_file(exists(status_of(path)) ? std::filesystem::canonical(path) : os::Path(path), text);
  } else if (!os::write_all(os::open_for_writing(path).get(), text)) {
    os::throw_errno("cannot write " + path);
  }
}

}  // namespace

void Reporting::declare_common(Arguments& arguments, std::string_view sample_group) {
  choice_.declare(arguments, sample_group);
  declare_output(arguments);
  arguments.text("--baseline", "FILE", baseline_file_, "Accept the known findings that this file lists");
  arguments.flag("--fail-fast", fails_fast_, "Start no more cases once one has failed");
}

void Reporting::declare_without_goldens(Arguments& arguments, std::string_view sample_group) {
  declare_common(arguments, sample_group);
  arguments.flag("--update", updates_, "Write the baseline from this run");
}

void Reporting::declare(Arguments& arguments) {
  declare_common(arguments, "basic");
  offers_goldens_ = true;
  arguments.text("--golden", "DIR", golden_folder_, "Compare the exact bytes with the golden files in this folder");
  arguments.flag("--update", updates_, "Write the baseline and the golden files from this run");
}

void Reporting::declare_output(Arguments& arguments) {
  arguments.choice("--format", {"text", "json", "junit", "sarif", "html"}, format_, "Output format (default: text)");
  arguments.text("--output", "FILE", output_, "Write the report to this file, and also print it as text");
  arguments.flag("--verbose", is_verbose_, "Show every case's inputs and outputs in full");
  arguments.flag("--strict", is_strict_, "Fail on warnings too");
  arguments.list("--ignore", "RULE", ignored_, "Drop the findings of a rule, a family such as host, or a glob");
}

void Reporting::check_flags() {
  if (output_ == "-") output_.clear();
  if (is_directory(status_of(output_)))
    throw InputError(fmt::format("--output takes a file, and {} is a folder", output_));
  if (const auto status = status_of(golden_folder_); exists(status) && !is_directory(status)) {
    throw InputError(fmt::format("--golden takes a folder, and {} is not one", golden_folder_));
  }
  if (only_lists() && format_ != "text" && format_ != "json") throw InputError("--list has the formats text and json");
  if (updates_ && baseline_file_.empty() && golden_folder_.empty())
    throw InputError(fmt::format("--update needs --baseline FILE{}", offers_goldens_ ? " or --golden DIR" : ""));
  if (updates_ && baseline_file_ == "-") throw InputError("--update cannot write a baseline that comes from stdin");
  for (const std::string& pattern : ignored_)
    std::ranges::copy(select_rules(pattern), std::back_inserter(omitted_.rules));

  if (uses_goldens()) {
    std::set<std::string, std::less<>> built_in;
    for (const Scenario& scenario : load_scenarios()) built_in.insert(scenario.id);
    goldens_.emplace(golden_folder_, std::move(built_in));
  }
  if (baseline_file_.empty()) return;
  if (baseline_file_ == "-" || status_of(baseline_file_).type() != std::filesystem::file_type::not_found) {
    baseline_.emplace(Document::load(baseline_file_));
  } else if (updates_) {
    baseline_.emplace(baseline_file_);
  } else {
    throw InputError(fmt::format("there is no baseline {}; --update writes one", baseline_file_));
  }
}

int Reporting::list() const {
  write_output(format_ == "json" ? json_file_text(choice_.document()) : choice_.text());
  return exit_clean;
}

std::vector<std::string> Reporting::rerun_flags(const std::string& id) const {
  std::vector<std::string> words;
  if (is_strict_) words.emplace_back("--strict");
  for (const std::string& pattern : ignored_) words.insert(words.end(), {"--ignore", pattern});
  if (!baseline_file_.empty()) words.insert(words.end(), {"--baseline", baseline_file_});
  if (!golden_folder_.empty()) words.insert(words.end(), {"--golden", golden_folder_});
  if (!id.empty()) words.insert(words.end(), {"--case", id});
  return words;
}

bool Reporting::would_fail(const CaseResult& result) const {
  if (baseline_ && updates_) return false;  // Whatever fails is about to be listed.
  Findings own = result.findings;
  if (baseline_) std::erase_if(own, [&](const Finding& finding) { return baseline_->accepts(result, finding); });
  if (goldens_ && !updates_ && !result.host.empty()) append(own, goldens_->findings(result));
  sift(own);
  return has_error(own);
}

CaseWatcher Reporting::watch(std::size_t total) {
  planned_ += total;
  return [this, advance = std::make_shared<std::function<void()>>(progress_.counter(total))](const CaseResult& result) {
    (*advance)();
    has_stopped_ = has_stopped_ || (fails_fast_ && would_fail(result));
    return !has_stopped_;
  };
}

void Reporting::sift(Findings& findings) const {
  std::erase_if(findings, [&](const Finding& finding) { return std::ranges::count(omitted_.rules, finding.rule) > 0; });
  for (Finding& finding : findings) {
    if (is_strict_ && finding.severity == Severity::warning) finding.severity = Severity::error;
  }
}

void Reporting::note_omissions(Report& report) {
  std::set<std::string_view> present;
  for (const CaseResult& result : report.cases) present.insert(result.id);
  omitted_.cases = choice_.left_out();
  std::size_t absent = 0;
  for (std::string& id : choice_.chosen()) {
    const bool is_absent = !present.contains(id);
    absent += is_absent ? 1 : 0;
    // After an early stop, a case that ran under one profile may not have run under another.
    if (is_absent || has_stopped_) omitted_.cases.push_back(std::move(id));
  }
  if (has_stopped_) report.not_run = std::max(absent, planned_ - std::min(planned_, report.cases.size()));
}

void Reporting::apply_policies(Report& report) {
  note_omissions(report);
  const auto sift_list = [this](Findings& findings) { sift(findings); };
  report.each_list(sift_list);

  if (baseline_ && updates_ && (baseline_->update(report, omitted_) || !exists(status_of(baseline_file_)))) {
    save(baseline_file_, baseline_->text());
    complain("updated " + baseline_file_);
  }
  if (baseline_) baseline_->apply(report, omitted_);

  const bool is_full_run = !choice_.is_partial();
  if (goldens_ && updates_) {
    if (const std::size_t changed = goldens_->update(report, is_full_run, omitted_.cases); changed > 0) {
      complain(fmt::format("updated {} in {}", counted(changed, "file"), golden_folder_));
    }
  } else if (goldens_) {
    goldens_->compare(report, is_full_run, omitted_.cases);
  }
  report.each_list(sift_list);  // The baseline and the goldens have added findings of their own.
}

std::string Reporting::formatted(const Report& report) const {
  if (format_ == "json") return json_file_text(to_json(report, is_verbose_));
  if (format_ == "junit") return junit_report(report);
  if (format_ == "sarif") return json_file_text(sarif_report(report, TTYWIRE_VERSION, std::filesystem::current_path()));
  if (format_ == "html") return html_report(report);
  return text_report(report, output_.empty() ? stdout_palette() : Palette{}, is_verbose_);
}

void Reporting::write_output(const std::string& text) const {
  if (output_.empty()) {
    print(text);
  } else {
    save(output_, text);
  }
}

int Reporting::finish(Report report) {
  progress_.wipe();
  for (CaseResult& result : report.cases) {
    if (result.host.empty()) result.host = report.host;
  }
  apply_policies(report);
  const auto print_text = [&] {
    if (!output_.empty()) print(text_report(report, stdout_palette(), is_verbose_));
  };
  // The file comes first, since stdout's reader may leave early. If it cannot be written, the verdict still shows.
  try {
    write_output(formatted(report));
  } catch (const std::system_error&) {
    print_text();
    throw;
  }
  print_text();
  if (report.summary().errors > 0) return exit_findings;
  if (report.not_run > 0)
    throw std::runtime_error("--fail-fast stopped for a failure that did not count in the end; run again without it");
  return exit_clean;
}

}  // namespace ttywire::cli
