#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace ttywire::native::test {

/// A folder with a space in its name, removed with all it holds.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::string& path() const { return path_; }
  /// Writes an executable file and returns its path.
  [[nodiscard]] std::string write(const std::string& name, std::string_view text) const;

 private:
  std::string path_;
};

enum class Tty { absent, reading, stopped_until_exit };

struct Launch {
  std::string input;
  /// Laid over an environment in which the gate is open and there is no multiplexer.
  std::map<std::string, std::string> environment;
  Tty tty = Tty::reading;
};

struct Outcome {
  std::string terminal, out, err;
  int wait_status = -1;
  bool took_all_input = false;
};

/// Runs `body` in a child process as a host would: in a session of its own, with sockets for stdio.
[[nodiscard]] Outcome launch(const Launch& how, const std::function<void()>& body);

}  // namespace ttywire::native::test
