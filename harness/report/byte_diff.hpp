#pragma once

#include <string_view>
#include <vector>

namespace ttywire {

/// A stretch that both sides share, then what only each side has. The views point into the compared strings.
struct DiffHunk {
  std::string_view same;
  std::string_view removed;
  std::string_view added;

  bool operator==(const DiffHunk&) const = default;
};

/// Compares word by word, and never cuts a character in two. Where the first and last differences are too far apart
/// for that to be quick, all between them is one hunk.
[[nodiscard]] std::vector<DiffHunk> byte_diff(std::string_view expected, std::string_view arrived);

}  // namespace ttywire
