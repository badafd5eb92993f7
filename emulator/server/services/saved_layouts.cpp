#include "server/services/saved_layouts.hpp"

#include <algorithm>

#include "server/model/values.hpp"

namespace ttywire::server {

JsonStore layout_store(const os::Path& home) { return {home / ".config" / "ttywire" / "layouts", "layout"}; }

SavedLayout read_saved_layout(const Document& file) {
  file.allow_only(file.root(), {"schema", "saved_at", "root", "layout"});
  return {read_layout(file, file.root()), file.text(file.root(), "root"), file.text(file.root(), "saved_at")};
}

SavedLayout load_layout(const os::Path& home, const std::string& name) {
  SavedLayout saved;
  layout_store(home).read(name, [&](const std::string&, const Document& file) { saved = read_saved_layout(file); });
  return saved;
}

std::vector<json::Member> saved_layout_members(const Workspace& workspace) {
  // If one directory holds all the others, it is the shortest.
  const std::string root =
      std::ranges::min(workspace.surfaces(), {}, [](const Surface* one) { return one->directory.size(); })->directory;
  return {{"saved_at", iso_time(unix_time())}, {"root", root}, {"layout", layout_json(layout_of(workspace, root))}};
}

}  // namespace ttywire::server
