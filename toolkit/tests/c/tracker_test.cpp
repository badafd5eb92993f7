#include <string>
#include <vector>

#include "c/support.hpp"
#include "tracker/text_grid.hpp"
#include "ttywire/tracker.h"

namespace ttywire::test {
namespace {

/// A tracker whose C callbacks lead to a `TextGrid`, and a log of its events.
struct CPane {
  static CPane& of(void* user) { return *static_cast<CPane*>(user); }
  template <char Letter>
  static void log_block(void* user, const ttywire_block* block) {
    of(user).log += Letter + shown(block->id) + ' ';
  }

  static void read(void* user, std::uint32_t /*reach*/, ttywire_excerpt* excerpt) {
    of(user).excerpt = of(user).text.read({}).text;
    excerpt->text = str(of(user).excerpt);
  }
  static void recover(void* user, const ttywire_recovery* recovery, ttywire_range /*where*/) {
    of(user).log += std::string(ttywire_action_name(recovery->action)) + ' ';
    of(user).nested = ttywire_tracker_terminate(of(user).tracker.get());
  }

  void feed(const std::string& bytes) const {
    REQUIRE(ttywire_decoder_feed(ttywire_tracker_decoder(tracker.get()), bytes.data(), bytes.size()) == TTYWIRE_OK);
  }

  TextGrid text;
  std::string excerpt;
  std::string log;
  ttywire_result nested = TTYWIRE_OK;
  ttywire_grid grid{.size = sizeof grid,
                    .user = this,
                    .read = read,
                    .move_anchor_to_cursor = [](void* user) { of(user).text.move_anchor_to_cursor(); },
                    .state = [](void* /*user*/, ttywire_grid_state* state) { state->columns = TextGrid::columns; },
                    .width = [](void* /*user*/, ttywire_string line) { return 2 * line.length; },
                    .on_boundary = [](void* user, std::uint32_t at) { of(user).text.marked += std::to_string(at); }};
  ttywire_decoder_options messages{
      .size = sizeof messages, .user = this, .on_bytes = [](void* user, ttywire_string bytes, ttywire_range) {
        of(user).text.write({bytes.data, bytes.length}, {});
      }};
  ttywire_block_callbacks blocks{
      sizeof blocks,  this,           log_block<'P'>, log_block<'S'>,
      log_block<'C'>, log_block<'A'>, recover,        [](void* user) { of(user).log += "reset"; }};
  ttywire_tracker_options options{sizeof options, &grid, &messages, &blocks};
  Owned<ttywire_tracker> tracker = make(ttywire_tracker_new, ttywire_tracker_free, &options);
};

}  // namespace

TEST_CASE("C API: a tracker reads the caller's grid, and recovers a lost hook") {
  CPane pane;
  pane.feed(shell::encode({7, shell::Precmd{{0, "b1"}, {.pwd = "/work", .git_branch = "main"}}}));
  pane.log.clear();
  pane.text.marked.clear();
  pane.feed("$ \033]133;B\als   12:00\r\n\033]133;C\afile\r\n");

  ttywire_block block{.size = sizeof block};
  REQUIRE(ttywire_tracker_active_block(pane.tracker.get(), &block) == TTYWIRE_OK);
  CHECK(shown(block.command) + '|' + shown(block.output) == "ls|file");  // At two columns a byte, the row is full.
  CHECK(!block.finished);

  pane.feed(shell::encode({7, shell::Precmd{{2, "b2"}, {.pwd = "/"}}}));
  CHECK(pane.log == "Sb1 Cb1 Pb2 Ab1 ReconcileCompletionThenApplyPrecmd ");
  CHECK(pane.text.marked == "$ 1ls   12:00\n2file\n30");
  CHECK(pane.nested == TTYWIRE_BUSY);
  REQUIRE(ttywire_tracker_finished_block(pane.tracker.get(), 1, &block) == TTYWIRE_OK);
  CHECK(shown(block.pwd) + ' ' + shown(block.prompt_pwd) + ' ' + shown(block.git_branch) == "/work /work main");
  CHECK((block.finished && block.has_exit_code && block.exit_code == 2 && block.session_id == 7));
  CHECK(ttywire_tracker_finished_block(pane.tracker.get(), 2, &block) == TTYWIRE_BAD_ARGUMENT);

  CPane viewer;
  const ttywire_block* const blocks = &block;
  REQUIRE(ttywire_tracker_restore(viewer.tracker.get(), &blocks, 1) == TTYWIRE_OK);
  ttywire_block copy{.size = sizeof copy};
  REQUIRE(ttywire_tracker_finished_block(viewer.tracker.get(), 0, &copy) == TTYWIRE_OK);
  CHECK(shown(copy.id) + ' ' + shown(copy.output) + ' ' + shown(copy.git_branch) == "b1 file main");
  REQUIRE(ttywire_tracker_active_block(viewer.tracker.get(), &copy) == TTYWIRE_OK);
  CHECK(shown(copy.id) == "(absent)");
}

TEST_CASE("C API: a grid that describes the cursor's row loses zsh's marker for a missing newline") {
  const bool describes_row = GENERATE(false, true);
  CPane pane;
  if (describes_row) {
    pane.grid.cursor_row = [](void* /*user*/, ttywire_cursor_row* row) { *row = {row->size, 6, true, 8}; };
    pane.tracker = make(ttywire_tracker_new, ttywire_tracker_free, &pane.options);
  }
  pane.feed("\033]133;C\aabc%   \033]133;D;0\a");  // At two columns a byte, the marker takes the columns 6 and 7.
  ttywire_block block{.size = sizeof block};
  REQUIRE(ttywire_tracker_finished_block(pane.tracker.get(), 0, &block) == TTYWIRE_OK);
  CHECK(shown(block.output) == (describes_row ? "abc" : "abc%"));
}

TEST_CASE("C API: a tracker with no grid keeps commands and what programs report") {
  const auto owned = make(ttywire_tracker_new, ttywire_tracker_free, nullptr);
  ttywire_tracker* const tracker = owned.get();
  std::uint32_t outcome = TTYWIRE_OUTCOME_COALESCED;
  REQUIRE(ttywire_tracker_start_command(tracker, str("codex"), TTYWIRE_START_USER, &outcome) == TTYWIRE_OK);
  CHECK(outcome == TTYWIRE_OUTCOME_ACCEPTED);
  CHECK(ttywire_tracker_start_command(tracker, str("ls"), 9, &outcome) == TTYWIRE_BAD_ARGUMENT);

  ttywire_decoder* const decoder = ttywire_tracker_decoder(tracker);
  ttywire_decoder_free(decoder);
  for (const char* body :
       {"133;C", "7501;state=idle:app=make", "7501;state=working:id=a", "9;4;1;40", "777;notify;T;B"}) {
    REQUIRE(ttywire_decoder_osc(decoder, str(body), TTYWIRE_TERMINATOR_BEL, {}) == TTYWIRE_OK);
  }
  ttywire_agent_state agent{.size = sizeof agent};
  ttywire_program_status record{.size = sizeof record};
  ttywire_progress progress{.size = sizeof progress};
  ttywire_notification notification{.size = sizeof notification};
  REQUIRE((ttywire_tracker_agent(tracker, &agent) | ttywire_tracker_record(tracker, 1, &record) |
           ttywire_tracker_progress(tracker, &progress) | ttywire_tracker_notification(tracker, 0, &notification)) ==
          0);
  CHECK(shown(agent.agent) + ' ' + shown(record.app) + ' ' + shown(notification.body) == "codex make B");
  CHECK(progress.percent == 40);

  ttywire_summary summary{.size = sizeof summary};
  REQUIRE(ttywire_tracker_terminate(tracker) == TTYWIRE_OK);
  REQUIRE(ttywire_tracker_summary(tracker, &summary) == TTYWIRE_OK);
  CHECK(std::vector<std::size_t>{summary.phase, summary.finished_blocks, summary.records, summary.notifications} ==
        std::vector<std::size_t>{TTYWIRE_PHASE_TERMINATED, 1, 1, 1});
  REQUIRE(ttywire_tracker_reset(tracker) == TTYWIRE_OK);
  CHECK(ttywire_tracker_record(tracker, 0, &record) == TTYWIRE_BAD_ARGUMENT);
}

}  // namespace ttywire::test
