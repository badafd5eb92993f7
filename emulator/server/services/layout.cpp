#include "server/services/layout.hpp"

#include <fmt/format.h>

#include <cstdlib>
#include <optional>
#include <utility>

#include "system/files/document.hpp"

namespace ttywire::server {
namespace {

os::Path relative_if_within(const os::Path& directory, const os::Path& root) {
  return !root.empty() && os::is_within(directory, root) ? directory.lexically_relative(root) : directory;
}

/// Absent if it holds no terminal.
std::optional<Layout> layout_of_tree(const SplitTree& tree, const os::Path& root) {
  Layout layout{.side_by_side = tree.side_by_side, .ratio = tree.ratio};
  if (tree.pane != nullptr) {
    for (const auto& surface : tree.pane->surfaces) {
      if (!surface->is_terminal()) continue;
      layout.tabs.push_back({relative_if_within(surface->directory, root), surface->custom_title});
    }
  }
  for (const SplitTree& half : tree.halves) {
    if (std::optional<Layout> inner = layout_of_tree(half, root)) layout.halves.push_back(std::move(*inner));
  }
  if (layout.halves.size() == 1) return std::move(layout.halves[0]);
  if (layout.tabs.empty() && layout.halves.empty()) return std::nullopt;
  return layout;
}

Layout::Tab read_layout_tab(const Document& file, const Json& tab) {
  file.allow_only(file.expect(tab, json::Type::object, "a tab"), {"directory", "title"});
  return {file.text(tab, "directory"), file.text(tab, "title")};
}

Layout read_layout_node(const Document& file, const Json& node) {
  Layout layout;
  if (file.expect(node, json::Type::object, "a layout").find("split") == nullptr) {
    file.allow_only(node, {"tabs"});
    for (const Json& tab : file.required(node, "tabs", json::Type::array).items()) {
      layout.tabs.push_back(read_layout_tab(file, tab));
    }
    if (layout.tabs.empty()) file.fail(node, "a pane must have a tab");
    return layout;
  }
  file.allow_only(node, {"split", "ratio", "halves"});
  const std::string_view axis = node["split"].string();
  if (axis != "columns" && axis != "rows") file.fail(node["split"], R"("split" must be "columns" or "rows")");
  layout.side_by_side = axis == "columns";
  if (const Json& ratio = file.optional(node, "ratio", json::Type::number); ratio.is(json::Type::number)) {
    layout.ratio = std::strtod(std::string(ratio.spelling()).c_str(), nullptr);
    if (layout.ratio < SplitTree::min_ratio || layout.ratio > SplitTree::max_ratio) {
      file.fail(ratio, fmt::format(R"("ratio" must be from {} to {})", SplitTree::min_ratio, SplitTree::max_ratio));
    }
  }
  for (const Json& half : file.required(node, "halves", json::Type::array).items()) {
    layout.halves.push_back(read_layout_node(file, half));
  }
  if (layout.halves.size() != 2) file.fail(node["halves"], "a split must have two halves");
  return layout;
}

const Layout::Tab& first_tab_of(const Layout& layout) {
  return layout.tabs.empty() ? first_tab_of(layout.halves[0]) : layout.tabs[0];
}

std::string directory_of_tab(const Layout::Tab& tab, const os::Path& root) {
  std::error_code ignored;
  os::Path path = (root / tab.directory).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  return std::filesystem::is_directory(path, ignored) ? path : root;
}

/// `pane` has the layout's first tab already.
void build_layout(Session& session, Pane& pane, const Layout& layout, const os::Path& root,
                  std::vector<Surface*>& made) {
  for (std::size_t index = 1; index < layout.tabs.size(); ++index) {
    made.push_back(&session.create_surface(pane, {directory_of_tab(layout.tabs[index], root)}));
    made.back()->custom_title = layout.tabs[index].title;
  }
  if (layout.halves.empty()) return;
  const Layout::Tab& tab = first_tab_of(layout.halves[1]);
  Surface& second = session.split(pane, layout.side_by_side ? Direction::right : Direction::down,
                                  Launch{directory_of_tab(tab, root)}, 1 - layout.ratio);
  second.custom_title = tab.title;
  made.push_back(&second);
  build_layout(session, pane, layout.halves[0], root, made);
  build_layout(session, *second.pane, layout.halves[1], root, made);
}

}  // namespace

std::size_t Layout::pane_count() const { return halves.empty() ? 1 : halves[0].pane_count() + halves[1].pane_count(); }

std::size_t Layout::tab_count() const {
  return halves.empty() ? tabs.size() : halves[0].tab_count() + halves[1].tab_count();
}

Layout layout_of(const Workspace& workspace, const os::Path& root) {
  return layout_of_tree(workspace.splits, root)
      .value_or(Layout{.tabs = {{relative_if_within(workspace.directory(), root), {}}}});
}

Json layout_json(const Layout& layout) {
  Json parts = Json::array();
  for (const Layout::Tab& tab : layout.tabs) {
    parts.items().push_back(Json::object({{"directory", tab.directory.string()}}));
    if (!tab.title.empty()) parts.items().back().set("title", tab.title);
  }
  if (layout.halves.empty()) return Json::object({{"tabs", std::move(parts)}});
  for (const Layout& half : layout.halves) parts.items().push_back(layout_json(half));
  return Json::object({{"split", layout.side_by_side ? "columns" : "rows"},
                       {"ratio", Json::number(fmt::format("{:.12g}", layout.ratio))},
                       {"halves", std::move(parts)}});
}

Layout read_layout(const Document& file, const Json& holder) {
  Layout layout = read_layout_node(file, file.required(holder, "layout", json::Type::object));
  if (layout.pane_count() > Workspace::max_panes) {
    file.fail(holder["layout"],
              fmt::format("the layout has {} panes, and the limit is {}", layout.pane_count(), Workspace::max_panes));
  }
  return layout;
}

Workspace& open_layout(Session& session, Window* window, const Layout& layout, Launch launch, std::string title) {
  session.expect_room(layout.tab_count());
  const os::Path root = os::Path(session.settings().shell.directory) / launch.directory;
  launch.directory = directory_of_tab(first_tab_of(layout), root);
  Workspace& workspace = session.create_workspace(window, launch, std::move(title));
  workspace.focused_surface().custom_title = first_tab_of(layout).title;
  try {
    apply_layout(session, *workspace.focused, layout, root);
  } catch (...) {
    session.close(workspace);
    throw;
  }
  return workspace;
}

void apply_layout(Session& session, Pane& pane, const Layout& layout, const os::Path& root) {
  pane.workspace->expect_room(layout.pane_count() - 1);
  session.expect_room(layout.tab_count() - 1);
  std::vector<Surface*> made;
  try {
    build_layout(session, pane, layout, root, made);
  } catch (...) {
    for (Surface* surface : made) session.close(*surface);
    throw;
  }
}

}  // namespace ttywire::server
