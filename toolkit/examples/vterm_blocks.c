// Adds agent status and command blocks to libvterm, which goes on drawing the screen with its own parser.
// To stay short it keeps no scrollback, and takes a row that is filled to the margin for a wrapped one.

#include <stdio.h>
#include <unistd.h>

#include <ttywire/tracker.h>
#include <vterm.h>

#define SPAN(string) (int)(string).length, (string).data ? (string).data : ""

enum { rows = 24, columns = 80 };

typedef struct {
  VTerm* vterm;
  ttywire_tracker* tracker;
  VTermPos anchor;  // Its row is negative once that has scrolled away.
  int scrolled;     // The rows that have left the screen.
  int first_row;    // Of the active block, counting those.
  bool alternate_screen;
  char text[rows * (columns * VTERM_MAX_CHARS_PER_CELL * 6 + 1)];  // libvterm writes up to six bytes for a character.
} Pane;

static VTermPos cursor(const Pane* pane) {
  VTermPos position;
  vterm_state_get_cursorpos(vterm_obtain_state(pane->vterm), &position);
  return position;
}

static int on_scroll(int count, const VTermScreenCell* cells, void* user) {
  (void)count, (void)cells;
  Pane* pane = user;
  --pane->anchor.row;
  ++pane->scrolled;
  return 1;
}

static int on_property(VTermProp property, VTermValue* value, void* user) {
  if (property == VTERM_PROP_ALTSCREEN) ((Pane*)user)->alternate_screen = value->boolean;
  return 1;
}

// The tracker's decoder passes on the bytes before a message first, so the cursor is where the shell left it.
static void on_bytes(void* user, ttywire_string bytes, ttywire_range where) {
  (void)where;
  vterm_input_write(((Pane*)user)->vterm, bytes.data, bytes.length);
}

static void read_text(void* user, uint32_t reach, ttywire_excerpt* excerpt) {
  Pane* pane = user;
  const VTermScreen* screen = vterm_obtain_screen(pane->vterm);
  const VTermPos end = reach == TTYWIRE_REACH_CURSOR ? cursor(pane) : (VTermPos){rows - 1, columns};
  size_t length = 0;
  for (int row = pane->anchor.row < 0 ? 0 : pane->anchor.row; row <= end.row; ++row) {
    const VTermRect line = {row, row + 1, row == pane->anchor.row ? pane->anchor.col : 0,
                            row == end.row ? end.col : columns};
    length += vterm_screen_get_text(screen, pane->text + length, sizeof pane->text - length, line);
    if (row < end.row && vterm_screen_is_eol(screen, (VTermPos){row, columns - 1})) pane->text[length++] = '\n';
  }
  excerpt->text = (ttywire_string){pane->text, length};
  excerpt->is_truncated = pane->anchor.row < 0;
}

static void move_anchor(void* user) { ((Pane*)user)->anchor = cursor(user); }

static void get_state(void* user, ttywire_grid_state* state) {
  state->columns = columns;
  state->cursor_column = (uint32_t)cursor(user).col;
  state->alternate_screen = ((Pane*)user)->alternate_screen;
}

// The column after a row's last character that is above `least`. An erased cell holds 0.
static uint32_t row_end(const Pane* pane, int row, uint32_t least) {
  for (int column = columns - 1; row >= 0 && column >= 0; --column) {
    VTermScreenCell cell;
    vterm_screen_get_cell(vterm_obtain_screen(pane->vterm), (VTermPos){row, column}, &cell);
    if (cell.chars[0] > least) return (uint32_t)column + 1;
  }
  return 0;
}

static void get_cursor_row(void* user, ttywire_cursor_row* given) {
  const int row = cursor(user).row;
  given->written = row_end(user, row, 0);
  given->has_wrapped_text_end = row_end(user, row - 1, 0) == columns;
  given->wrapped_text_end = row_end(user, row - 1, ' ');
}

static void on_boundary(void* user, uint32_t boundary) {
  Pane* pane = user;
  if (boundary == TTYWIRE_BOUNDARY_PROMPT_START) pane->first_row = pane->scrolled + cursor(pane).row;
}

static void reset_modes(void* user) {
  Pane* pane = user;
  if (pane->alternate_screen) vterm_input_write(pane->vterm, "\033[?1049l", 8);
  vterm_input_write(pane->vterm, "\033[?2004l", 8);
}

static void on_block_completed(void* user, const ttywire_block* block) {
  if (block->command.data == NULL) return;
  printf("row %d: %.*s$ %.*s\n", ((Pane*)user)->first_row, SPAN(block->pwd), SPAN(block->command));
  if (block->output.length != 0) printf("%.*s\n", SPAN(block->output));
  if (block->has_exit_code) printf("[exit %d]\n", (int)block->exit_code);
}

static void on_agent_event(void* user, const ttywire_agent_event* event, ttywire_string body, ttywire_range where) {
  (void)event, (void)body, (void)where;
  ttywire_agent_state state = {.size = sizeof state};
  if (ttywire_tracker_agent(((Pane*)user)->tracker, &state) == TTYWIRE_OK) {
    printf("[agent %s]\n", ttywire_agent_status_name(state.status));
  }
}

int main(void) {
  static const VTermScreenCallbacks screen_callbacks = {.settermprop = on_property, .sb_pushline = on_scroll};
  static Pane pane;
  pane.vterm = vterm_new(rows, columns);
  vterm_set_utf8(pane.vterm, 1);
  VTermScreen* screen = vterm_obtain_screen(pane.vterm);
  vterm_screen_set_callbacks(screen, &screen_callbacks, &pane);
  vterm_screen_enable_altscreen(screen, 1);
  vterm_screen_reset(screen, 1);

  const ttywire_grid grid = {
      .size = sizeof grid,
      .user = &pane,
      .read = read_text,
      .move_anchor_to_cursor = move_anchor,
      .state = get_state,
      .cursor_row = get_cursor_row,
      .on_boundary = on_boundary,
      .reset_modes = reset_modes,
  };
  const ttywire_decoder_options messages = {
      .size = sizeof messages, .user = &pane, .on_bytes = on_bytes, .on_agent_event = on_agent_event};
  const ttywire_block_callbacks blocks = {
      .size = sizeof blocks, .user = &pane, .on_block_completed = on_block_completed};
  const ttywire_tracker_options options = {
      .size = sizeof options, .grid = &grid, .messages = &messages, .blocks = &blocks};
  ttywire_result result = ttywire_tracker_new(&options, &pane.tracker);

  char chunk[4096];
  ssize_t length = 0;
  while (result == TTYWIRE_OK && (length = read(STDIN_FILENO, chunk, sizeof chunk)) > 0) {
    result = ttywire_decoder_feed(ttywire_tracker_decoder(pane.tracker), chunk, (size_t)length);
  }
  if (result == TTYWIRE_OK) result = ttywire_tracker_terminate(pane.tracker);

  ttywire_tracker_free(pane.tracker);
  vterm_free(pane.vterm);
  if (result != TTYWIRE_OK) fprintf(stderr, "ttywire: %s\n", ttywire_result_name(result));
  return result != TTYWIRE_OK || length < 0;
}
