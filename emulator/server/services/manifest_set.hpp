#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "server/services/manifest.hpp"
#include "system/os/files.hpp"

namespace ttywire::server {

/// The built-in manifests, overlaid by the files that a folder held at one moment.
class ManifestSet {
 public:
  static constexpr std::size_t max_files = 64;
  static constexpr std::size_t max_file_bytes = std::size_t{1} << 20U;

  struct Entry {
    Manifest manifest;
    bool is_bundled_id = false;
    os::Path file;  ///< Empty unless it is an override.
  };
  struct Rejection {
    os::Path file;
    std::string reason;
  };

  /// A file that cannot be loaded is rejected, and changes nothing else.
  explicit ManifestSet(const os::Path& folder);

  [[nodiscard]] const std::map<std::string, Entry, std::less<>>& entries() const noexcept { return entries_; }
  [[nodiscard]] const std::vector<Rejection>& rejected() const noexcept { return rejected_; }

  // Each is null if there is none.
  [[nodiscard]] const Manifest* find(std::string_view agent) const;
  /// Of those that recognise the screen, the first by id that also finds a state, or else the first.
  [[nodiscard]] const Manifest* recognize(std::string_view screen) const;

 private:
  void add_override(const os::Path& file);

  std::map<std::string, Entry, std::less<>> entries_;
  std::vector<Rejection> rejected_;
};

}  // namespace ttywire::server
