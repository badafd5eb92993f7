#pragma once

#include <sys/types.h>

#include <string>
#include <string_view>
#include <vector>

#include "os/files.hpp"
#include "os/process.hpp"
#include "support/json.hpp"
#include "support/text.hpp"

/// Drives the built program from outside, as a user does.
namespace ttywire::test {

using Words = std::vector<std::string>;

struct Launch {
  std::string input;
  os::Environment environment;  ///< Laid over PATH, TMPDIR and the sanitizers' options; nothing else is inherited.
  os::Path directory;
};

struct Outcome {
  int status = -1;  ///< As a shell reports it.
  std::string out;
  std::string err;

  /// Stdout as one JSON document, or as one on each line. Both throw, quoting the output, if it is not.
  [[nodiscard]] json::Value json() const;
  [[nodiscard]] std::vector<json::Value> json_lines() const;
};

/// The environment that `launch` gives a program.
[[nodiscard]] os::Environment environment_of(const Launch& launch);

/// A program running in a session of its own, so with no controlling terminal. Killed on destruction.
class Running {
 public:
  explicit Running(const Words& argv, const Launch& launch = {});
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;
  ~Running();

  [[nodiscard]] pid_t pid() const noexcept { return pid_; }
  [[nodiscard]] Outcome finish();

 private:
  os::TempDir streams_;
  pid_t pid_ = -1;
};

/// Runs any program to its end.
[[nodiscard]] Outcome run_command(const Words& argv, const Launch& launch = {});
/// Runs ttywire, whose path is TTYWIRE_PROGRAM, to its end.
[[nodiscard]] Outcome run_ttywire(Words arguments, const Launch& launch = {});

using ttywire::contains;

/// A throwaway plugin, in a folder with a space in its name.
class Plugin {
 public:
  /// Writes the manifest for "claude", "codex" or "gemini"; any other host gets an empty folder.
  explicit Plugin(std::string_view host = "claude");

  [[nodiscard]] const std::string& path() const noexcept { return path_; }

  Plugin& file(const std::string& name, std::string_view text);
  /// Writes an executable bash script, and returns the command by which a hook runs it.
  std::string script(const std::string& name, std::string_view body);
  /// Adds a group, as the hooks file spells it, to those of `event`.
  Plugin& group(std::string_view event, json::Value group);
  /// Adds a group of one command.
  Plugin& hook(std::string_view event, const std::string& command);
  /// Adds a hook that runs `body` in bash, with stdin already read into `$input`.
  Plugin& on(std::string_view event, std::string_view body);

  /// Runs `ttywire check` on it.
  [[nodiscard]] Outcome check(Words arguments = {}, const Launch& launch = {}) const;

 private:
  os::TempDir folder_;
  std::string path_;
  std::string root_placeholder_;
  json::Value hooks_;
  int scripts_ = 0;
};

}  // namespace ttywire::test
