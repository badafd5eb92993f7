#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <variant>

#include "c/boundary.hpp"
#include "c/fields.hpp"
#include "ttywire/ttywire.h"
#include "ttywire/vt/passthrough.hpp"

namespace ttywire::c {
namespace {

/// `make(arguments)` gives the sequence. Builders change nothing, so it may run on the zeros of a bad argument.
template <class Make>
ttywire_result build(char* buffer, std::size_t capacity, std::size_t* length, Make make) noexcept {
  if (length == nullptr) return TTYWIRE_BAD_ARGUMENT;
  *length = 0;
  return guarded([&](Arguments& arguments) {
    arguments.require(buffer != nullptr || capacity == 0);
    const std::string sequence = make(arguments);
    arguments.require(!sequence.empty(), TTYWIRE_NOT_ENCODABLE);
    if (arguments.failed()) return;
    *length = sequence.size();
    if (arguments.require(sequence.size() <= capacity, TTYWIRE_TOO_SMALL)) std::ranges::copy(sequence, buffer);
  });
}

/// For the messages whose `encode` takes nothing else.
template <class Message, class Struct>
ttywire_result build_message(const Struct* given, char* buffer, std::size_t capacity, std::size_t* length) noexcept {
  return build(buffer, capacity, length,
               [&](Arguments& arguments) { return encode(read_as<Message>(given, arguments)); });
}

/// Calls the member of `cli_agent::Session` that the event names.
cli_agent::Event through_session(const cli_agent::Event& event, const std::optional<std::string>& preview) {
  using enum cli_agent::Kind;
  const auto text = [](const std::optional<std::string>& field) { return field ? *field : std::string_view(); };
  const cli_agent::Session session{event.agent.value_or(""), event.session_id.value_or(""), event.cwd.value_or("")};
  switch (event.kind()) {
    case session_start: return session.session_start(text(event.plugin_version));
    case prompt_submit: return session.prompt_submit(text(event.query));
    case tool_complete: return session.tool_complete(text(event.tool_name));
    case permission_request: return session.permission_request(text(event.tool_name), text(event.tool_input), preview);
    case permission_replied: return session.permission_replied();
    case question_asked: return session.question_asked(text(event.tool_name), text(event.summary));
    case idle_prompt: return session.idle_prompt(text(event.summary));
    case stop: return session.stop(text(event.query), text(event.response), text(event.transcript_path));
    case stop_failure:
      return session.stop_failure(text(event.query), text(event.response), text(event.error_type),
                                  text(event.transcript_path));
    case unknown: break;
  }
  return session.event(event.event);
}

HookValue hook_of_kind(std::uint32_t kind, Arguments& arguments) {
  switch (kind) {
    case TTYWIRE_HOOK_INIT_SHELL: return shell::InitShell{};
    case TTYWIRE_HOOK_PREEXEC: return shell::Preexec{};
    case TTYWIRE_HOOK_COMMAND_FINISHED: return shell::CommandFinished{};
    case TTYWIRE_HOOK_PRECMD: return shell::Precmd{};
    case TTYWIRE_HOOK_PROMPT_ONLY_PRECMD: return shell::PromptOnlyPrecmd{};
    default: arguments.require(kind == TTYWIRE_HOOK_NOTICE); return shell::Notice{};
  }
}

shell::Hook read_hook(const ttywire_shell_hook* given, Arguments& arguments) {
  ttywire_shell_hook known = arguments.copy(given);
  const FromC copy{arguments};
  shell::Hook hook{.value = hook_of_kind(known.kind, arguments)};
  copy(known.has_session_id, known.session_id, hook.session_id);
  std::visit([&](auto& value) { pair_fields(known, value, copy); }, hook.value);
  auto* const notice = std::get_if<shell::Notice>(&hook.value);
  if (notice != nullptr && arguments.require(known.fields != nullptr || known.field_count == 0)) {
    for (const ttywire_field& field : std::span(known.fields, known.field_count)) {
      copy(field.value, notice->fields[std::string(arguments.view(field.key))]);
    }
  }
  return hook;
}

}  // namespace
}  // namespace ttywire::c

using namespace ttywire;

ttywire_result ttywire_encode_agent_event(const ttywire_agent_event* event, const ttywire_agent_event_options* options,
                                          char* buffer, size_t capacity, size_t* length) {
  return c::build(buffer, capacity, length, [&](c::Arguments& arguments) {
    const auto given = c::read_as<cli_agent::Event>(event, arguments);
    const ttywire_agent_event_options known = arguments.options(options);
    std::optional<std::string> preview;
    c::FromC{arguments}(known.preview, preview);
    return encode(known.verbatim ? given : c::through_session(given, preview),
                  {arguments.constant<cli_agent::Spelling>(known.spelling), c::or_default(known.max_bytes, SIZE_MAX)});
  });
}

ttywire_result ttywire_encode_osc777(const ttywire_notification* notification, size_t max_bytes, char* buffer,
                                     size_t capacity, size_t* length) {
  return c::build(buffer, capacity, length, [&](c::Arguments& arguments) {
    return encode_osc777(c::read_as<Notification>(notification, arguments), c::or_default(max_bytes, SIZE_MAX));
  });
}

ttywire_result ttywire_encode_osc9(const ttywire_notification* notification, size_t max_bytes, char* buffer,
                                   size_t capacity, size_t* length) {
  return c::build(buffer, capacity, length, [&](c::Arguments& arguments) {
    return encode_osc9(c::read_as<Notification>(notification, arguments), c::or_default(max_bytes, SIZE_MAX));
  });
}

ttywire_result ttywire_encode_osc99(const ttywire_notification* notification, ttywire_string id, char* buffer,
                                    size_t capacity, size_t* length) {
  return c::build(buffer, capacity, length, [&](c::Arguments& arguments) {
    return encode_osc99(c::read_as<Notification>(notification, arguments), arguments.view(id));
  });
}

ttywire_result ttywire_encode_program_status(const ttywire_program_status* report, char* buffer, size_t capacity,
                                             size_t* length) {
  return c::build_message<program_status::Report>(report, buffer, capacity, length);
}

ttywire_result ttywire_encode_status_query(char* buffer, size_t capacity, size_t* length) {
  return c::build(buffer, capacity, length, [](c::Arguments&) { return std::string(program_status::query); });
}

ttywire_result ttywire_encode_status_reply(uint32_t terminator, char* buffer, size_t capacity, size_t* length) {
  return c::build(buffer, capacity, length, [&](c::Arguments& arguments) {
    return program_status::reply(arguments.constant<vt::Terminator>(terminator));
  });
}

ttywire_result ttywire_encode_progress(const ttywire_progress* progress, char* buffer, size_t capacity,
                                       size_t* length) {
  return c::build_message<Progress>(progress, buffer, capacity, length);
}

ttywire_result ttywire_encode_directory(const ttywire_directory* directory, char* buffer, size_t capacity,
                                        size_t* length) {
  return c::build_message<Directory>(directory, buffer, capacity, length);
}

ttywire_result ttywire_encode_mark(const ttywire_mark* mark, char* buffer, size_t capacity, size_t* length) {
  return c::build_message<shell::Mark>(mark, buffer, capacity, length);
}

ttywire_result ttywire_encode_shell_hook(const ttywire_shell_hook* hook, uint32_t carrier, char* buffer,
                                         size_t capacity, size_t* length) {
  return c::build(buffer, capacity, length, [&](c::Arguments& arguments) {
    return encode(c::read_hook(hook, arguments), arguments.constant<shell::Carrier>(carrier));
  });
}

ttywire_result ttywire_encode_in_band_output(const ttywire_in_band_output* output, char* buffer, size_t capacity,
                                             size_t* length) {
  return c::build_message<shell::InBandOutput>(output, buffer, capacity, length);
}

ttywire_result ttywire_encode_passthrough(ttywire_string sequence, uint32_t multiplexer, char* buffer, size_t capacity,
                                          size_t* length) {
  return c::build(buffer, capacity, length, [&](c::Arguments& arguments) {
    return vt::wrap(arguments.view(sequence), arguments.constant<vt::Multiplexer>(multiplexer));
  });
}
