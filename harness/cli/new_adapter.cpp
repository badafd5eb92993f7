#include "cli/new_adapter.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <system_error>

#include "hosts/host.hpp"
#include "system/files/errors.hpp"
#include "system/files/text.hpp"

// harness/templates/hosts.json describes each host's adapter. `copy` maps each new file to its template, and its
// first entry is the file to which the README sends the reader. `json` holds the manifests. `pastes_path` marks a host
// that has no variable for the plugin's folder. The other keys fill the @WORDS@ in each file.
namespace ttywire::cli {
namespace {

constexpr std::size_t max_plugin_name_bytes = 64;

std::string_view template_text(std::string_view name) {
  return embedded_text(template_files(), fmt::format("harness/templates/{}", name));
}

/// Lower-case words and hyphens, which every host accepts, and which need no quoting in JSON, Markdown or a shell.
std::string plugin_name(const os::Path& folder) {
  const os::Path whole = std::filesystem::absolute(folder).lexically_normal();
  std::string name;
  bool starts_word = false;
  for (char byte : (whole.has_filename() ? whole : whole.parent_path()).filename().string()) {
    if (byte >= 'A' && byte <= 'Z') byte = static_cast<char>(byte - 'A' + 'a');
    const bool is_plain = (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9');
    if (is_plain && name.size() + 2 <= max_plugin_name_bytes) name.append(starts_word ? "-" : "").push_back(byte);
    starts_word = !is_plain && !name.empty();
  }
  return name.empty() ? "adapter" : name;
}

std::string joined_lines(const json::Value& lines, std::string_view prefix) {
  std::vector<std::string> parts;
  for (const json::Value& line : lines.items()) parts.push_back(fmt::format("{}{}", prefix, line.string()));
  return join(parts, "\n");
}

/// The folders that must be made for the file, outermost first. A link counts as a file, even if it leads nowhere.
std::vector<os::Path> missing_folders(const os::Path& file) {
  const auto is_taken = [](const os::Path& path) { return exists(std::filesystem::symlink_status(path)); };
  std::vector<os::Path> missing;
  os::Path folder = file.parent_path();
  for (; !folder.empty() && !is_taken(folder); folder = folder.parent_path()) missing.insert(missing.begin(), folder);
  if (!folder.empty() && !is_directory(folder))
    throw InputError(fmt::format("{} is not a folder, so nothing was written", folder.string()));
  if (is_taken(file)) throw InputError(fmt::format("{} already exists, so nothing was written", file.string()));
  return missing;
}

}  // namespace

NewAdapter new_adapter(std::string_view host_id, const os::Path& folder) {
  const json::Value templates = json::parse(template_text("hosts.json")).value.value_or(json::Value());
  std::vector<std::string> names;
  for (const json::Member& member : templates.members()) names.push_back(member.key);
  const std::string choices = "give --host one of " + join(names, ", ");
  if (host_id.empty()) throw InputError("name the agent that the adapter is for: " + choices);
  const Profile profile = find_host(host_id).profile(host_id);
  const std::string host = profile.host_name();
  const json::Value* found = templates.find(host);
  if (found == nullptr)
    throw InputError(fmt::format("{} is not verified, so there is no adapter for it; {}", profile.product, choices));
  const json::Value& adapter = *found;

  const auto filled = [&](std::string_view pattern) {
    std::string text = replace_all(pattern, "@INSTALL@", joined_lines(adapter["install"], ""));
    text = replace_all(text, "@NOTES@", joined_lines(adapter["notes"], "- "));
    text = replace_all(text, "@PURPOSE@", adapter["purpose"].string());
    text = replace_all(text, "@PACKAGE@", adapter["package"].string());
    text = replace_all(text, "@ENTRY@", adapter["copy"].members().front().key);
    text = replace_all(text, "@PRODUCT@", profile.product);
    text = replace_all(text, "@HOST@", host);
    return replace_all(text, "@NAME@", plugin_name(folder));
  };
  std::vector<NewFile> files;
  for (const auto& [path, source] : adapter["copy"].members())
    files.push_back({path, filled(template_text(source.string()))});
  for (const auto& [path, value] : adapter["json"].members())
    files.push_back({path, filled(json::write(value, {.indent = true})) + "\n"});
  files.push_back({"README.md", filled(template_text("README.md.in"))});
  files.push_back({".github/workflows/ttywire.yml", filled(template_text("workflow.yml"))});

  std::string warning;
  if (adapter["pastes_path"].is_true() && absolute(folder).string().find_first_of("\"$`\\") != std::string::npos) {
    warning = fmt::format(
        "{} pastes a plugin's path into a shell command, where \", $, ` and \\ have a meaning; "
        "move the adapter to a path without them before you check it",
        profile.product);
  }
  return {std::move(files), std::move(warning)};
}

void create_all(const os::Path& folder, std::span<const NewFile> files) {
  for (const NewFile& file : files) missing_folders(folder / file.path);
  std::vector<os::Path> created;  // Newest first.
  try {
    for (const NewFile& file : files) {
      const os::Path path = folder / file.path;
      for (const os::Path& missing : missing_folders(path)) {
        if (create_directory(missing)) created.insert(created.begin(), missing);
      }
      const os::Fd output(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
      if (output) created.insert(created.begin(), path);
      if (!output || !os::write_all(output.get(), file.text))
        throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
    }
  } catch (...) {
    std::error_code ignored;
    for (const os::Path& path : created) std::filesystem::remove(path, ignored);
    throw;
  }
}

}  // namespace ttywire::cli
