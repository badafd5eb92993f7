#pragma once

#include <string>

namespace ttywire {

/// A working directory, from OSC 7, OSC 9;9 or OSC 1337. See docs/program-status.md.
struct Directory {
  std::string host;  ///< Empty if none was named. It may be a remote one.
  std::string path;  ///< Unescaped, so it may hold any byte but NUL. Empty to forget the directory.

  bool operator==(const Directory&) const = default;
};

/// An OSC 7 sequence. Empty if the path is relative or holds a NUL.
[[nodiscard]] std::string encode(const Directory& directory);

}  // namespace ttywire
