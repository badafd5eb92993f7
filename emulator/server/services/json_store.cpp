#include "server/services/json_store.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <system_error>

#include "api/handle.hpp"
#include "server/model/values.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"

namespace ttywire::server {
namespace {

bool is_valid_file_name(std::string_view name) {
  const auto is_refused = [](unsigned char byte) { return byte < ' ' || byte == 0x7F || byte == '/' || byte == '\\'; };
  return !name.empty() && name.size() <= JsonStore::max_name_bytes && !name.starts_with('.') &&
         std::ranges::none_of(name, is_refused);
}

/// Returns false if `path` exists. A hard link tests that atomically, whereas a check and a rename could overwrite
/// another server's file.
bool create_exclusively(const os::Path& path, std::string_view bytes) {
  const os::Path draft = path.parent_path() / ('.' + new_uuid() + ".tmp");
  os::replace_file(draft, bytes);
  std::error_code error;
  std::filesystem::create_hard_link(draft, path, error);
  const bool is_taken = error == std::errc::file_exists;
  if (error && !is_taken) std::filesystem::rename(draft, path);  // This file system has no links.
  std::filesystem::remove(draft, error);
  return !is_taken;
}

/// As `os::replace_file` and `create_exclusively` name theirs. The user's own files here are left alone.
bool is_draft(const os::Path& path) {
  if (path.extension() != ".tmp") return false;
  const std::string name = path.filename();
  const bool has_uuid = name.starts_with('.') && name.find('.', 1) == 1 + api::uuid_shape.size();
  const std::string pid = path.stem().extension();
  return has_uuid || (path.stem().stem().extension() == ".json" && pid.size() > 1 &&
                      pid.find_first_not_of("0123456789", 1) == std::string::npos);
}

}  // namespace

os::Path JsonStore::path_of(std::string_view name) const {
  if (is_valid_file_name(name)) return folder_ / (std::string(name) + ".json");
  throw Failure("invalid_name",
                fmt::format("A {}'s name may have at most {} bytes. It must not hold a slash, a backslash or a control "
                            "character, or begin with a dot",
                            noun_, max_name_bytes));
}

void JsonStore::read(const std::string& name, const Reader& reader) const {
  std::error_code ignored;
  if (!is_valid_file_name(name) || !std::filesystem::exists(path_of(name), ignored)) {
    throw not_found(fmt::format("No {} is named \"{}\" in {}", noun_, printable(abridge(name, 200)), folder_.string()));
  }
  const std::string path = path_of(name);
  const char* code = "not_found";
  try {
    if (!std::filesystem::is_regular_file(path, ignored)) throw DocumentError(path, 0, "not a regular file");
    const Document file = Document::load(path);
    if (file.root()["schema"].integer().value_or(schema) != schema) code = "version_mismatch";
    file.expect_schema(schema);
    reader(name, file);
  } catch (const DocumentError& error) {
    throw Failure(code, error.what(), Json::object({{"path", path}}));
  }
}

Json JsonStore::read_all(const Reader& reader) const {
  std::set<std::string> names;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, error)) {
    const std::string name = entry.path().stem();
    if (entry.path().extension() == ".json" && is_valid_file_name(name)) names.insert(name);
  }
  if (error && error != std::errc::no_such_file_or_directory) {
    throw std::system_error(error, "cannot read " + folder_.string());
  }
  Json rejected = Json::array();
  for (const std::string& name : names) {
    try {
      read(name, reader);
    } catch (const Failure& failure) {
      if (failure.data.is(json::Type::null)) continue;  // Another server has just removed it.
      rejected.items().push_back(Json::object({{"path", failure.data["path"]}, {"reason", failure.what()}}));
    }
  }
  return rejected;
}

void JsonStore::write(std::string_view name, std::vector<json::Member> members, bool replace) const {
  const os::Path path = path_of(name);
  members.insert(members.begin(), {"schema", schema});
  const std::string text = json_file_text(Json::object(std::move(members)));
  make_folder();
  for (const os::Path& old : old_files()) {
    if (std::error_code ignored; is_draft(old)) std::filesystem::remove(old, ignored);
  }
  if (replace) {
    os::replace_file(path, text);
  } else if (std::filesystem::exists(path) || !create_exclusively(path, text)) {
    throw Failure("already_exists", fmt::format("{} exists; force replaces it", path.string()),
                  Json::object({{"path", path.string()}}));
  }
}

std::vector<os::Path> JsonStore::old_files() const {
  const auto cutoff = std::filesystem::file_time_type::clock::now() - abandoned_after;
  std::vector<os::Path> old;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder_, error)) {
    if (entry.last_write_time(error) < cutoff && !error) old.push_back(entry.path());
  }
  return old;
}

void JsonStore::make_folder() const {
  std::error_code error;
  if (std::filesystem::create_directories(folder_, error)) {
    std::filesystem::permissions(folder_, std::filesystem::perms::owner_all, error);
  } else if (error) {
    throw std::system_error(error, "cannot make " + folder_.string());
  }
}

}  // namespace ttywire::server
