#include "hosts/process/hook_adapter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "hosts/loading/hook_files.hpp"
#include "hosts/loading/hook_lint.hpp"
#include "hosts/loading/plugin.hpp"
#include "hosts/process/matcher.hpp"
#include "hosts/process/reply.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

/// Hooks that are equal in this run once, under a host that merges them.
auto identity_of(const Hook& hook) { return std::tie(hook.command, hook.args, hook.name); }

class HookAdapter final : public Adapter {
 public:
  [[nodiscard]] std::unique_ptr<AdapterSession> start_session(const CaseContext& context,
                                                              const HostModel& model) const override;
  [[nodiscard]] const HookSet* hook_set() const override { return &set; }
  /// Fills in what the report shows of `set`.
  void describe(const Profile& profile);

  HookSet set;
  HookFiles files;
  std::string own_base;  ///< The home or project that holds the settings, with a slash at its end.
};

/// What a host does about one call.
struct Selection {
  std::vector<const Hook*> hooks;
  bool is_sequential = false;
  std::string cause;  ///< Why there is no hook, if there is none.
  std::string fix;
  bool is_explained = false;  ///< A hook is listed for the event, and is left out.
};

class HookSession final : public AdapterSession {
 public:
  HookSession(const HookAdapter& adapter, const CaseContext& context, const HostModel& model)
      : adapter_(adapter), context_(context), profile_(*context.profile), model_(model) {
    adapter.files.install(context.folders);
  }

  StepOutput run_step(const Step& step, const StepCalls& calls) override {
    StepOutput output;
    StepOutput loss;
    for (const Call& call : calls.calls) {
      std::string input = host_json(requested_input(call));
      if (step.variant == Variant::cut_off) input.resize(input.size() - 4);
      if (profile_.process.ends_input_with_newline && !is_program(call)) input += '\n';

      const Selection selection = select(call);
      const std::span<const Hook* const> all = selection.hooks;
      const std::size_t size = selection.is_sequential ? 1 : all.size();
      for (std::size_t first = 0; first < all.size() && !output.is_aborted; first += size) {
        const std::span<const Hook* const> batch = all.subspan(first, size);
        std::vector<const Hook*> hooks;
        for (unsigned copy = 0; copy < step.at_once; ++copy) hooks.insert(hooks.end(), batch.begin(), batch.end());
        run(hooks, call, input, output);
      }
      note_cause(call, selection, loss);
    }
    if (output.loss_cause.empty() && !loss.loss_cause.empty()) {
      output.loss_cause = std::move(loss.loss_cause);
      output.loss_fix = std::move(loss.loss_fix);
    }
    return output;
  }

  std::vector<const Hook*> hooks_for(const Call& call, StepOutput& output) const override {
    Selection selection = select(call);
    note_cause(call, selection, output);
    return std::move(selection.hooks);
  }

  void apply_settings(os::Command& command) const override {
    for (const auto& [key, value] : adapter_.set.environment) command.environment[key] = value;
    for (std::string& word : command.argv) word = in_scratch(word);
  }

 private:
  [[nodiscard]] bool is_program(const Call& call) const {
    return !call.event.empty() && call.event == profile_.settings.program_key;
  }

  /// Updates the reason why the step may be silent. There is none once a hook that could have sent has run.
  void note_cause(const Call& call, const Selection& selection, StepOutput& output) const {
    const bool is_missed = selection.hooks.empty();
    if (call.role == Call::Role::aside || (is_missed && is_program(call))) return;
    if (is_missed && call.role == Call::Role::alternative) {
      if (!selection.is_explained || output.loss_cause.empty()) return;
      output.loss_cause += ", and " + selection.cause;
      output.loss_fix += ", or " + selection.fix;
      return;
    }
    output.loss_cause = is_missed ? selection.cause : "";
    output.loss_fix = is_missed ? selection.fix : "";
  }

  [[nodiscard]] json::Value requested_input(const Call& call) const {
    const EventRules event = profile_.event(call.event);
    json::Value input = call.input;
    std::erase_if(input.members(), [&](const json::Member& field) {
      return event.opt_in_fields.find(field.key) != nullptr &&
             !adapter_.set.requested.contains({call.event, field.key});
    });
    return input;
  }

  [[nodiscard]] Selection select(const Call& call) const {
    const std::string& event = call.event;
    Selection selection{
        .is_sequential = profile_.process.is_sequential,
        .cause = fmt::format("the {} no {} hook", adapter_.is_settings ? "settings have" : "manifest has", event),
        .fix = fmt::format("add {} {} hook", event.find_first_of("AEIOaeio") == 0 ? "an" : "a", event)};
    const auto explain = [&](std::string cause, std::string fix) {
      selection.cause = std::move(cause);
      selection.fix = std::move(fix);
      selection.is_explained = true;
    };
    std::set<decltype(identity_of(Hook()))> chosen;
    for (const HookGroup& group : adapter_.set.groups) {
      if ((!group.event.empty() && group.event != event) || group.is_program != is_program(call)) continue;
      if (!matches(profile_, event, group.matcher, call.subject)) {
        explain(fmt::format(R"(the {} matcher "{}" does not match "{}")", event, group.matcher, call.subject),
                "widen or drop the matcher");
        continue;
      }
      selection.is_sequential |= group.is_sequential;
      for (const Hook& hook : group.hooks) {
        if (!hook.why_not_run.empty()) {
          explain(fmt::format("the {} hook is not run: {}", event, hook.why_not_run), hook.fix);
        } else if (!passes_filter(profile_, hook.filter, call.input)) {
          explain(fmt::format(R"(the {} hook's "if", {}, does not match the tool call)", event, hook.filter),
                  "widen or drop \"if\"");
        } else if (const std::string variable = unset_option(hook); !variable.empty()) {
          explain(fmt::format("the {} hook uses an option of the plugin that the user has not set", event),
                  fmt::format("let the hook work without it, or check with --env {}=VALUE", variable));
        } else if (!profile_.process.merges_equal_commands || chosen.insert(identity_of(hook)).second) {
          selection.hooks.push_back(&hook);
        }
      }
    }
    return selection;
  }

  /// Fills in the plugin's options from their variables. `unset` gets the name of one that has no value.
  std::string with_options(std::string text, std::string& unset) const {
    const std::string& prefix = profile_.plugin.option_placeholder;
    for (std::size_t at = 0; !prefix.empty() && (at = text.find(prefix, at)) != std::string::npos;) {
      const std::size_t close = text.find('}', at + prefix.size());
      if (close == std::string::npos) break;
      std::string variable = profile_.plugin.option_variable;
      for (const char c : text.substr(at + prefix.size(), close - at - prefix.size())) {
        const char upper = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
        variable += is_alphanumeric(c) ? upper : '_';
      }
      if (!context_.environment.contains(variable)) unset = variable;
      const std::string_view value = context_.variable(variable);
      text.replace(at, close + 1 - at, value);
      at += value.size();
    }
    return text;
  }

  [[nodiscard]] std::string unset_option(const Hook& hook) const {
    std::string unset;
    if (hook.args) with_options(hook.command + join(*hook.args, " "), unset);
    return unset;
  }

  /// A path into the user's own folder is redirected to the copy, so that what the script writes beside itself stays
  /// there.
  [[nodiscard]] std::string in_scratch(const std::string& text) const {
    if (adapter_.own_base.empty()) return text;
    std::string result;
    std::size_t done = 0;
    for (std::size_t at = 0; (at = text.find(adapter_.own_base, done)) != std::string::npos;) {
      const bool starts_word = at == 0 || contains(" \t\"'=<>(", text.substr(at - 1, 1));
      result.append(text, done, at - done).append(starts_word ? context_.folders.home + "/" : adapter_.own_base);
      done = at + adapter_.own_base.size();
    }
    return result.append(text, done);
  }

  [[nodiscard]] std::string directory_of(const Hook& hook) const {
    const Folders& folders = context_.folders;
    if (hook.folder) return os::Path(adapter_.is_settings ? folders.home : folders.root) / *hook.folder;
    const bool is_in_plugin = profile_.process.runs_in_plugin && !adapter_.is_settings && !hook.file.empty();
    if (hook.directory.empty()) return is_in_plugin ? folders.root : folders.project;
    const os::Path path =
        (os::Path(folders.project) / model_.with_placeholders(in_scratch(hook.directory))).lexically_normal();
    // The user's project may have the folder, though the case's does not.
    if (std::error_code ignored; path.string().starts_with(folders.project + "/")) create_directories(path, ignored);
    return path;
  }

  [[nodiscard]] Launch launch_of(const Hook& hook, const Call& call, const std::string& input) const {
    Launch launch{.command = {.environment = context_.environment, .directory = directory_of(hook)},
                  .input = is_program(call) ? "" : input,
                  .timeout = std::min(hook.timeout.value_or(std::chrono::milliseconds::max()),
                                      context_.timeouts->timeout(call.event + hook.command)),
                  .uses_sockets = profile_.process.uses_sockets,
                  .has_terminal = context_.has_terminal && (profile_.terminal.has_tty || is_program(call))};
    os::Environment& environment = launch.command.environment;
    for (const auto& [key, value] : adapter_.set.environment) environment[key] = value;
    for (auto& [key, value] : model_.environment(call.event)) {
      if (!adapter_.is_settings || profile_.env[key].string() != "${root}") environment[key] = std::move(value);
    }
    for (const auto& [key, value] : hook.environment) environment[key] = model_.with_placeholders(value);
    if (hook.folder) environment["PATH"] += ":" + directory_of(hook);

    std::vector<std::string>& argv = launch.command.argv;
    if (hook.args) {
      argv.push_back(hook.command);
      argv.insert(argv.end(), hook.args->begin(), hook.args->end());
      for (std::string unset; std::string & word : argv)
        word = with_options(model_.with_placeholders(in_scratch(word)), unset);
      if (is_program(call)) argv.push_back(input);
    } else {
      const bool pastes = profile_.process.pastes_placeholders && !adapter_.is_settings;
      argv = {profile_.process.shell, "-c", pastes ? model_.with_placeholders(hook.command) : in_scratch(hook.command)};
    }
    if (context_.wraps_hooks) argv.insert(argv.begin(), {"/bin/sh", "-c", R"("$@"; exit $?)", "sh"});
    return launch;
  }

  /// The host sends the program's output to /dev/null, and does not look at its status.
  void read_program(const Call& call, const Hook& hook, const Outcome& outcome, StepOutput& output) const {
    if (outcome.timed_out || outcome.flooded) {
      read_reply(context_, call, hook, outcome, output);
      return;
    }
    if (outcome.status.code != 0) {
      output.findings.push_back(
          {.rule = "host/exit-status",
           .message = fmt::format("the {} program exited with {}, and {} does not tell the user", call.event,
                                  outcome.status.code, profile_.product),
           .detail = abridge(utf8::trim(outcome.err), 400),
           .fix = "let it succeed; its input is the JSON in its last argument, and its stdin is empty",
           .is_consequence = hook.is_unrunnable});
    }
    for (const auto& [route, bytes] :
         {std::pair(Route::standard_output, &outcome.out), {Route::standard_error, &outcome.err}}) {
      if (!has_sequence(*bytes)) continue;
      output.written.push_back({route, *bytes, call.event});
      output.findings.push_back({.rule = "host/stdout",
                                 .message = fmt::format("the {} program printed a sequence, and {} discards its output",
                                                        call.event, profile_.product),
                                 .fix = "write the sequence to /dev/tty"});
    }
  }

  void run(const std::vector<const Hook*>& hooks, const Call& call, const std::string& input, StepOutput& output) {
    HostPty& pty = *context_.pty;
    Batch batch{.grace = context_.timeouts->grace(call.event + hooks[0]->command), .repaints = context_.repaints};
    for (const Hook* hook : hooks) batch.launches.push_back(launch_of(*hook, call, input));
    pty.begin(batch);
    const std::optional<BatchResult> result = pty.finish();
    output.written.push_back(
        {batch.launches[0].has_terminal ? Route::tty : Route::ancestor_tty, pty.take_output(), call.event});
    if (!result) {
      output.findings.push_back({"host/exit-status", fmt::format("a {} hook killed its host", call.event)});
      output.is_aborted = true;
      return;
    }

    output.used_network |= result->used_network;
    judge_pty(pty, result->leftovers, output);
    for (std::size_t index = 0; index < hooks.size(); ++index) {
      const Hook& hook = *hooks[index];
      const Outcome& outcome = result->outcomes.at(index);
      context_.timeouts->record(call.event + hook.command, outcome.timed_out, !result->leftovers.empty());
      output.hooks.push_back({call.event, shown_command(hook), input, outcome.out, outcome.err, outcome.status.code,
                              outcome.elapsed, hook.file, hook.line});
      if (pty.flooded()) continue;
      if (is_program(call)) {
        read_program(call, hook, outcome, output);
      } else {
        read_reply(context_, call, hook, outcome, output);
      }
    }
  }

  const HookAdapter& adapter_;
  const CaseContext& context_;
  const Profile& profile_;
  const HostModel& model_;
};

std::unique_ptr<AdapterSession> HookAdapter::start_session(const CaseContext& context, const HostModel& model) const {
  return std::make_unique<HookSession>(*this, context, model);
}

void HookAdapter::describe(const Profile& profile) {
  manifest = set.manifest;
  findings = std::move(set.findings);
  remarks = std::move(set.remarks);
  bool runs_any = false;
  std::map<std::tuple<std::string, std::string, std::string, std::string, std::string>, const Hook*> first_equal;
  for (const HookGroup& group : set.groups) {
    for (const Hook& hook : group.hooks) {
      ConfiguredHook& listed =
          hooks.emplace_back(ConfiguredHook{group.event, shown_command(hook), hook.file, hook.line, hook.why_not_run});
      if (!hook.why_not_run.empty()) continue;
      runs_any = true;
      const Hook* first =
          first_equal.try_emplace({group.event, group.matcher, listed.command, hook.name, hook.filter}, &hook)
              .first->second;
      if (first != &hook && profile.process.merges_equal_commands) {
        listed.why_not_run =
            fmt::format("{} runs it once, and it is at {}:{} too", profile.product, first->file, first->line);
      }
    }
  }
  is_loadable = runs_any || !has_error(findings);
}

}  // namespace

std::string shown_command(const Hook& hook) {
  if (!hook.args) return hook.command;
  return hook.args->empty() ? hook.command : hook.command + " " + shell_command(*hook.args);
}

std::unique_ptr<Adapter> load_hook_plugin(const Profile& profile, const os::Path& folder) {
  auto adapter = std::make_unique<HookAdapter>();
  adapter->root = canonical(folder);
  adapter->set = read_plugin(profile, folder);
  lint_plugin(profile, adapter->set, adapter->root);
  adapter->describe(profile);
  return adapter;
}

std::unique_ptr<Adapter> load_hook_settings(const Profile& profile, const os::Path& path) {
  auto adapter = std::make_unique<HookAdapter>();
  const SettingsPlace place(profile, path);
  adapter->is_settings = true;
  adapter->root = canonical(place.folder);
  if (place.base.has_relative_path()) adapter->own_base = place.base / "";
  adapter->set = read_settings(profile, path);
  lint_settings(profile, adapter->set, place);
  adapter->files = find_hook_files(profile, adapter->set, place);
  adapter->needed_paths.assign(adapter->files.needed_paths.begin(), adapter->files.needed_paths.end());
  adapter->describe(profile);
  if (adapter->files.is_incomplete) {
    adapter->remarks.push_back(
        fmt::format("Only {} of the files beside the hooks' scripts were given to them.", max_hook_files));
  }
  return adapter;
}

std::unique_ptr<Adapter> load_hook_command(std::vector<std::string> argv) {
  auto adapter = std::make_unique<HookAdapter>();
  adapter->root = std::filesystem::current_path();
  // Hooks run in a scratch folder, so the files that the user named from this one are made absolute.
  for (std::string& word : argv) {
    std::error_code ignored;
    const bool is_path = word.find_first_of(&word == argv.data() ? "/" : "/.") != std::string::npos;
    if (is_path && std::filesystem::is_regular_file(word, ignored)) word = (adapter->root / word).lexically_normal();
  }
  if (argv[0] != "ttywire" && !os::find_program(argv[0], os::current_environment()["PATH"])) {
    throw InputError(fmt::format("cannot run {}: there is no such executable", argv[0]));
  }
  const Hook hook{.command = argv[0], .args = std::vector(argv.begin() + 1, argv.end())};
  adapter->set.groups.push_back({.hooks = {hook}});
  return adapter;
}

}  // namespace ttywire
