// Paste buffers, which the server keeps for us.
#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "base/ascii.hpp"
#include "base/utf8.hpp"
#include "system/files/text.hpp"
#include "system/os/files.hpp"
#include "tmux/call.hpp"
#include "tmux/format.hpp"

namespace ttywire::tmux {
namespace {

/// The start of the name under which a buffer is stored. No option has such a name.
constexpr std::string_view buffer_key = "buffer ";
constexpr std::string_view automatic_key = "buffer buffer";

/// The number in the name of a buffer that was given none.
std::optional<long> automatic_number(const StoredValue& item) {
  if (!item.name.starts_with(automatic_key)) return std::nullopt;
  return parse_integer<int>(std::string_view(item.name).substr(automatic_key.size()));
}

/// The one that `-b` names, or else the latest that was given no name.
const StoredValue& chosen_buffer(const Call& call) {
  const std::string name = call.flags.value('b');
  for (const StoredValue& item : call.state.values | std::views::reverse) {
    if (name.empty() ? automatic_number(item).has_value() : item.name == std::string(buffer_key) + name) return item;
  }
  refuse(name.empty() ? "no buffers" : "no buffer " + name);
}

void set_buffer(Call& call) {
  if (call.flags.operands[0].empty()) return;
  long next = 0;
  for (const StoredValue& item : call.state.values) next = std::max(next, automatic_number(item).value_or(-1) + 1);
  const std::string key =
      call.flags.has('b') ? std::string(buffer_key) + call.flags.value('b') : fmt::format("{}{}", automatic_key, next);
  const std::string* before = call.flags.has('a') ? call.state.stored("", key) : nullptr;
  call.store("", key, (before != nullptr ? *before : "") + call.flags.operands[0]);
}

void show_buffer(Call& call) { call.context.console.print(chosen_buffer(call).value); }

void save_buffer(Call& call) {
  const std::string& text = chosen_buffer(call).value;
  const std::string path = call.expanded(call.flags.operands[0], call.target_if_any());
  if (path == "-") {
    call.context.console.print(text);
  } else if (call.flags.has('a')) {
    os::append_to_file(std::filesystem::absolute(path), text);
  } else {
    os::write_all(os::open_for_writing(path).get(), text);
  }
}

void delete_buffer(Call& call) { call.store("", chosen_buffer(call).name, std::nullopt); }

void list_buffers(Call& call) {
  constexpr std::size_t sample_length = 200;
  Variables variables = variables_of(call.state, nullptr);
  for (const StoredValue& item : call.state.values | std::views::reverse) {
    if (!item.name.starts_with(buffer_key)) continue;
    const std::string_view sample = utf8::head(item.value, sample_length);
    variables["buffer_name"] = item.name.substr(buffer_key.size());
    variables["buffer_size"] = std::to_string(item.value.size());
    variables["buffer_sample"] = printable(sample) + (sample.size() < item.value.size() ? "..." : "");
    call.print_line(
        expand(call.flags.value('F', R"(#{buffer_name}: #{buffer_size} bytes: "#{buffer_sample}")"), variables));
  }
}

}  // namespace

std::vector<Command> buffer_commands() {
  return {{"delete-buffer", "deleteb", "b:", 0, 0, delete_buffer},
          {"list-buffers", "lsb", "F:", 0, 0, list_buffers},
          {"save-buffer", "saveb", "ab:", 1, 1, save_buffer},
          {"set-buffer", "setb", "ab:", 1, 1, set_buffer},
          {"show-buffer", "showb", "b:", 0, 0, show_buffer}};
}

}  // namespace ttywire::tmux
