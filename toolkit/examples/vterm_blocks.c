// Adds agent status and command blocks to libvterm, which goes on drawing the screen with its own parser.
// It keeps no scrollback, so a block shows only the rows that are still on the screen when it ends.

#include <stdio.h>
#include <unistd.h>

#include <ttywire/ttywire.h>
#include <vterm.h>

enum { rows = 24, columns = 80 };

typedef struct {
  VTerm* vterm;
  ttywire_agent* agent;
  VTermPos start;  // Of the command or the output that is being drawn.
} Pane;

static VTermPos cursor(const Pane* pane) {
  VTermPos position;
  vterm_state_get_cursorpos(vterm_obtain_state(pane->vterm), &position);
  return position;
}

static int on_scroll(int count, const VTermScreenCell* cells, void* user) {
  (void)count, (void)cells;
  Pane* pane = user;
  if (--pane->start.row < 0) pane->start = (VTermPos){0, 0};
  return 1;
}

// Prints what the screen shows from `start` to the cursor.
static void print_rows(const Pane* pane, const char* label) {
  const VTermPos end = cursor(pane);
  for (int row = pane->start.row; row < end.row || (row == end.row && end.col > 0); ++row) {
    const VTermRect line = {row, row + 1, row == pane->start.row ? pane->start.col : 0, columns};
    char text[columns * VTERM_MAX_CHARS_PER_CELL * 6];  // libvterm writes up to six bytes for a character.
    const size_t length = vterm_screen_get_text(vterm_obtain_screen(pane->vterm), text, sizeof text, line);
    printf("%-8s%.*s\n", label, (int)length, text);
  }
}

// The tap passes on the bytes before a message first, so the cursor is where the shell left it at each mark.
static void on_bytes(void* user, ttywire_string bytes, ttywire_range where) {
  (void)where;
  vterm_input_write(((Pane*)user)->vterm, bytes.data, bytes.length);
}

static void on_mark(void* user, const ttywire_mark* mark, ttywire_range where) {
  (void)where;
  Pane* pane = user;
  if (mark->kind == TTYWIRE_MARK_OUTPUT_START) print_rows(pane, "command");
  if (mark->kind == TTYWIRE_MARK_COMMAND_END) {
    print_rows(pane, "output");
    if (mark->has_exit_code) printf("exit    %d\n", (int)mark->exit_code);
    ttywire_agent_close(pane->agent);
  }
  if (mark->kind == TTYWIRE_MARK_INPUT_START || mark->kind == TTYWIRE_MARK_OUTPUT_START) pane->start = cursor(pane);
}

static void on_agent_event(void* user, const ttywire_agent_event* event, ttywire_string body, ttywire_range where) {
  (void)body, (void)where;
  Pane* pane = user;
  bool announce = false;
  ttywire_agent_state state = {.size = sizeof state};
  if (ttywire_agent_apply_event(pane->agent, event, &announce) == TTYWIRE_OK && announce &&
      ttywire_agent_get(pane->agent, &state) == TTYWIRE_OK) {
    printf("agent   %s\n", ttywire_agent_status_name(state.status));
  }
}

int main(void) {
  static const VTermScreenCallbacks screen_callbacks = {.sb_pushline = on_scroll};
  Pane pane = {.vterm = vterm_new(rows, columns)};
  vterm_set_utf8(pane.vterm, 1);
  vterm_screen_set_callbacks(vterm_obtain_screen(pane.vterm), &screen_callbacks, &pane);
  vterm_screen_reset(vterm_obtain_screen(pane.vterm), 1);

  const ttywire_decoder_options options = {
      .size = sizeof options,
      .user = &pane,
      .on_bytes = on_bytes,
      .on_agent_event = on_agent_event,
      .on_mark = on_mark,
  };
  ttywire_decoder* tap = NULL;
  ttywire_result result = ttywire_agent_new(&pane.agent);
  if (result == TTYWIRE_OK) result = ttywire_decoder_new(&options, &tap);

  char chunk[4096];
  ssize_t length = 0;
  while (result == TTYWIRE_OK && (length = read(STDIN_FILENO, chunk, sizeof chunk)) > 0) {
    result = ttywire_decoder_feed(tap, chunk, (size_t)length);
  }

  ttywire_decoder_free(tap);
  ttywire_agent_free(pane.agent);
  vterm_free(pane.vterm);
  if (result != TTYWIRE_OK) fprintf(stderr, "ttywire: %s\n", ttywire_result_name(result));
  return result != TTYWIRE_OK || length < 0;
}
