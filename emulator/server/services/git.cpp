#include "server/services/git.hpp"

#include <fmt/format.h>

#include <system_error>

#include "base/utf8.hpp"

namespace ttywire::server {
namespace {

std::string complaint_of(const ChildOutput& output) {
  if (output.overflowed) return fmt::format("its output is over the limit of {} MiB", ChildRun::max_out_bytes >> 20U);
  const std::string_view said = utf8::trim(output.err);
  return said.empty() ? fmt::format("it ended with status {}", output.status) : std::string(said);
}

}  // namespace

Git::Git(Loop& loop, GitLimits limits) : loop_(loop), limits_(limits), environment_(os::current_environment()) {
  // A server that a git hook has started inherits these, and they would win over the folder that a client names.
  for (const char* variable : {"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY",
                               "GIT_PREFIX", "GIT_DIFF_OPTS"}) {
    environment_.erase(variable);
  }
  environment_["GIT_TERMINAL_PROMPT"] = "0";
  environment_["GIT_OPTIONAL_LOCKS"] = "0";  // An agent may be using the same index.
}

std::vector<pid_t> Git::children() const {
  std::vector<pid_t> pids;
  for (const auto& job : committed_) {
    if (job->running_) pids.push_back(job->running_->pid());
  }
  return pids;
}

void GitJob::attempt(const os::Path& folder, const Arguments& arguments, std::function<void(const ChildOutput&)> then) {
  os::Command command{{"git", "-C", folder}, git_.environment_};
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  const bool is_committed = git_.committed_.contains(shared_from_this());
  const ChildRun::TimeLimit limit = is_committed ? git_.limits_.change : git_.limits_.query;
  const auto on_end = [this, is_committed, limit, then = std::move(then)](ChildOutput output) {
    const std::shared_ptr<GitJob> alive = shared_from_this();
    running_.reset();
    if (output.timed_out) {
      output.err = fmt::format("it was stopped at its time limit of {} s\n{}",
                               std::chrono::duration<double>(limit.run).count(), output.err);
    }
    guard_([&] {
      if (output.timed_out && !is_committed) throw git_failure(output);
      then(output);
    });
    if (!running_) git_.committed_.erase(alive);
  };
  try {
    running_ = std::make_unique<ChildRun>(git_.loop_, command, limit, on_end);
  } catch (const std::system_error& error) {
    throw Failure("unavailable", error.what());
  }
}

void GitJob::run(const os::Path& folder, const Arguments& arguments, std::function<void(const std::string&)> then) {
  attempt(folder, arguments, [then = std::move(then)](const ChildOutput& output) {
    if (output.status != 0 || output.overflowed) throw git_failure(output);
    then(output.out);
  });
}

void GitJob::find_root(const os::Path& folder, std::string error_code, std::function<void(const os::Path&)> then) {
  attempt(folder, {"rev-parse", "--show-toplevel"},
          [folder, code = std::move(error_code), then = std::move(then)](const ChildOutput& output) {
            if (output.status != 0) throw no_repository(code, folder, output);
            then(answer_line(output.out));
          });
}

void GitJob::commit() {
  if (git_.committed_.size() >= Git::max_committed_jobs) {
    throw Failure("unavailable",
                  fmt::format("{} worktrees are being made or removed, which is the limit", Git::max_committed_jobs));
  }
  git_.committed_.insert(shared_from_this());
}

Failure no_repository(const std::string& code, const os::Path& folder, const ChildOutput& output) {
  return {code, fmt::format("{} is not in a git working tree: {}", folder.string(), complaint_of(output)),
          Json::object({{"path", folder.string()}})};
}

Failure git_failure(const ChildOutput& output) {
  return {"git_command_failed", "git failed: " + complaint_of(output), Json::object({{"status", output.status}})};
}

std::string answer_line(std::string_view out) {
  return std::string(out.substr(0, out.size() - (out.ends_with('\n') ? 1 : 0)));
}

}  // namespace ttywire::server
