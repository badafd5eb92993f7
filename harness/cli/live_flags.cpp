#include "cli/live_flags.hpp"

#include <fmt/format.h>

#include "system/files/errors.hpp"

namespace ttywire::cli {
namespace {

/// An agent gets this many times as long as a hook.
constexpr int agent_timeouts = 6;

}  // namespace

void LiveFlags::declare(Arguments& arguments) {
  arguments.optional_text("--live", "PROGRAM", program_, "Let the real agent run the hooks, with a mock model");
}

std::vector<std::string> LiveFlags::rerun_flags() const {
  if (!program_) return {};
  return {program_->empty() ? "--live" : "--live=" + *program_};
}

std::string LiveFlags::find(const Profile& profile, bool is_isolated, std::chrono::milliseconds timeout) {
  if (found_.contains(profile.slug)) return found_.at(profile.slug).second;
  const std::string named = program_.value_or("");
  if (profile.live.program.empty()) {
    throw std::runtime_error(
        fmt::format("--live cannot run {}: its host file does not say how to start and control it", profile.product));
  }
  if (!named.empty() && !found_.empty())
    throw InputError("--live=PROGRAM names one agent, and the path has hooks for several; choose one with --host");
  AgentProgram program =
      find_agent(profile, named.empty() ? profile.live.program : named, is_isolated, agent_timeouts * timeout);
  if (const std::string failure = is_isolated ? why_isolation_fails() : ""; !failure.empty()) {
    throw std::runtime_error(fmt::format(
        "cannot isolate the agent: {}; --no-isolate runs it anyway, and it can then use the network and your files",
        failure));
  }
  os::catch_interrupts();
  std::string version = agent_version(profile, program);
  found_[profile.slug] = {std::move(program), version};
  return version;
}

}  // namespace ttywire::cli
