// Creates, changes and frees a terminal for C. screen.cpp reads its screen.
#include "core/c/handle.hpp"

using namespace ttywire;

namespace {

Modifiers modifiers_of(std::uint32_t bits, c::Arguments& arguments) {
  arguments.require(bits < 2 * TTYWIRE_MODIFIER_SUPER);
  return {.shift = (bits & TTYWIRE_MODIFIER_SHIFT) != 0,
          .alt = (bits & TTYWIRE_MODIFIER_ALT) != 0,
          .ctrl = (bits & TTYWIRE_MODIFIER_CTRL) != 0,
          .super = (bits & TTYWIRE_MODIFIER_SUPER) != 0};
}

bool is_dimension(std::uint32_t size) { return size >= 1 && size <= Terminal::max_dimension; }

}  // namespace

ttywire_result ttywire_terminal_new(const ttywire_terminal_options* options, ttywire_terminal** terminal) {
  return c::create(terminal, [&](c::Arguments& arguments) {
    const ttywire_terminal_options known = arguments.options(options);
    const ttywire_decoder_options messages = arguments.options(known.messages);
    const ttywire_block_callbacks blocks = arguments.options(known.blocks);
    TerminalOptions chosen{.is_viewer = !messages.require_registered_sessions,
                           .recovery = !known.no_recovery,
                           .checksums = known.checksums};
    if (known.columns != 0) chosen.columns = known.columns;
    if (known.rows != 0) chosen.rows = known.rows;
    chosen.scrollback_lines = known.no_scrollback ? 0 : c::or_default(known.scrollback_lines, chosen.scrollback_lines);
    chosen.max_string = c::or_default(messages.max_string, chosen.max_string);
    arguments.require(is_dimension(chosen.columns) && is_dimension(chosen.rows));
    return arguments.failed() ? nullptr : new ttywire_terminal(messages, blocks, chosen);
  });
}

void ttywire_terminal_free(ttywire_terminal* terminal) { delete terminal; }

ttywire_result ttywire_terminal_feed(ttywire_terminal* terminal, const char* bytes, size_t length) {
  return c::feed(terminal, [&](c::Arguments& arguments) {
    const std::string_view chunk = arguments.view({bytes, length});
    if (!arguments.failed()) terminal->inner.feed(chunk);
  });
}

ttywire_result ttywire_terminal_flush(ttywire_terminal* terminal) {
  return c::feed(terminal, [&](c::Arguments&) { terminal->inner.flush(); });
}

ttywire_result ttywire_terminal_terminate(ttywire_terminal* terminal) {
  return c::feed(terminal, [&](c::Arguments&) { terminal->inner.terminate(); });
}

ttywire_result ttywire_terminal_send_key(ttywire_terminal* terminal, ttywire_string key, uint32_t modifiers) {
  return c::feed(terminal, [&](c::Arguments& arguments) {
    const std::string_view name = arguments.view(key);
    const Modifiers held = modifiers_of(modifiers, arguments);
    if (!arguments.failed()) arguments.require(terminal->inner.send_key(name, held), TTYWIRE_NOT_ENCODABLE);
  });
}

ttywire_result ttywire_terminal_send_paste(ttywire_terminal* terminal, ttywire_string text) {
  return c::feed(terminal, [&](c::Arguments& arguments) {
    const std::string_view pasted = arguments.view(text);
    if (!arguments.failed()) terminal->inner.send_paste(pasted);
  });
}

ttywire_result ttywire_terminal_send_mouse(ttywire_terminal* terminal, const ttywire_mouse_event* event,
                                           bool* is_sent) {
  return c::feed(terminal, [&](c::Arguments& arguments) {
    const ttywire_mouse_event known = arguments.copy(event);
    const MouseEvent given{.action = arguments.constant<MouseAction>(known.action),
                           .button = arguments.constant<MouseButton>(known.button),
                           .row = known.row,
                           .column = known.column,
                           .modifiers = modifiers_of(known.modifiers, arguments)};
    if (arguments.ready(is_sent)) *is_sent = terminal->inner.send_mouse(given);
  });
}

ttywire_result ttywire_terminal_send_focus(ttywire_terminal* terminal, bool has_focus) {
  return c::feed(terminal, [&](c::Arguments&) { terminal->inner.send_focus(has_focus); });
}

ttywire_result ttywire_terminal_start_command(ttywire_terminal* terminal, ttywire_string command, uint32_t kind,
                                              uint32_t* outcome) {
  return c::feed(terminal, [&](c::Arguments& arguments) {
    const std::string_view line = arguments.view(command);
    const auto start_kind = arguments.constant<lifecycle::StartKind>(kind);
    if (arguments.ready(outcome)) *outcome = c::to_c(terminal->inner.start_command(line, start_kind));
  });
}

ttywire_result ttywire_terminal_take_input(ttywire_terminal* terminal, ttywire_string* bytes) {
  return c::feed(terminal, [&](c::Arguments& arguments) {
    if (arguments.ready(bytes)) *bytes = c::to_c(terminal->input = terminal->inner.take_input());
  });
}

ttywire_result ttywire_terminal_resize(ttywire_terminal* terminal, uint32_t columns, uint32_t rows) {
  return c::feed(terminal, [&](c::Arguments& arguments) {
    if (arguments.require(is_dimension(columns) && is_dimension(rows))) terminal->inner.resize(columns, rows);
  });
}

ttywire_result ttywire_terminal_clear(ttywire_terminal* terminal) {
  return c::feed(terminal, [&](c::Arguments&) { terminal->inner.clear(); });
}

ttywire_result ttywire_terminal_register_session(ttywire_terminal* terminal, uint64_t session_id) {
  return c::use(terminal, [&](c::Arguments&) { terminal->inner.register_session(session_id); });
}

const ttywire_tracker* ttywire_terminal_tracker(const ttywire_terminal* terminal) {
  return terminal != nullptr ? &terminal->tracker : nullptr;
}

ttywire_result ttywire_terminal_restore(ttywire_terminal* terminal, const ttywire_block* const* blocks, size_t count) {
  return c::feed(terminal, [&](c::Arguments& arguments) {
    const std::vector<Block> copies = c::read_blocks(blocks, count, arguments);
    if (!arguments.failed()) terminal->inner.restore(copies);
  });
}

ttywire_result ttywire_terminal_set_time(ttywire_terminal* terminal, int64_t now_ms) {
  return c::use(terminal, [&](c::Arguments&) { terminal->inner.set_time(lifecycle::Time(now_ms)); });
}
