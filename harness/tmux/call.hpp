#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/client.hpp"
#include "tmux/shim.hpp"
#include "tmux/state.hpp"
#include "tmux/syntax.hpp"

namespace ttywire::tmux {

using Params = std::vector<json::Member>;

/// What the commands of one command line share.
struct Context {
  api::Client& client;
  const Console& console;
  std::optional<std::string> socket_name;  ///< From `-L`.
  std::string caller;                      ///< The surface on which a command without `-t` acts.
  bool is_in_hook = false;
  unsigned source_depth = 0;  ///< How deeply `source-file` is nested.
};

/// One command as it runs.
struct Call {
  Call(Context& shared, Flags given);

  /// What `-t` names.
  [[nodiscard]] const Pane& target(Level level);
  /// As `target`, but null if there are no sessions and none is named.
  [[nodiscard]] const Pane* target_if_any();
  json::Value request(std::string_view method, Params params);
  /// Keeps a value on the server, or removes it if `value` is absent.
  void store(std::string_view owner, std::string_view name, const std::optional<std::string>& value);
  [[nodiscard]] std::string expanded(std::string_view format, const Pane* pane) const;
  void print_line(std::string_view text) const;

  Context& context;
  Flags flags;
  State state;
  std::string subject;  ///< The ref of the surface that the command made, or else acted on.
};

struct Command {
  static constexpr std::size_t any_number = SIZE_MAX;

  std::string_view name;
  std::string_view alias;
  std::string_view flags;  ///< The supported flags, in the notation of `Flags`.
  std::size_t min_operands;
  std::size_t max_operands;
  void (*run)(Call&);
};

// Each file's commands
[[nodiscard]] std::vector<Command> arranging_commands();
[[nodiscard]] std::vector<Command> buffer_commands();
[[nodiscard]] std::vector<Command> listing_commands();
[[nodiscard]] std::vector<Command> option_commands();
[[nodiscard]] std::vector<Command> spawning_commands();
[[nodiscard]] std::vector<Command> terminal_commands();

/// Throws if a command or a flag is not supported, or if the number of operands is wrong.
void check_commands(const std::vector<Words>& commands);

/// `text` is a number of cells, or with `%` a percentage of `whole`. `what` names it in a message.
[[nodiscard]] long cells_of(std::string_view text, long whole, std::string_view what);

}  // namespace ttywire::tmux
