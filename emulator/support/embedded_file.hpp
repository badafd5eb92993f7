#pragma once

#include <span>
#include <string_view>

namespace ttywire {

/// A file of the source tree that `ttywire_embed` builds into the program, so that it works from any folder.
struct EmbeddedFile {
  std::string_view path;  ///< From the root of the tree.
  std::string_view text;
  std::string_view sha256;  ///< Of `text`, in hex.
};

/// Sorted by path.
using EmbeddedFiles = std::span<const EmbeddedFile>;

}  // namespace ttywire
