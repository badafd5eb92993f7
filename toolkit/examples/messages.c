// Lists the status reports and notifications in the terminal output on stdin, and what a terminal would drop.

#include <stdio.h>
#include <unistd.h>

#include <ttywire/ttywire.h>

#define SPAN(string) (int)(string).length, (string).data

static void on_program_status(void* out, const ttywire_program_status* report, ttywire_range where) {
  (void)where;
  fprintf(out, "%.*s: %s", SPAN(report->app), ttywire_program_state_name(report->state));
  if (report->has_progress) fprintf(out, " (%u%%)", (unsigned)report->progress);
  fputc('\n', out);
}

static void on_notification(void* out, const ttywire_notification* notification, ttywire_range where) {
  (void)where;
  fprintf(out, "%.*s: %.*s\n", SPAN(notification->title), SPAN(notification->body));
}

static void on_diagnostic(void* out, const ttywire_diagnostic* diagnostic, ttywire_range where) {
  if (diagnostic->severity != TTYWIRE_SEVERITY_ERROR) return;
  fprintf(out, "dropped %u bytes: %.*s\n", (unsigned)(where.end - where.begin), SPAN(diagnostic->rule));
}

int main(void) {
  const ttywire_decoder_options options = {
      .size = sizeof options,
      .user = stdout,
      .on_notification = on_notification,
      .on_program_status = on_program_status,
      .on_diagnostic = on_diagnostic,
  };
  ttywire_decoder* decoder;
  ttywire_result result = ttywire_decoder_new(&options, &decoder);

  char chunk[4096];
  ssize_t length = 0;
  while (result == TTYWIRE_OK && (length = read(STDIN_FILENO, chunk, sizeof chunk)) > 0) {
    result = ttywire_decoder_feed(decoder, chunk, (size_t)length);
  }
  if (result == TTYWIRE_OK) result = ttywire_decoder_finish(decoder);
  ttywire_decoder_free(decoder);

  if (result != TTYWIRE_OK) fprintf(stderr, "ttywire: %s\n", ttywire_result_name(result));
  return result != TTYWIRE_OK || length < 0;
}
