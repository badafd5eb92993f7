#include "hosts/module/module_adapter.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

#include "base/utf8.hpp"
#include "hosts/embedded.hpp"
#include "hosts/module/module_files.hpp"
#include "hosts/module/module_shape.hpp"
#include "system/files/document.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

namespace fs = std::filesystem;
using json::Value;

constexpr std::string_view script_folder = "harness/hosts/module/";
/// Baselines store the shortened message, so a change here would make their entries stale.
constexpr std::size_t max_fault_message = 326;

std::string_view script_of(ModuleInterface kind) {
  if (kind == ModuleInterface::pi) return "pi.mjs";
  return kind == ModuleInterface::opencode2 ? "opencode2.mjs" : "opencode1.mjs";
}

/// A module that imports a file of its own counts, since that file is not read here.
bool may_use_bun(const ModulePart& part) {
  static const RE2 use(R"(\$[`.(,:}\s]|\bBun\.|["']bun(:\w+)?["']|\b(from|import)[\s(]*["']\.)", RE2::Latin1);
  return is_typescript(part.file) || RE2::PartialMatch(shape_of(part.file).source, use);
}

/// For a machine on which `runtime_for` finds nothing.
std::string no_runtime_cause(const std::vector<ModulePart>& parts) {
  const auto typed = std::ranges::find_if(parts, is_typescript, &ModulePart::file);
  return fmt::format("{} needs {}, which is not on the PATH",
                     (typed != parts.end() ? *typed : parts[0]).file.filename().string(),
                     typed != parts.end() ? "Bun (bun) to run TypeScript" : "Node.js (node) to run JavaScript");
}

/// Prefers Bun, which loads modules as these hosts do, except for OpenCode 1's plain JavaScript. Without Bun, Node is
/// tried, and the driver says what it cannot run. A single OpenCode 1 plugin in TypeScript always needs Bun.
std::vector<std::string> runtime_for(ModuleInterface kind, const std::vector<ModulePart>& parts, bool is_settings) {
  const std::string_view path = os::environment_variable("PATH");
  const bool is_first = kind == ModuleInterface::opencode1;
  const auto bun = os::find_program("bun", path);
  const auto node = os::find_program("node", path);
  if (bun && (!node || !is_first || std::ranges::any_of(parts, may_use_bun)))
    return {fs::absolute(*bun), "--no-install"};
  if (node && (is_settings || !is_first || std::ranges::none_of(parts, is_typescript, &ModulePart::file)))
    return {fs::absolute(*node), "--no-warnings"};
  if (!is_settings) throw std::runtime_error(no_runtime_cause(parts));
  return {};
}

/// Empty for the whole folder.
os::Path installed_path(const std::vector<ModulePart>& parts, bool is_package) {
  if (is_package) return {};
  if (parts.back().is_tui) return parts.back().file.parent_path();
  return parts.size() == 1 ? parts[0].file : os::Path();
}

/// What the sessions of one adapter share.
struct SharedModule {
  std::vector<ModulePart> parts;     ///< Below the adapter's root.
  std::vector<std::string> runtime;  ///< Empty if none is installed.
  mutable std::mutex mutex;
  mutable std::set<std::string> callbacks;                ///< Known only once some case has loaded the plugin.
  mutable std::map<std::string, std::string> unrunnable;  ///< The parts that this runtime cannot run, and why.
};

/// For a user's plugins on a machine that has no runtime for them. The hooks of other hosts are still checked.
class SkippedSession final : public AdapterSession {
 public:
  explicit SkippedSession(std::string reason) : reason_(std::move(reason)) {}

  StepOutput run_step(const Step& /*step*/, const StepCalls& /*calls*/) override { return {.not_judged = reason_}; }

 private:
  std::string reason_;
};

class ModuleSession final : public AdapterSession {
 public:
  ModuleSession(const CaseContext& context, const HostModel& model, const SharedModule& shared)
      : shared_(shared), context_(context), model_(model), pty_(*context.pty) {
    const std::string folder = context.folders.home + "/.ttywire/";
    for (const std::string_view script :
         {std::string_view("driver.mjs"), std::string_view("loader.mjs"), script_of(rules().kind)}) {
      os::append_to_file(folder + std::string(script),
                         embedded_text(host_files(), fmt::format("{}{}", script_folder, script)));
    }
    std::vector<std::string> argv = shared.runtime;
    argv.insert(argv.end(), {folder + "driver.mjs", std::string(script_of(rules().kind))});
    // In pi and in OpenCode 2's TUI, stderr is the terminal too.
    if (rules().kind != ModuleInterface::opencode1 && context.has_terminal)
      argv.insert(argv.begin(), {"/bin/sh", "-c", R"(exec "$@" 2>&1)", "sh"});
    Launch launch{.command = {std::move(argv), context.environment, context.folders.project},
                  .has_terminal = context.has_terminal,
                  .is_resident = true};
    launch.command.environment.merge(model.environment(""));
    pty_.begin({.launches = {launch}, .grace = context.timeouts->grace("exit"), .repaints = context.repaints});
  }

  StepOutput run_step(const Step& step, const StepCalls& calls) override {
    StepOutput output;
    if (!std::exchange(is_loaded_, true)) {
      load(output);
      not_loaded_ = not_run_;
      if (rules().always_starts && step.action != Action::start && step.action != Action::hook) start_silently(output);
    }
    not_run_ = not_loaded_;
    if (!output.is_aborted) play(step, calls, output);
    // The plugin that could not run may be the one that would have sent something.
    if (!not_run_.empty() && std::ranges::all_of(output.written, &std::string::empty, &Sequence::bytes))
      output.not_judged = not_run_;
    return output;
  }

  StepOutput close() override {
    StepOutput output;
    if (has_ended_) return output;
    exchange("dispose", Value::object({{"close", true}}), output);
    if (!has_ended_) end(output);
    return output;
  }

 private:
  [[nodiscard]] const decltype(Profile::module)& rules() const { return context_.profile->module; }

  void load(StepOutput& output) {
    const os::Path root = context_.folders.root;
    Value parts = Value::array();
    for (const ModulePart& part : shared_.parts) {
      parts.items().push_back(Value::object(
          {{"file", (root / part.file).string()}, {"name", part.file.string()}, {"is_tui", part.is_tui}}));
    }
    const Value place = Value::object({{"parts", std::move(parts)},
                                       {"directory", context_.folders.project},
                                       {"version", context_.profile->version},
                                       {"has_terminal", context_.has_terminal},
                                       {"opens_tty", context_.profile->terminal.has_tty},
                                       {"is_package", fs::exists(root / "package.json")},
                                       {"checks_versions", context_.checks_versions}});
    exchange("load", Value::object({{"load", place}}), output);
  }

  /// The case begins later, so what the plugin sends at the start is not part of it.
  void start_silently(StepOutput& output) {
    if (output.is_aborted) return;
    const Step start{.label = "start"};
    play(start, HostModel(model_).calls_for(start), output);
    output = {.findings = std::move(output.findings), .is_aborted = output.is_aborted};
  }

  /// The input of one of several requests that are made at once.
  [[nodiscard]] Value with_own_ids(const Value& args, unsigned copy) const {
    if (copy == 0) return args;
    std::string text = host_json(args);
    for (const std::string& pattern : rules().request_ids) {
      const std::string id = fill_text(pattern, [&](std::string_view name) { return &model_.variable(name); });
      text = replace_all(text, json::quote(id), json::quote(fmt::format("{}{}", id, copy)));
    }
    return json::parse(text).value.value_or(args);
  }

  void play(const Step& step, const StepCalls& calls, StepOutput& output) {
    const Profile& profile = *context_.profile;
    Value requests = Value::array();
    std::vector<HookRecord> hooks;
    for (const Call& call : calls.calls) {
      const std::string callback = step.action == Action::hook ? call.event : profile.event(call.event).callback;
      for (unsigned copy = 0; copy < step.at_once; ++copy) {
        Value args = with_own_ids(call.input, copy);
        hooks.push_back({.event = call.event, .input = host_json(args)});
        requests.items().push_back(
            Value::object({{"name", callback}, {"event", call.event}, {"args", std::move(args)}}));
      }
    }
    const Value state = Value::object({{"session", model_.variable("session")},
                                       {"transcript", model_.variable("transcript")},
                                       {"sessions", Value::object(model_.variable("sessions").members())},
                                       {"hold_messages", step.variant == Variant::overtaken}});
    const Value reply = exchange(step.label, Value::object({{"calls", std::move(requests)}, {"state", state}}), output);
    const std::vector<Value>& times = reply["elapsed_us"].items();
    for (std::size_t index = 0; index < hooks.size(); ++index) {
      const std::optional<std::int64_t> time = index < times.size() ? times[index].integer() : 0;
      if (!time || (step.action != Action::hook && profile.event(hooks[index].event).is_hidden)) continue;
      hooks[index].elapsed = std::chrono::microseconds(*time);
      output.hooks.push_back(std::move(hooks[index]));
    }
  }

  /// Takes over what the driver says of the plugin. driver.mjs describes each member.
  void read_reply(const Value& reply, StepOutput& output) {
    const auto text = [&](const Value& value) { return replace_all(value.string(), context_.folders.root, "."); };
    {
      const std::scoped_lock lock(shared_.mutex);
      for (const Value& name : reply["callbacks"].items()) shared_.callbacks.emplace(name.string());
      for (const auto& [part, reason] : reply["needs_bun"].members()) {
        not_run_ = fmt::format("{} cannot be checked: {}", part, text(reason));
        if (!context_.is_settings) throw std::runtime_error(not_run_);
        shared_.unrunnable.emplace(part, text(reason));
      }
    }
    for (const Value& error : reply["errors"].items()) {
      output.findings.push_back({"host/exception", "a callback threw", std::string(error.string())});
      output.missed_terminal |= !context_.profile->terminal.has_tty && contains(error.string(), "/dev/tty");
    }
    for (const Value& fault : reply["faults"].items()) {
      Finding& finding =
          output.findings.emplace_back(Finding{"manifest/module", abridge(text(fault["message"]), max_fault_message)});
      if (fault["is_warning"].is_true()) finding.severity = Severity::warning;
      if (fault.find("fix") != nullptr) finding.fix = fault["fix"].string();
    }
    output.loss_cause = reply["loss"]["cause"].string();
    output.loss_fix = reply["loss"]["fix"].string();
    output.repeat_cause = reply["repeat"]["cause"].string();
    output.repeat_fix = reply["repeat"]["fix"].string();
    if (reply.find("not_judged") != nullptr) output.not_judged = reply["not_judged"].string();
    if (!output.written.back().bytes.empty()) return;
    if (reply.find("unmodelled_route") != nullptr) output.not_judged = reply["unmodelled_route"].string();
    if (reply["busy"].is_true() && context_.protocol == Protocol::notify && rules().kind != ModuleInterface::opencode1)
      output.not_judged = "the plugin still had a timer or other work pending when the step ended";
  }

  /// Where a plugin can read the terminal's input, it may ask for reports of the focus.
  std::string take_output() {
    std::string bytes = pty_.take_output();
    if (rules().kind == ModuleInterface::opencode1) return bytes;
    return replace_all(replace_all(bytes, "\x1b[?1004h", ""), "\x1b[?1004l", "");
  }

  Value exchange(const std::string& what, Value request, StepOutput& output) {
    HookTimeouts& timeouts = *context_.timeouts;
    request.set("grace_ms", timeouts.grace("callback").count());
    const auto line = pty_.ask_resident(host_json(request), timeouts.timeout(what) + timeouts.grace("callback"));
    output.written.push_back({context_.has_terminal ? Route::tty : Route::ancestor_tty, take_output()});
    Value reply = json::parse(line.value_or("")).value.value_or(Value());
    const bool hung = reply["stuck"].is_true() || (!line && !pty_.resident_left());
    timeouts.record(what, hung, false);
    timeouts.record("callback", false, reply["busy"].is_true());

    read_reply(reply, output);
    if (hung)
      output.findings.push_back({"host/timeout", "a callback never finished", "--timeout sets how long ttywire waits"});
    if (!line || hung || reply["is_lost"].is_true()) {
      const bool died = !line && !hung && !pty_.flooded();
      if (!died) pty_.cancel();
      const Outcome outcome = end(output);
      if (died) {
        output.findings.push_back(
            {"host/exit-status", fmt::format("the plugin ended its host, with status {}", outcome.status.code)});
      }
      output.is_aborted = true;
    }
    return reply;
  }

  Outcome end(StepOutput& output) {
    has_ended_ = true;
    pty_.dismiss_resident();
    const BatchResult result = pty_.finish().value_or(BatchResult{.outcomes = {Outcome{}}});
    output.used_network = result.used_network;
    judge_pty(pty_, result.leftovers, output);
    context_.timeouts->record("exit", false, !result.leftovers.empty());

    const Outcome& outcome = result.outcomes.at(0);
    if (outcome.flooded) output.findings.push_back({"host/output-flood", "the plugin printed more than 16 MiB"});
    if (!outcome.out.empty()) {
      output.written.push_back({Route::standard_output, outcome.out});
      output.findings.push_back({"host/stdout", "with no terminal, the plugin writes into the host's piped stdout",
                                 abridge(outcome.out, 200), Severity::error,
                                 "send nothing where /dev/tty does not open"});
    }
    if (!utf8::trim(outcome.err).empty()) {
      output.findings.push_back({"host/stderr", "the plugin wrote to the host's stderr",
                                 abridge(utf8::trim(outcome.err), 400), Severity::warning,
                                 rules().kind == ModuleInterface::opencode1
                                     ? "log through client.app.log"
                                     : "write nothing where the host runs without a terminal"});
    }
    return outcome;
  }

  const SharedModule& shared_;
  const CaseContext& context_;
  const HostModel& model_;
  HostPty& pty_;
  bool is_loaded_ = false;
  bool has_ended_ = false;
  std::string not_loaded_;  ///< Why one of several plugins could not be loaded.
  std::string not_run_;     ///< Why one of several plugins did not take part in this step.
};

class ModuleAdapter final : public Adapter {
 public:
  [[nodiscard]] std::unique_ptr<AdapterSession> start_session(const CaseContext& context,
                                                              const HostModel& model) const override {
    if (shared.runtime.empty()) return std::make_unique<SkippedSession>(no_runtime_cause(shared.parts));
    return std::make_unique<ModuleSession>(context, model, shared);
  }

  [[nodiscard]] std::vector<ConfiguredHook> hooks_found(const Profile& profile) const override {
    std::vector<ConfiguredHook> found;
    found.reserve(shared.callbacks.size() + shared.unrunnable.size());
    for (const auto& [part, reason] : shared.unrunnable) found.push_back({.event = part, .why_not_run = reason});
    for (const std::string& name : shared.callbacks) {
      found.push_back({.event = name, .why_not_run = std::string(profile.module.never_called[name].string())});
    }
    return found;
  }

  SharedModule shared;
};

}  // namespace

std::unique_ptr<Adapter> load_module(const Profile& profile, const Subject& subject) {
  auto adapter = std::make_unique<ModuleAdapter>();
  // A link to one file stands for that file, whose imports lie beside it.
  const bool is_link = is_module_file(subject.path) && fs::is_symlink(subject.path);
  adapter->root = canonical(subject.path);
  try {
    ModuleFiles files = find_module_files(profile, subject.path);
    if (files.parts.empty() && files.findings.empty()) {
      throw InputError(
          fmt::format("{} has no {} module: build it, or name its entry file", subject.path.string(), profile.product));
    }
    adapter->root = is_link ? adapter->root.parent_path() : canonical(files.root);
    adapter->findings = std::move(files.findings);
    adapter->is_settings = subject.is_settings || files.is_collection;
    adapter->is_loadable = !files.parts.empty();
    if (!adapter->is_loadable) return adapter;
    adapter->manifest = files.parts[0].file;
    adapter->shared.runtime = runtime_for(profile.module.kind, files.parts, adapter->is_settings);
    for (const ModulePart& part : files.parts) {
      adapter->needed_paths.push_back(canonical(part.file).parent_path());
      const std::string source = adapter->is_settings ? shape_of(part.file).source : "";
      adapter->misses_home |= contains(source, "env.HOME") || contains(source, "homedir(") || contains(source, "~/");
      adapter->shared.parts.push_back(
          {is_link ? canonical(part.file).filename() : part.file.lexically_relative(files.root.lexically_normal()),
           part.is_tui});
    }
    adapter->module_path = installed_path(adapter->shared.parts,
                                          !is_module_file(subject.path) && fs::exists(adapter->root / "package.json"));
  } catch (const DocumentError& error) {
    adapter->is_loadable = false;
    adapter->findings.push_back({.rule = "manifest/invalid",
                                 .message = error.what(),
                                 .fix = "make package.json valid JSON",
                                 .file = error.file,
                                 .line = error.line});
  }
  return adapter;
}

}  // namespace ttywire
