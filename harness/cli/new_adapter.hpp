#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "system/files/embedded_file.hpp"
#include "system/os/files.hpp"

namespace ttywire {

/// The files of harness/templates.
[[nodiscard]] EmbeddedFiles template_files() noexcept;

}  // namespace ttywire

namespace ttywire::cli {

struct NewFile {
  os::Path path;  ///< Below the adapter's folder.
  std::string text;
};

struct NewAdapter {
  std::vector<NewFile> files;
  std::string warning;  ///< Why its hooks cannot run from that folder. Usually empty.
};

/// An adapter that is named after `folder`. Throws InputError if the host has no template.
[[nodiscard]] NewAdapter new_adapter(std::string_view host_id, const os::Path& folder);

/// Creates all the files or none. Throws InputError if something is in the way of one.
void create_all(const os::Path& folder, std::span<const NewFile> files);

}  // namespace ttywire::cli
