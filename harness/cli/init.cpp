#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/console.hpp"
#include "cli/new_adapter.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {
namespace {

class InitCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("DIR", folder_, "The folder to write to. It may exist, but no file in it is replaced", true);
    arguments.text("--host", "NAME", host_,
                   "The agent that the adapter is for: any that `ttywire hosts` lists as verified");
  }

  int run() override {
    if (folder_.empty()) throw InputError("the folder's name is empty; write . for the current folder");
    const auto [files, warning] = new_adapter(host_, folder_);
    create_all(folder_, files);

    // `check` would take a leading hyphen for a flag.
    const std::string shown = printable(shell_quote(folder_.starts_with('-') ? "./" + folder_ : folder_));
    std::string out = fmt::format("Wrote an adapter in {}:\n", shown);
    for (const NewFile& file : files) out += fmt::format("  {}\n", file.path.string());
    print(out + fmt::format("README.md says how to install it. To test it, run: ttywire check {} --strict\n", shown));
    if (!warning.empty()) complain(warning);
    return exit_clean;
  }

 private:
  std::string folder_;
  std::string host_;
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace ttywire::cli
