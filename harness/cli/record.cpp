#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/own_terminal.hpp"
#include "cli/stream_input.hpp"
#include "cli/stream_options.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"
#include "system/os/files.hpp"

namespace ttywire::cli {
namespace {

/// A file that stops at its first failed write, so that it is always a beginning of the output with no gap.
class RecordingFile {
 public:
  /// With no `path`, it takes the first free name. Throws InputError.
  explicit RecordingFile(std::string path) : path_(std::move(path)) {
    try {
      file_ = path_.empty() ? create_unused() : os::open_for_writing(path_);
    } catch (const std::system_error& error) {
      throw InputError(error.what());
    }
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));  // A limit on file size is then one more failed write.
  }

  /// Returns false from the one call that fails.
  bool write(std::string_view bytes) {
    if (has_failed() || os::write_all(file_.get(), bytes)) return true;
    failure_ = std::generic_category().message(errno);
    return false;
  }

  [[nodiscard]] std::string shown_path() const { return printable(path_); }
  [[nodiscard]] bool has_failed() const noexcept { return !failure_.empty(); }
  [[nodiscard]] const std::string& failure() const noexcept { return failure_; }

 private:
  os::Fd create_unused() {
    for (unsigned number = 1;; ++number) {
      path_ = fmt::format("recording-{}.bin", number);
      os::Fd file(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
      if (file) return file;
      if (errno != EEXIST) os::throw_errno("cannot write " + path_);
    }
  }

  std::string path_;
  os::Fd file_;
  std::string failure_;
};

class RecordCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("FILE", file_, "The file to save the output in (default: a new recording-N.bin)");
    arguments.text("-o,--output", "FILE", output_, "Another way to give FILE");
    arguments.list("--size", "COLUMNSxROWS", size_, "The pty's size (default: this terminal's, or 120x40)");
    arguments.command(command_, "The program to run");
  }

  int run() override {
    if (command_.empty()) throw InputError("name the program to record, as in `ttywire record -- bash`");
    if (!file_.empty() && !output_.empty()) throw InputError("give FILE or --output, not both");
    const std::string& path = file_.empty() ? output_ : file_;
    if (path == "-") throw InputError("the output goes to stdout anyway; name a file for the recording");
    const std::optional<Pty::Size> size = size_argument(size_);
    const os::Command command{command_, os::current_environment()};
    const os::Executable exists(command, {});  // A misspelt program must not erase a recording.

    RecordingFile file(path);
    if (path.empty()) print_error(fmt::format("ttywire: recording to {}\n", file.shown_path()));
    const int status = pass_through(command, size, file);
    if (!file.has_failed()) return status;
    // Said again, since the program may have drawn over the first report.
    print_error(fmt::format("ttywire: {} is incomplete: {}\n", file.shown_path(), file.failure()));
    return status == 0 ? exit_could_not_run : status;
  }

 private:
  static int pass_through(const os::Command& command, std::optional<Pty::Size> size, RecordingFile& file) {
    const RawMode raw_mode;
    const auto wanted_size = [&] { return size ? *size : window_size().value_or(Pty::Size{}); };
    const auto handle = [&](std::string_view chunk) {
      if (!file.write(chunk)) {
        print_error(fmt::format("ttywire: cannot write {}: {}; the program goes on{}", file.shown_path(),
                                file.failure(), raw_mode.is_active() ? "\r\n" : "\n"));
      }
      print(chunk);
    };
    return stream_command(command, handle, wanted_size).code;
  }

  std::string file_;
  std::string output_;
  std::vector<std::string> size_;
  std::vector<std::string> command_;
};

}  // namespace

std::unique_ptr<Command> record_command() { return std::make_unique<RecordCommand>(); }

}  // namespace ttywire::cli
