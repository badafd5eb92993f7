#pragma once

#include <string>

#include "server/services/layout.hpp"
#include "server/services/shelf.hpp"

namespace ttywire::server {

/// A layout that has a name.
struct SavedLayout {
  Layout layout;
  std::string root;  ///< Of its relative directories, unless another is chosen. This and `saved_at` may be empty.
  std::string saved_at;
};

[[nodiscard]] Shelf layout_shelf(const os::Path& home);

/// Throws DocumentError.
[[nodiscard]] SavedLayout read_saved_layout(const Document& file);
/// Throws as `Shelf::read` does.
[[nodiscard]] SavedLayout load_layout(const os::Path& home, const std::string& name);
/// Returns the file. Throws as `Shelf::write` does.
os::Path save_layout(const os::Path& home, const std::string& name, const Workspace& workspace, bool replace);

}  // namespace ttywire::server
