#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

#include "base/json.hpp"
#include "report/result.hpp"
#include "system/os/line_buffer.hpp"
#include "system/os/process.hpp"
#include "system/os/wait.hpp"

namespace ttywire::conform {

/// The limit on a request or an answer.
inline constexpr std::size_t max_line = std::size_t{64} << 20U;
inline constexpr std::size_t max_line_values = 1'000'000;

/// An object with an array of `events`, or why none came.
using Reply = std::variant<json::Value, Finding>;

/// One run of a driver, on pipes and in a process group of its own, which is killed on destruction.
class DriverProcess {
 public:
  /// Throws std::system_error if there is no such program.
  explicit DriverProcess(const os::Command& command);
  DriverProcess(const DriverProcess&) = delete;
  DriverProcess& operator=(const DriverProcess&) = delete;
  ~DriverProcess();

  /// After a finding, its answers can no longer be matched to requests: start another.
  [[nodiscard]] Reply ask(std::string_view request, std::chrono::milliseconds timeout);

  /// Closes its input, and waits briefly for it to exit.
  void shut_down();

 private:
  [[nodiscard]] std::optional<os::ExitStatus> exit_status() const;
  void keep_stderr(std::string_view bytes);
  std::optional<std::string> next_line();
  [[nodiscard]] Reply read_answer(const std::string& line);
  [[nodiscard]] Finding fault(RuleId rule, std::string message, std::string detail = {}) const;

  pid_t pid_ = -1;
  os::Channel in_;
  os::Channel out_{[this](std::string_view bytes) { lines_.bytes() += bytes; }};
  os::Channel err_{[this](std::string_view bytes) { keep_stderr(bytes); }};
  os::LineBuffer lines_;
  std::string stderr_tail_;  ///< The end of what it wrote to stderr during this request.
};

}  // namespace ttywire::conform
