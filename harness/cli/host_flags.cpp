#include "cli/host_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "hosts/host_reader.hpp"
#include "hosts/module/module_likeness.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {
namespace {

std::vector<std::string> other_version_remarks(const Profile& chosen, const os::Path& path) {
  std::vector<std::string> remarks;
  for (const std::string& other : hosts_by_shape(chosen.slug, path)) {
    if (other == chosen.host_name()) continue;
    remarks.push_back(
        fmt::format("It is also written for {}; check that with --host {}.", find_host(other).newest().name(), other));
  }
  return remarks;
}

std::vector<std::string> verification_remarks(const Profile& profile) {
  std::vector<std::string> remarks;
  if (!profile.is_verified)
    remarks.push_back(profile.product +
                      " is not verified, so the real agent may behave differently from its host file.");
  std::vector<std::string_view> facts;
  facts.reserve(profile.unknown.size());
  for (const auto& [fact, words] : profile.unknown) facts.emplace_back(words);
  if (!facts.empty())
    remarks.push_back(
        fmt::format("Not known of {}, so either behaviour passes: {}.", profile.product, join(facts, "; ")));
  return remarks;
}

/// The hosts that a report names, each once.
struct ReportedHosts {
  std::vector<std::string> ids;
  std::vector<std::string> names;

  void add(const std::vector<Profile>& versions, Report& report) {
    const Profile& first = versions[0];
    const std::string id = versions.size() > 1 ? first.slug + "@all" : first.id();
    if (std::ranges::count(ids, id) > 0) return;
    ids.push_back(id);
    names.push_back(versions.size() > 1 ? "every version of " + first.product : first.name());
    if (!first.is_verified) names.back() += " (not verified)";
    add_to_report(report, "", {}, verification_remarks(versions.back()));
  }

  [[nodiscard]] std::string text(bool lends_terminal) const {
    return (names.empty() ? "no host" : join(names, " and ")) + (lends_terminal ? " with a lent terminal" : "");
  }
};

}  // namespace

void require_one_subject(const std::string& path, const std::vector<std::string>& command) {
  if (path.empty() == command.empty())
    throw InputError("name a plugin's folder or a settings file, or a command after --, but not both");
}

void add_to_report(Report& report, const std::string& subject, const Findings& findings,
                   const std::vector<std::string>& remarks) {
  for (Finding finding : findings) {
    finding.subject = subject;
    const auto place = [](const Finding& each) { return std::tie(each.subject, each.message, each.file, each.line); };
    if (std::ranges::count(report.findings, place(finding), place) == 0) report.findings.push_back(std::move(finding));
  }
  for (const std::string& remark : remarks) {
    std::string line = subject.empty() ? remark : fmt::format("{}: {}", subject, remark);
    if (std::ranges::count(report.remarks, line) == 0) report.remarks.push_back(std::move(line));
  }
}

Host load_host(const std::string& id, const std::string& file) {
  if (file.empty()) return find_host(id);
  Host host = read_host(Document::load(file, max_host_file));
  if (const std::string name = id.substr(0, id.find('@')); !id.empty() && name != host.newest().slug) {
    throw InputError(fmt::format("{} describes the host {}, not {}", file, host.newest().slug, name));
  }
  return host;
}

void HostFlags::declare(Arguments& arguments, const std::string& host_help) {
  arguments.text("--host", "NAME[@VERSION]", host_, host_help);
  arguments.text("--host-file", "FILE", host_file_, "Use the host that this file describes");
  arguments.flag("--lend-tty", lends_terminal_, "Let /dev/tty open even where the real host does not");
}

std::vector<Profile> HostFlags::profiles(const std::string& id, const os::Path& path) const {
  const std::vector<std::string> ids =
      host_file_.empty() && !contains(id, "@") ? hosts_by_shape(id, path) : std::vector{id};
  std::vector<Profile> chosen;
  if (compares_versions()) {
    for (const std::string& each : ids)
      std::ranges::copy(load_host(each, host_file_).profiles, std::back_inserter(chosen));
  } else {
    chosen.push_back(load_host(ids[0], host_file_).profile(ids[0]));
  }
  for (Profile& profile : chosen) {
    profile.terminal.has_tty |= lends_terminal_;
    if (lends_terminal_) profile.terminal.unreachable.clear();
  }
  return chosen;
}

Targets HostFlags::load(const std::string& path, const std::vector<std::string>& command,
                        const VersionFinder& installed) const {
  std::string id = compares_versions() ? host_.substr(0, host_.find('@')) : host_;
  if (id == "all") id.clear();
  const bool is_named = !id.empty() || !host_file_.empty();
  if (!is_named && !command.empty()) throw InputError("with a command, name the host too, as in --host claude@all");
  const std::vector<Profile> named = is_named ? profiles(id, path) : std::vector<Profile>();
  const Subjects subjects =
      command.empty() ? find_subjects(path, is_named ? &named.back() : nullptr) : Subjects{{Subject{}}};

  Targets targets{.report = {.subject = command.empty() ? path : shell_command(command),
                             .findings = subjects.findings,
                             .remarks = subjects.remarks}};
  Report& report = targets.report;
  ReportedHosts hosts;
  for (const Subject& subject : subjects.list) {
    const std::string host = is_named ? id : subject.host;
    std::vector<Profile> chosen = is_named && !subject.is_settings ? named : profiles(host, subject.path);
    if (installed) chosen = profiles(chosen.back().slug + "@" + installed(chosen.back()), subject.path);
    const std::string name = subjects.list.size() > 1 ? subject.name : "";
    for (const Profile& profile : chosen) {
      const Target& target = targets.list.emplace_back(
          Target{name, profile, command.empty() ? load_subject(profile, subject) : load_command(profile, command)});
      add_to_report(report, target.name, target.adapter->findings, target.adapter->remarks);
    }
    if (host_file_.empty() && !contains(id, "@") && !compares_versions() && !installed)
      add_to_report(report, targets.list.back().name, {}, other_version_remarks(chosen[0], subject.path));
    const Adapter& newest = *targets.list.back().adapter;
    report.hooks.insert(report.hooks.end(), newest.hooks.begin(), newest.hooks.end());
    if (report.manifest.empty()) report.manifest = newest.manifest;
    hosts.add(chosen, report);
  }
  report.host = join(hosts.ids, ",");
  report.host_name = hosts.text(lends_terminal_);
  return targets;
}

std::vector<std::string> HostFlags::rerun_flags(const std::string& version) const {
  std::vector<std::string> words;
  if (!host_file_.empty()) words.insert(words.end(), {"--host-file", host_file_});
  if (!host_.empty()) words.insert(words.end(), {"--host", compares_versions() ? version : host_});
  if (lends_terminal_) words.emplace_back("--lend-tty");
  return words;
}

}  // namespace ttywire::cli
