#include "suites/live/agent_process.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "base/utf8.hpp"
#include "hosts/template.hpp"
#include "suites/common/sandbox.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/platform.hpp"

namespace ttywire {
namespace {

using json::Value;

/// An npm package needs the packages beside it.
os::Path installation_of(const os::Path& program) {
  os::Path folder;
  for (const os::Path& part : program.parent_path()) {
    folder /= part;
    if (part == "node_modules") break;
  }
  return folder;
}

std::vector<std::string> isolation_for_agent(const AgentProgram& program, const os::Path& scratch,
                                             std::vector<os::Path> needed, const std::string& device) {
  if (!program.is_isolated) return {};
  needed.insert(needed.end(), program.needed.begin(), program.needed.end());
  return agent_isolation_prefix(scratch, needed, device);
}

std::vector<std::string> rows_of(std::string_view screen) {
  std::vector<std::string> rows;
  for (const std::string_view row : split(screen, '\n')) {
    if (!row.empty()) rows.emplace_back(row);
  }
  return rows;
}

}  // namespace

AgentProgram find_agent(const Profile& profile, const std::string& name, bool is_isolated,
                        std::chrono::milliseconds timeout) {
  const std::string_view search_path = os::environment_variable("PATH");
  const std::optional<std::string> found = os::find_program(name, search_path);
  if (!found) {
    throw std::runtime_error(
        fmt::format("--live needs {}, and there is no program {}{}; install it, or give --live=PROGRAM",
                    profile.product, name, contains(name, "/") ? "" : " on the PATH"));
  }
  const os::Path path = std::filesystem::canonical(*found);
  AgentProgram program{path, {installation_of(path), path, os::executable_path()}, is_isolated, timeout};
  for (const std::string_view folder : split(search_path, ':')) {
    // A version manager's shims work only with the rest of its folder, which holds more than programs.
    if (folder.starts_with('/') && !folder.ends_with("/shims")) program.needed.emplace_back(folder);
  }
  for (const char* runtime : {"node", "bun"}) {
    const std::optional<std::string> link = os::find_program(runtime, search_path);
    const os::Path folder = link ? std::filesystem::canonical(*link).parent_path() : os::Path();
    if (link) program.needed.insert(program.needed.end(), {folder, folder.parent_path() / "lib"});
  }
  return program;
}

std::string agent_version(const Profile& profile, const AgentProgram& program) {
  const Sandbox sandbox({}, {}, terminals::warp(), {});
  AgentProcess agent(profile, program, sandbox.folder(), {});
  agent.run({{"--version"}, sandbox.environment, sandbox.folders.project});
  const std::string& text = agent.screen().text();
  for (std::size_t at = 0; (at = text.find_first_of("0123456789", at)) != std::string::npos;) {
    const std::size_t end = text.find_first_not_of("0123456789.", at);
    std::string word = text.substr(at, text.find_last_not_of('.', end - 1) + 1 - at);
    if (version_numbers(word).value_or(std::vector<unsigned>()).size() >= 3) return word;
    at = end;
  }
  agent.give_up("printed no version for --version");
}

AgentProcess::AgentProcess(const Profile& profile, const AgentProgram& program, const os::Path& scratch,
                           std::vector<os::Path> needed)
    : product_(profile.product),
      program_(program),
      pty_(ReadSpeed::fast, isolation_for_agent(program, scratch, std::move(needed), screen_.device())) {
  const std::string tool(profile.live.tools["shell"]["name"].string());
  pty_.begin(
      {.launches = {{.command = {{os::executable_path(), "live-supervisor", tool, json::write(profile.live.responses)}},
                     .has_terminal = true,
                     .is_resident = true}}});
  wait([this] { return !model_url_.empty(); }, os::Clock::now() + program.timeout);
  if (model_url_.empty()) give_up("was not started, because the mock model did not come up");
}

void AgentProcess::start(os::Command command) {
  command.argv.insert(command.argv.begin(), program_.path);
  exit_code_.reset();
  pty_.tell_resident(json::write(
      Value::object({{"run", to_line(Batch{.launches = {{std::move(command)}}})}, {"terminal", screen_.device()}})));
}

void AgentProcess::run(const os::Command& command) {
  start(command);
  wait([this] { return exit_code_.has_value(); }, os::Clock::now() + program_.timeout);
  while (screen_.channel().read()) {
  }
  if (exit_code_ != 0) give_up(fmt::format("did not succeed with the arguments {}", shell_command(command.argv)));
}

void AgentProcess::answer(const Value& order) {
  asks_model_ = false;
  pty_.tell_resident(host_json(order));
}

void AgentProcess::read_supervisor() {
  while (const std::optional<std::string> line = pty_.line_from_resident()) {
    const Value news = json::parse(*line).value.value_or(Value());
    if (const Value* port = news.find("port")) model_url_ = fmt::format("http://127.0.0.1:{}", port->spelling());
    if (const auto code = news["exit"].integer()) exit_code_ = static_cast<int>(*code);
    asks_model_ |= news["asks"].is_true();
  }
}

void AgentProcess::wait(const std::function<bool()>& until, os::Deadline deadline, std::vector<os::Channel*> others) {
  others.insert(others.begin(), &screen_.channel());
  bool holds = false;
  const auto is_over = [&] {
    read_supervisor();
    screen_.end_overdue_frame();
    holds = until();
    return holds || pty_.resident_left();
  };
  pty_.wait({.channels = std::move(others), .until = is_over, .deadline = deadline});
  if (holds || !pty_.resident_left()) return;
  screen_.feed(pty_.take_output());
  give_up("lost its mock model");
}

void AgentProcess::trace(const std::string& step) const {
  if (os::environment_variable("TTYWIRE_DEBUG") != "1") return;
  std::string text = fmt::format("ttywire: {} after the step {}, {:.1f} s from its start:\n", printable(product_),
                                 printable(step), std::chrono::duration<double>(os::Clock::now() - began_).count());
  for (const std::string& row : rows_of(screen_.text())) text += fmt::format("  | {}\n", printable(row));
  os::write_all(STDERR_FILENO, text);
}

void AgentProcess::give_up(const std::string& what) {
  screen_.end_frame();
  std::string message = fmt::format("{} {}.", product_, what);
  if (exit_code_) message += fmt::format(" It exited with {}.", *exit_code_);
  message += utf8::trim(screen_.text()).empty() ? " Its screen is empty." : " Its last screen:";
  throw ErrorWithLines(message, rows_of(screen_.text()));
}

}  // namespace ttywire
