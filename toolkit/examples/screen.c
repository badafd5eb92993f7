// Plays the terminal output on stdin, and prints the screen with its bold text in brackets, then each command.

#include <stdio.h>
#include <unistd.h>

#include <ttywire/terminal.h>

#define SPAN(string) (int)(string).length, (string).data

enum { columns = 40, rows = 4 };

static void print_row(ttywire_terminal* terminal, uint32_t row) {
  ttywire_cell cell = {.size = sizeof cell};
  for (uint32_t column = 0; column < columns; ++column) {
    if (ttywire_terminal_cell(terminal, row, column, &cell) != TTYWIRE_OK) return;
    printf(cell.flags & TTYWIRE_STYLE_BOLD ? "[%.*s]" : "%.*s", SPAN(cell.text));
  }
  puts("|");
}

static void print_commands(const ttywire_terminal* terminal) {
  const ttywire_tracker* tracker = ttywire_terminal_tracker(terminal);
  ttywire_block block = {.size = sizeof block};
  for (size_t index = 0; ttywire_tracker_finished_block(tracker, index, &block) == TTYWIRE_OK; ++index) {
    if (block.command.data && block.has_exit_code) printf("%.*s: %d\n", SPAN(block.command), (int)block.exit_code);
  }
}

int main(void) {
  const ttywire_terminal_options options = {.size = sizeof options, .columns = columns, .rows = rows};
  ttywire_terminal* terminal;
  ttywire_result result = ttywire_terminal_new(&options, &terminal);

  char chunk[4096];
  ssize_t length = 0;
  while (result == TTYWIRE_OK && (length = read(STDIN_FILENO, chunk, sizeof chunk)) > 0) {
    result = ttywire_terminal_feed(terminal, chunk, (size_t)length);
  }
  if (result == TTYWIRE_OK) {
    for (uint32_t row = 0; row < rows; ++row) print_row(terminal, row);
    print_commands(terminal);
  }
  ttywire_terminal_free(terminal);

  if (result != TTYWIRE_OK) fprintf(stderr, "ttywire: %s\n", ttywire_result_name(result));
  return result != TTYWIRE_OK || length < 0;
}
