#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// How tmux reads its commands. Everything in this layer throws std::runtime_error for what it refuses.
namespace ttywire::tmux {

using Words = std::vector<std::string>;

/// Splits a command line into commands. A `;` at the end of a word ends a command, unless a backslash escapes it.
[[nodiscard]] std::vector<Words> commands_of_words(std::span<const std::string> words);
/// Splits a file or a hook into commands, at each `;` or newline. It reads quotes, backslashes and comments.
[[nodiscard]] std::vector<Words> commands_of_text(std::string_view text);

/// The flags at the start of some words, and the operands after them.
class Flags {
 public:
  /// `accepted` lists letters as for `getopt`, with a colon after each that takes a value. `command` is for messages.
  Flags(std::string_view command, std::string_view accepted, std::span<const std::string> words);

  [[nodiscard]] bool has(char flag) const;
  /// The last one that was given.
  [[nodiscard]] std::string value(char flag, std::string_view fallback = {}) const;
  [[nodiscard]] Words values(char flag) const;

  Words operands;

 private:
  std::vector<std::pair<char, std::string>> given_;
};

/// `what` names the number in the message.
[[nodiscard]] long integer_within(std::string_view text, long low, long high, std::string_view what);

[[noreturn]] void refuse(const std::string& message);
/// Refuses something that tmux supports.
[[noreturn]] void unsupported(std::string_view what);

}  // namespace ttywire::tmux
