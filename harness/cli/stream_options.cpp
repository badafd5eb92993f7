#include "cli/stream_options.hpp"

#include <fmt/format.h>

#include "base/ascii.hpp"
#include "system/files/errors.hpp"
#include "ttywire/terminal.hpp"

namespace ttywire::cli {

void StreamOptions::declare(Arguments& arguments) {
  arguments.choice("--input-format", {"auto", "raw", "asciicast", "typescript"}, format_,
                   "The file's format (default: auto, which detects it)");
  arguments.list("--session", "ID", sessions_, "Accept shell hooks from this session only; may be repeated");
}

std::optional<recording::Format> StreamOptions::format() const {
  if (format_ == "raw") return recording::Format::raw;
  if (format_ == "asciicast") return recording::Format::asciicast;
  if (format_ == "typescript") return recording::Format::typescript;
  return std::nullopt;
}

std::vector<std::uint64_t> StreamOptions::sessions() const {
  std::vector<std::uint64_t> ids;
  for (const std::string& text : sessions_) {
    const auto id = parse_integer<std::uint64_t>(text);
    if (!id) throw InputError(fmt::format("--session: \"{}\" is not a whole number from 0 to {}", text, UINT64_MAX));
    ids.push_back(*id);
  }
  return ids;
}

std::optional<recording::Size> size_argument(const std::vector<std::string>& values) {
  std::optional<recording::Size> size;
  for (const std::string& text : values) {
    size = recording::parse_size(text);
    if (!size) {
      throw InputError(fmt::format("--size: \"{}\" is not COLUMNSxROWS with both from 1 to {}, such as 120x40", text,
                                   Terminal::max_dimension));
    }
  }
  return size;
}

}  // namespace ttywire::cli
