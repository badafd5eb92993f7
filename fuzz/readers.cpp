// The input is a file, given to the readers of recordings, scenarios, baselines, hosts, plugin manifests, marketplaces
// and settings. Each accepts it as something usable, or refuses it with a cause and a line that the file has.
#include <algorithm>
#include <string>
#include <utility>

#include "base/utf8.hpp"
#include "hosts/host_model.hpp"
#include "hosts/host_reader.hpp"
#include "hosts/loading/hook_lint.hpp"
#include "hosts/loading/marketplace.hpp"
#include "hosts/loading/plugin.hpp"
#include "hosts/loading/shell_words.hpp"
#include "recording/received.hpp"
#include "report/baseline.hpp"
#include "streams/unreadable.hpp"
#include "suites/adapter/scenario_reader.hpp"
#include "support/choices.hpp"
#include "support/target.hpp"
#include "system/files/text.hpp"
#include "system/os/files.hpp"

namespace ttywire::fuzz {
namespace {

void require_line_of(std::string_view file, std::size_t line) {
  require(std::cmp_less_equal(line, std::ranges::count(file, '\n') + 1), "a complaint names a line of the file");
}

/// Any other exception is a bug.
void read_or_refuse(std::string_view file, const auto& read) {
  try {
    read();
  } catch (const DocumentError& error) {
    require(!error.cause.empty(), "a refusal has a cause");
    require_line_of(file, error.line);
  }
}

void try_as_recording(std::string_view file) {
  using recording::Format;
  for (const auto format : {std::optional<Format>(), {Format::asciicast}, {Format::typescript}}) {
    test::Received cut;
    recording::Reader reader(cut, "f", format);
    for (const std::string_view chunk : chunks_of(file)) reader.feed(chunk);
    reader.finish();
    require_same(cut.text, test::read_recording(file, format), "chunking does not change a recording");
  }
}

std::string fault_of(std::string_view file) {
  return recording::encoding_fault(file).value_or(recording::header_fault(file).value_or(""));
}

void try_as_unreadable(std::string_view file) {
  const std::string fault = fault_of(file);
  require(utf8::is_valid(fault) && utf8::find_control(fault) == std::string::npos, "a refusal is plain text", fault);
  require_same(fault_of(std::string("\033[m").append(file)), "", "output that starts with a sequence is not refused");
  const std::string event = "[0, \"o\", " + json::quote(utf8::repair(file)) + "]\n";
  require_same(fault_of("{\"version\": 2, \"width\": 80, \"height\": 24}\n" + event), "",
               "an asciicast is not refused for what its program printed");
}

void require_calls(HostModel& model, const Step& step) {
  const StepCalls calls = model.calls_for(step);
  require(calls.calls.empty() || calls.limit.empty(), "a step that calls a hook is not skipped", calls.limit);
  for (const Call& call : calls.calls) {
    const std::string input = host_json(call.input);
    require(json::parse(input).value.has_value(), "every host can put a step as JSON", input);
  }
}

void try_as_host(const Document& document) {
  for (const Profile& profile : read_host(document).profiles) {
    HostModel model(profile, {"/home", "/home/project", "/plugin"});
    for (const auto& [key, rules] : profile.steps) {
      require_calls(model, {.action = key.first, .variant = key.second, .text = "../${text}", .name = "../x"});
      const std::string path(model.variable("transcript").string());
      require(path.empty() || (path.starts_with("/home/") && !contains(path, "..")), "a transcript stays in its folder",
              path);
    }
    for (const EventRules& event : profile.events) {
      require_calls(model, {.action = Action::hook, .name = event.name, .input = document.root()["values"]});
      static_cast<void>(model.environment(event.name));
    }
  }
}

void require_playable(const Scenario& scenario) {
  require(!scenario.steps.empty(), "a case has a step", scenario.id);
  for (const std::string& path : {scenario.id, scenario.project, scenario.install_in}) {
    require(!path.starts_with('/') && !contains("/" + path + "/", "/../"), "a case stays in its folder", path);
  }
  for (const Host& host : builtin_hosts()) {
    HostModel model(host.newest(), {"/home", "/home/project", "/plugin"});
    for (const Step& step : scenario.steps) {
      if (step.text.size() <= 10'000) require_calls(model, step);  // Longer text takes no other path, only longer.
    }
  }
}

void try_as_scenarios(const Document& document) {
  const std::vector<Scenario> scenarios = read_scenarios(document);
  if (scenarios.empty()) return;
  require_playable(scenarios.front());
  require_playable(scenarios.back());
}

void try_as_baseline(const Document& document) {
  const std::string written = Baseline(document).text();
  require_same(Baseline(Document("f", written)).text(), written, "a baseline reads back as it was written");
}

void require_usable(std::string_view file, const HookSet& set) {
  for (const Finding& finding : set.findings) {
    require_line_of(file, finding.line);
    require(!finding.message.empty() && !finding.fix.empty(), "a finding has a cause and a fix");
  }
  for (const HookGroup& group : set.groups) {
    for (const Hook& hook : group.hooks) {
      require_line_of(file, hook.line);
      for (const Word& word : words_of(hook)) require(word.quotes.size() == word.text.size(), "each byte has a quote");
      if (!hook.why_not_run.empty()) continue;
      require(!hook.command.empty() && hook.command.find('\0') == std::string::npos, "a hook has a command");
      require(!hook.timeout || hook.timeout->count() > 0, "a timeout is above 0");
    }
  }
}

/// A manifest names files, and a made-up name must not lead out of the scratch folder.
bool may_leave_folder(const json::Value& value, bool is_path) {
  std::string text(value.string());
  std::erase_if(text, [](char byte) { return byte == '"' || byte == '\''; });
  return contains(text, "..") || (is_path && text.starts_with('/')) ||
         std::ranges::any_of(value.items(), [&](const auto& item) { return may_leave_folder(item, is_path); }) ||
         std::ranges::any_of(value.members(),
                             [](const auto& member) { return may_leave_folder(member.value, member.key == "hooks"); });
}

void try_as_manifest(std::string_view file, const Document& document) {
  if (may_leave_folder(document.root(), false)) return;
  static const os::TempDir scratch;
  const os::Path plugin = scratch.path() / "plugin";
  const bool is_plugin_file = document.root().find("name") != nullptr;
  std::filesystem::remove_all(plugin);
  os::append_to_file(plugin / "crlf.sh", "true\r\n");
  if (!is_plugin_file) os::append_to_file(plugin / "hooks/hooks.json", file);
  for (const Host& host : builtin_hosts()) {
    const Profile& profile = host.newest();
    if (profile.runtime != Runtime::process) continue;
    if (is_plugin_file) os::append_to_file(plugin / profile.plugin.manifest(), file);
    HookSet set = read_plugin(profile, plugin);
    lint_plugin(profile, set, plugin);
    require_usable(file, set);
  }
}

void try_as_marketplace(std::string_view file) {
  static const os::TempDir scratch;
  const Profile& profile = builtin_hosts().front().get().newest();
  os::replace_file(scratch.path() / profile.plugin.marketplace_file, file);
  os::replace_file(scratch.path() / profile.plugin.hooks_file(), "{}");
  Subjects subjects;
  read_marketplace(profile, scratch.path(), subjects);
  for (const Finding& finding : subjects.findings) require_line_of(file, finding.line);
  for (const Subject& subject : subjects.list) {
    require(subject.path.string().starts_with(scratch.path().string()), "a plugin lies in its marketplace",
            subject.path.string());
  }
}

/// Only the reader: the commands of settings name files anywhere.
void try_as_settings(std::string_view file) {
  static const os::TempDir scratch;
  for (const Host& host : builtin_hosts()) {
    const Profile& profile = host.newest();
    for (const auto& [name, scope] : profile.settings.files) {
      if (scope != SettingsScope::anywhere) continue;
      const os::Path path = scratch.path() / profile.settings.folder / name;
      os::replace_file(path, file);
      require_usable(file, read_settings(profile, path));
    }
  }
}

void fuzz_readers(std::string_view file) {
  try_as_recording(file);
  try_as_unreadable(file);
  if (contains(file, "hooks") || contains(file, "notify")) try_as_settings(file);
  if (contains(file, "plugins")) try_as_marketplace(file);
  read_or_refuse(file, [&] {
    const Document document("f", file);
    read_or_refuse(file, [&] { try_as_scenarios(document); });
    read_or_refuse(file, [&] { try_as_baseline(document); });
    read_or_refuse(file, [&] { try_as_host(document); });
    if (document.root().find("hooks") != nullptr) try_as_manifest(file, document);
  });
}

const Target readers_target("readers", fuzz_readers);

}  // namespace
}  // namespace ttywire::fuzz
