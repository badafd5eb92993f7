#include "streams/unreadable.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/json.hpp"
#include "base/utf8.hpp"
#include "streams/event_line.hpp"
#include "system/files/text.hpp"

namespace ttywire::recording {
namespace {

using std::string_view_literals::operator""sv;

struct Compressor {
  std::string_view magic;  ///< `?` stands for any byte.
  std::string_view name;
  std::string_view unpacker;
};

constexpr std::array compressors{
    Compressor{"\x1F\x8B\x08", "gzip", "gzip -dc"},
    Compressor{"\x1F\x9D\x90", "compress", "gzip -dc"},
    Compressor{"BZh?1AY&SY", "bzip2", "bzip2 -dc"},
    Compressor{"\3757zXZ\0"sv, "xz", "xz -dc"},
    Compressor{"]\0\0??\xFF\xFF\xFF\xFF"sv, "lzma", "xz -dc"},
    Compressor{"\x28\xB5\x2F\xFD", "zstd", "zstd -dc"},
    Compressor{"P*M\x18\x04\0\0\0"sv, "zstd", "zstd -dc"},  // As pzstd writes it.
    Compressor{"\x04\x22\x4D\x18", "lz4", "lz4 -dc"},
    Compressor{"\x02\x21\x4C\x18", "lz4", "lz4 -dc"},
    Compressor{"LZIP\x01", "lzip", "lzip -dc"},
    Compressor{"\x89LZO\0"sv, "lzop", "lzop -dc"},
    Compressor{"PK\x03\x04", "zip", "unzip -p"},
    Compressor{"7z\xBC\xAF\x27\x1C", "7-Zip", "7z x -so"},
};

struct WideEncoding {
  std::string_view name;
  std::string_view mark;  ///< The BOM, which has the size of a unit.
  std::size_t low_byte;
};

/// The BOM of UTF-32LE begins with that of UTF-16LE, so it comes first.
constexpr std::array wide_encodings{WideEncoding{"UTF-32LE", "\xFF\xFE\0\0"sv, 0},
                                    WideEncoding{"UTF-32BE", "\0\0\xFE\xFF"sv, 3},
                                    WideEncoding{"UTF-16LE", "\xFF\xFE", 0}, WideEncoding{"UTF-16BE", "\xFE\xFF", 1}};

bool has_magic(std::string_view opening, std::string_view magic) {
  return std::ranges::equal(magic, opening.substr(0, magic.size()),
                            [](char wanted, char byte) { return wanted == '?' || wanted == byte; });
}

/// The bytes of a BOM may be noise, so a run of ASCII characters must follow soon. Without a BOM a longer run must
/// come first.
bool is_encoded_as(std::string_view opening, const WideEncoding& encoding) {
  constexpr std::size_t bytes_examined = 1024;
  const bool has_mark = opening.starts_with(encoding.mark);
  const std::size_t run_wanted = has_mark ? 4 : 16;
  const std::size_t size = encoding.mark.size();
  std::size_t run = 0;
  for (std::size_t at = 0; at + size <= std::min(opening.size(), bytes_examined); at += size) {
    const std::string_view unit = opening.substr(at, size);
    const auto low = static_cast<unsigned char>(unit[encoding.low_byte]);
    const bool is_ascii = low != 0 && low < 0x80 && std::cmp_equal(std::ranges::count(unit, '\0'), size - 1);
    if (!is_ascii && !has_mark) return false;
    run = is_ascii ? run + 1 : 0;
    if (run == run_wanted) return true;
  }
  return false;
}

bool opens_an_event(std::string_view line) {
  const std::optional<EventLine> event = split_event(utf8::trim(line));
  return event && event->code.size() == 1 && contains("oirmx", event->code) && event->rest.starts_with('"');
}

/// Whether one of the first lines is an event, in a place where a program would hardly have printed it.
bool has_early_event(std::string_view text) {
  constexpr int lines_examined = 3;
  bool is_pty_output = false;
  for (int number = 1; number <= lines_examined && !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (is_pty_output || contains(line, "\033")) return false;
    const bool is_event = opens_an_event(line);
    if (is_event && (number > 1 || contains(line, "\\u001b"))) return true;
    // Such as a prompt and a command that shows an asciicast.
    is_pty_output = line.ends_with('\r') && !is_event && !line.starts_with('{');
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return false;
}

/// Whether the keys of an asciicast 1 come early, and then its frames, with nothing that a pty would have added.
bool has_early_frames(std::string_view text) {
  constexpr std::size_t bytes_examined = 4096;
  const std::size_t key = text.substr(0, bytes_examined).find(R"("stdout")");
  if (key == std::string_view::npos || text.find_first_of("\r\033") < key) return false;
  std::string compact(text.substr(0, bytes_examined));
  std::erase_if(compact, [](char byte) { return contains(" \t\n", {&byte, 1}); });
  return contains(compact, R"("height":)") && contains(compact, R"("duration":)") &&
         contains(compact, R"("stdout":[[)");
}

bool is_taken_for_raw(std::string_view opening) {
  Detector detector;
  for (const char byte : opening) {
    if (const std::optional<Format> format = detector.add(byte)) return format == Format::raw;
  }
  return detector.at_end() == Format::raw;
}

std::string what_is_wrong_with(std::string_view first_line) {
  if (opens_an_event(first_line)) return "it has no header";
  const json::Parsed parsed = json::parse(first_line);
  if (!parsed.value) return "its header is not JSON";
  const json::Value& version = (*parsed.value)["version"];
  if (version.is(json::Type::null)) return "its header has no version";
  if (version.integer() == 2 || version.integer() == 3) return "its header has no size";
  return fmt::format("its version is {}, not 2 or 3", abridge(json::write(version), 40));
}

}  // namespace

std::optional<std::string> encoding_fault(std::string_view opening) {
  for (const auto& [magic, name, unpacker] : compressors) {
    if (has_magic(opening, magic)) return fmt::format("is compressed with {}; unpack it with `{}`", name, unpacker);
  }
  for (const WideEncoding& encoding : wide_encodings) {
    if (is_encoded_as(opening, encoding)) {
      return fmt::format("is in {0}, not UTF-8; convert it with `iconv -f {0} -t UTF-8`", encoding.name);
    }
  }
  return std::nullopt;
}

std::optional<std::string> header_fault(std::string_view opening) {
  std::string_view text = utf8::without_bom(opening);
  text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n"), text.size()));
  if (has_early_frames(text) && is_taken_for_raw(opening)) return "is an asciicast of version 1 with a damaged header";
  if (!has_early_event(text) || !is_taken_for_raw(opening)) return std::nullopt;
  return fmt::format("has the events of an asciicast, but {}; `--input-format asciicast` reads them anyway",
                     what_is_wrong_with(text.substr(0, text.find('\n'))));
}

}  // namespace ttywire::recording
