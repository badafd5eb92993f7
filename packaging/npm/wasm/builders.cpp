#include <climits>
#include <deque>

#include "base/hex.hpp"
#include "hook_ids.hpp"
#include "object.hpp"
#include "protocol/hook_decode.hpp"
#include "ttywire/protocol/decoder.hpp"
#include "ttywire/ttywire.h"
#include "ttywire/vt/passthrough.hpp"

// Each builder takes the keys that `decode` gives for its message.
namespace ttywire::wasm {
namespace {

std::string or_fail(std::string sequence, Arguments& arguments, const char* reason) {
  if (arguments.ok() && sequence.empty()) arguments.fail(reason);
  return sequence;
}

std::size_t read_max_bytes(Arguments& arguments) {
  return arguments.number<std::size_t>("maxBytes", 1, INT_MAX).value_or(SIZE_MAX);
}

/// Through the C API, which chooses the truncations by the event's name.
std::string build_agent_event(Arguments& arguments) {
  std::deque<std::string> texts;
  const auto kept = [&](std::optional<std::string> text) {
    if (!text) return ttywire_string{};
    texts.push_back(std::move(*text));
    return ttywire_string{texts.back().data(), texts.back().size()};
  };
  const auto field = [&](std::string_view key) { return kept(arguments.text(key)); };
  const ttywire_agent_event event{.size = sizeof event,
                                  .agent = kept(arguments.required_text("agent")),
                                  .event = kept(arguments.required_text("event")),
                                  .session_id = field("session_id"),
                                  .cwd = field("cwd"),
                                  .plugin_version = field("plugin_version"),
                                  .query = field("query"),
                                  .response = field("response"),
                                  .error_type = field("error_type"),
                                  .summary = field("summary"),
                                  .tool_name = field("tool_name"),
                                  .tool_input = field("tool_input"),
                                  .transcript_path = field("transcript_path")};
  const ttywire_agent_event_options options{
      .size = sizeof options,
      .spelling = arguments.choice<std::uint32_t>("spelling", {"safe", "compact"}).value_or(TTYWIRE_SPELLING_SAFE),
      .max_bytes = read_max_bytes(arguments),
      .preview = field("preview")};
  std::size_t length = 0;
  ttywire_encode_agent_event(&event, &options, nullptr, 0, &length);
  std::string sequence(length, '\0');
  ttywire_encode_agent_event(&event, &options, sequence.data(), sequence.size(), &length);
  return or_fail(std::move(sequence), arguments, "the event does not fit in maxBytes, even when shortened");
}

std::string build_notification(Arguments& arguments) {
  const Notification notification{arguments.text("title").value_or(""), arguments.required_text("body")};
  const unsigned osc = arguments.number<unsigned>("osc", 0, INT_MAX).value_or(777);
  if (osc == 99) {
    return or_fail(encode_osc99(notification, arguments.required_text("id")), arguments,
                   "there is no text, or id is not 1 to 256 of A-Z a-z 0-9 _ + . -");
  }
  if (osc != 9 && osc != 777) arguments.fail("osc must be one of 9, 99, 777");
  return or_fail((osc == 9 ? encode_osc9 : encode_osc777)(notification, read_max_bytes(arguments)), arguments,
                 "there is no text, or none fits in maxBytes");
}

std::string build_program_status(Arguments& arguments) {
  using program_status::Kind;
  using program_status::State;
  const program_status::Report report{
      .state = arguments.required(
          "state", arguments.choice<State>("state", {"idle", "working", "blocked", "done", "error", "clear"})),
      .id = arguments.text("id").value_or(""),
      .kind = arguments.choice<Kind>("kind", {"permission", "question", "auth"}),
      .progress = arguments.number<unsigned>("progress", 0, 100),
      .app = arguments.text("app").value_or(""),
      .title = arguments.text("title").value_or(""),
      .message = arguments.text("msg").value_or("")};
  return or_fail(encode(report), arguments,
                 "id must be up to 8 names joined by /, each 1 to 32 of A-Z a-z 0-9 _ . + -, and 128 bytes in all");
}

std::string build_progress(Arguments& arguments) {
  const auto state =
      arguments.choice<Progress::State>("state", {"removed", "normal", "error", "indeterminate", "paused"});
  return encode(Progress{arguments.required("state", state), arguments.number<unsigned>("percent", 0, 100)});
}

std::string build_directory(Arguments& arguments) {
  return or_fail(encode(Directory{arguments.text("host").value_or(""), arguments.text("path").value_or("")}), arguments,
                 "path is relative, or holds a NUL");
}

std::string build_mark(Arguments& arguments) {
  const auto kind = arguments.choice<shell::MarkKind>(
      "kind",
      {"prompt_start", "side_prompt_start", "input_start", "output_start", "command_end", "command_line", "directory"});
  const unsigned osc = arguments.number<unsigned>("osc", 0, INT_MAX).value_or(133);
  if (osc != 133 && osc != 633) arguments.fail("osc must be one of 133, 633");
  const shell::Mark mark{arguments.required("kind", kind),
                         osc == 133 ? shell::MarkFamily::osc133 : shell::MarkFamily::osc633, arguments.text("text"),
                         arguments.number<std::int32_t>("exit_code", INT_MIN, INT_MAX)};
  return or_fail(encode(mark), arguments, "the chosen osc has no mark of this kind");
}

/// The decoder's reader turns the fields into a hook, and says what is wrong with them.
std::string build_shell_hook(Arguments& arguments) {
  using shell::Carrier;
  const std::string name = arguments.required_text("hook");
  const auto as_number = [&](const json::Member& id) { return json::Value(arguments.id(id.key, id.value)); };
  const json::Value value = with_ids(name, arguments.value("value"), as_number);
  const Carrier carrier =
      arguments.choice<Carrier>("carrier", {"dcs_hex", "dcs_plain", "osc_hex", "osc_plain", "key_value"})
          .value_or(Carrier::dcs_hex);
  const std::string text = json::write(json::Value::object().set("hook", name).set("value", value));
  const shell::DecodedHook read = carrier == Carrier::dcs_plain || carrier == Carrier::osc_plain
                                      ? shell::decode_json_hook(text, Carrier::dcs_plain)
                                      : shell::decode_json_hook(hex::encode(text), Carrier::dcs_hex);
  if (const auto* const hook = std::get_if<shell::Hook>(&read)) {
    return or_fail(encode(*hook, carrier), arguments, "receivers do not accept this hook in this carrier");
  }
  arguments.fail(std::get<Diagnostic>(read).message);
  return {};
}

std::string build_in_band_output(Arguments& arguments) {
  const shell::InBandOutput output{arguments.required_text("command_id"), arguments.required_text("output"),
                                   arguments.number<std::uint32_t>("exit_code", 0, UINT_MAX).value_or(0)};
  return or_fail(encode(output), arguments, "command_id holds a semicolon");
}

std::string build_passthrough(Arguments& arguments) {
  const auto multiplexer = arguments.choice<vt::Multiplexer>("multiplexer", {"none", "tmux", "screen"});
  return vt::wrap(arguments.required_text("sequence"), arguments.required("multiplexer", multiplexer));
}

}  // namespace

std::string build(std::string_view method, Arguments& arguments) {
  using Builder = std::pair<std::string_view, std::string (*)(Arguments&)>;
  for (const auto& [name, builder] : {Builder{"agent_event", build_agent_event},
                                      {"notification", build_notification},
                                      {"program_status", build_program_status},
                                      {"progress", build_progress},
                                      {"directory", build_directory},
                                      {"mark", build_mark},
                                      {"shell_hook", build_shell_hook},
                                      {"in_band_output", build_in_band_output},
                                      {"passthrough", build_passthrough}}) {
    if (name != method) continue;
    std::string sequence = builder(arguments);
    return arguments.ok() ? std::move(sequence) : std::string();
  }
  return {};
}

}  // namespace ttywire::wasm
