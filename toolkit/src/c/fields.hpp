#pragma once

#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>

#include "c/boundary.hpp"
#include "ttywire/agent/status.hpp"
#include "ttywire/protocol/decoder.hpp"
#include "ttywire/tracker.h"

/// One list of fields for each message, which serves both directions.
namespace ttywire::c {

/// Copies C++ fields to C ones. The strings are views.
struct ToC {
  void operator()(ttywire_string& c, const std::string& cxx) const noexcept { c = to_c(cxx); }
  void operator()(ttywire_string& c, const std::optional<std::string>& cxx) const noexcept {
    if (cxx) c = to_c(*cxx);
  }
  void operator()(std::uint32_t& c, Pinned auto cxx) const noexcept { c = to_c(cxx); }
  template <std::integral Number>
  void operator()(Number& c, Number cxx) const noexcept {
    c = cxx;
  }
  template <class Value>
  void operator()(bool& present, auto& c, const std::optional<Value>& cxx) const noexcept {
    if (presence(present, cxx)) (*this)(c, *cxx);
  }
  /// Copies whether there is a value, and returns that.
  static bool presence(bool& present, const auto& cxx) noexcept { return present = cxx.has_value(); }
};

struct FromC {
  Arguments& arguments;

  void operator()(ttywire_string c, std::string& cxx) const { cxx = arguments.view(c); }
  void operator()(ttywire_string c, std::optional<std::string>& cxx) const {
    if (c.data != nullptr || c.length != 0) cxx = arguments.view(c);
  }
  template <Pinned Enum>
  void operator()(std::uint32_t c, Enum& cxx) const noexcept {
    cxx = arguments.constant<Enum>(c);
  }
  template <std::integral Number>
  void operator()(Number c, Number& cxx) const noexcept {
    cxx = c;
  }
  template <class Value>
  void operator()(bool present, auto c, std::optional<Value>& cxx) const noexcept {
    if (presence(present, cxx)) (*this)(c, *cxx);
  }
  static bool presence(bool present, auto& cxx) noexcept {
    if (present) cxx.emplace();
    return present;
  }
};

/// `T`, const or not.
template <class Given, class T>
concept A = std::same_as<std::remove_const_t<Given>, T>;

void pair_fields(ttywire_agent_event& c, A<cli_agent::Event> auto& cxx, auto copy) {
  copy(c.agent, cxx.agent);
  copy(c.event, cxx.event);
  copy(c.session_id, cxx.session_id);
  copy(c.cwd, cxx.cwd);
  copy(c.project, cxx.project);
  copy(c.plugin_version, cxx.plugin_version);
  copy(c.query, cxx.query);
  copy(c.response, cxx.response);
  copy(c.error_type, cxx.error_type);
  copy(c.summary, cxx.summary);
  copy(c.tool_name, cxx.tool_name);
  copy(c.tool_input, cxx.tool_input);
  copy(c.transcript_path, cxx.transcript_path);
}

void pair_fields(ttywire_notification& c, A<Notification> auto& cxx, auto copy) {
  copy(c.title, cxx.title);
  copy(c.body, cxx.body);
}

void pair_fields(ttywire_program_status& c, A<program_status::Report> auto& cxx, auto copy) {
  copy(c.state, cxx.state);
  copy(c.id, cxx.id);
  copy(c.has_kind, c.kind, cxx.kind);
  copy(c.has_progress, c.progress, cxx.progress);
  copy(c.app, cxx.app);
  copy(c.title, cxx.title);
  copy(c.message, cxx.message);
}

void pair_fields(ttywire_progress& c, A<Progress> auto& cxx, auto copy) {
  copy(c.state, cxx.state);
  copy(c.has_percent, c.percent, cxx.percent);
}

void pair_fields(ttywire_directory& c, A<Directory> auto& cxx, auto copy) {
  copy(c.host, cxx.host);
  copy(c.path, cxx.path);
}

void pair_fields(ttywire_mark& c, A<shell::Mark> auto& cxx, auto copy) {
  copy(c.kind, cxx.kind);
  copy(c.family, cxx.family);
  copy(c.text, cxx.text);
  copy(c.has_exit_code, c.exit_code, cxx.exit_code);
}

void pair_fields(ttywire_in_band_output& c, A<shell::InBandOutput> auto& cxx, auto copy) {
  copy(c.command_id, cxx.command_id);
  copy(c.output, cxx.output);
  copy(c.exit_code, cxx.exit_code);
}

void pair_fields(ttywire_agent_state& c, A<agent::State> auto& cxx, auto copy) {
  copy(c.status, cxx.status);
  copy(c.agent, cxx.agent);
  copy(c.session_id, cxx.session_id);
  copy(c.cwd, cxx.cwd);
  copy(c.project, cxx.project);
  copy(c.plugin_version, cxx.plugin_version);
  copy(c.query, cxx.query);
  copy(c.response, cxx.response);
  copy(c.message, cxx.message);
  copy(c.error_type, cxx.error_type);
  copy(c.summary, cxx.summary);
  copy(c.tool_name, cxx.tool_name);
  copy(c.tool_preview, cxx.tool_preview);
  copy(c.is_fallback, cxx.is_fallback);
}

void pair_fields(ttywire_shell_hook& c, A<shell::CompletionMetadata> auto& cxx, auto copy) {
  copy(c.exit_code, cxx.exit_code);
  copy(c.next_block_id, cxx.next_block_id);
}

/// For a hook or a block, which name only the directory differently.
void pair_prompt_fields(auto& c, ttywire_string& pwd, A<shell::PromptMetadata> auto& cxx, auto copy) {
  copy(pwd, cxx.pwd);
  copy(c.ps1, cxx.ps1);
  copy(c.has_ps1_is_encoded, c.ps1_is_encoded, cxx.ps1_is_encoded);
  copy(c.has_honor_ps1, c.honor_ps1, cxx.honor_ps1);
  copy(c.rprompt, cxx.rprompt);
  copy(c.git_head, cxx.git_head);
  copy(c.git_branch, cxx.git_branch);
  copy(c.virtual_env, cxx.virtual_env);
  copy(c.conda_env, cxx.conda_env);
  copy(c.node_version, cxx.node_version);
  copy(c.kube_config, cxx.kube_config);
  copy(c.is_after_in_band_command, cxx.is_after_in_band_command);
}

void pair_fields(ttywire_shell_hook& c, A<shell::InitShell> auto& cxx, auto copy) {
  copy(c.shell, cxx.shell);
  copy(c.is_subshell, cxx.is_subshell);
  copy(c.user, cxx.user);
  copy(c.hostname, cxx.hostname);
  copy(c.wsl_name, cxx.wsl_name);
}

void pair_fields(ttywire_shell_hook& c, A<shell::Preexec> auto& cxx, auto copy) { copy(c.command, cxx.command); }

void pair_fields(ttywire_shell_hook& c, A<shell::CommandFinished> auto& cxx, auto copy) {
  pair_fields(c, cxx.completion, copy);
}

void pair_fields(ttywire_shell_hook& c, A<shell::Precmd> auto& cxx, auto copy) {
  pair_fields(c, cxx.completion, copy);
  pair_prompt_fields(c, c.pwd, cxx.prompt, copy);
}

void pair_fields(ttywire_shell_hook& c, A<shell::PromptOnlyPrecmd> auto& cxx, auto copy) {
  pair_prompt_fields(c, c.pwd, cxx.prompt, copy);
}

/// Its `fields` need an array to live in, so they are left to the caller.
void pair_fields(ttywire_shell_hook& c, A<shell::Notice> auto& cxx, auto copy) { copy(c.name, cxx.name); }

void pair_fields(ttywire_block& c, A<Block> auto& cxx, auto copy) {
  copy(c.kind, cxx.kind);
  copy(c.finished, cxx.finished);
  copy(c.is_truncated, cxx.is_truncated);
  copy(c.has_exit_code, c.exit_code, cxx.exit_code);
  copy(c.has_session_id, c.session_id, cxx.session_id);
  copy(c.id, cxx.id);
  copy(c.pwd, cxx.pwd);
  copy(c.background, cxx.background);
  copy(c.header, cxx.header);
  copy(c.command, cxx.command);
  copy(c.output, cxx.output);
  if (copy.presence(c.has_prompt, cxx.prompt)) pair_prompt_fields(c, c.prompt_pwd, *cxx.prompt, copy);
}

/// A view of `value`, which must outlive it.
template <class Struct, class Value>
[[nodiscard]] Struct view_as(const Value& value) noexcept {
  Struct view{.size = sizeof(Struct)};
  pair_fields(view, value, ToC{});
  return view;
}

[[nodiscard]] inline ttywire_diagnostic view_of(const Diagnostic& diagnostic) noexcept {
  return {.size = sizeof(ttywire_diagnostic),
          .severity = to_c(diagnostic.severity),
          .rule = to_c(diagnostic.rule->id),
          .cause = to_c(diagnostic.rule->cause),
          .fix = to_c(diagnostic.rule->fix),
          .message = to_c(diagnostic.message),
          .detail = to_c(diagnostic.detail)};
}

[[nodiscard]] inline ttywire_agent_state view_of(const std::optional<agent::State>& state) noexcept {
  auto view = state ? view_as<ttywire_agent_state>(*state) : ttywire_agent_state{};
  view.is_open = state.has_value();
  return view;
}

template <class Value, class Struct>
[[nodiscard]] Value read_as(const Struct* given, Arguments& arguments) {
  Struct known = arguments.copy(given);
  Value value{};
  pair_fields(known, value, FromC{arguments});
  return value;
}

/// The kind of a hook is the index of its alternative.
using HookValue = decltype(shell::Hook::value);
template <std::size_t Kind>
using HookOfKind = std::variant_alternative_t<Kind, HookValue>;
static_assert(std::same_as<HookOfKind<TTYWIRE_HOOK_INIT_SHELL>, shell::InitShell>);
static_assert(std::same_as<HookOfKind<TTYWIRE_HOOK_PREEXEC>, shell::Preexec>);
static_assert(std::same_as<HookOfKind<TTYWIRE_HOOK_COMMAND_FINISHED>, shell::CommandFinished>);
static_assert(std::same_as<HookOfKind<TTYWIRE_HOOK_PRECMD>, shell::Precmd>);
static_assert(std::same_as<HookOfKind<TTYWIRE_HOOK_PROMPT_ONLY_PRECMD>, shell::PromptOnlyPrecmd>);
static_assert(std::same_as<HookOfKind<TTYWIRE_HOOK_NOTICE>, shell::Notice>);
static_assert(std::variant_size_v<HookValue> == TTYWIRE_HOOK_NOTICE + 1);

}  // namespace ttywire::c
