#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "server/services/git.hpp"

namespace ttywire::server {

/// Lines of a file's new version, counted from 1, both ends included.
struct LineRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

struct ChangedFile {
  bool is_text = true;
  bool is_untracked = false;
  std::string renamed_from;
  std::optional<std::vector<LineRange>> hunks;  ///< With three lines of context. Present only if they were asked for.
};

/// How a working tree differs from a commit, its untracked files included.
struct Diff {
  std::string base_branch;                   ///< The one that was used, if any.
  std::map<std::string, ChangedFile> files;  ///< By path from the root.

  [[nodiscard]] std::size_t text_file_count() const;
};

struct DiffRequest {
  os::Path root;
  /// Compare with where HEAD left this branch or, failing that, `main` or `master`. Empty to compare with HEAD.
  std::string base_branch;
  std::set<std::string> hunks_of;
};

/// Fails with `unavailable` if none of the branches will do.
void read_diff(GitJob& job, DiffRequest request, std::function<void(const Diff&)> then);

}  // namespace ttywire::server
