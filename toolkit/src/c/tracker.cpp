#include "c/tracker.hpp"

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "c/callbacks.hpp"
#include "c/decoder.hpp"
#include "c/fields.hpp"

namespace ttywire::c {

class GridCallbacks final : public Tracker::Grid {
 public:
  GridCallbacks(const ttywire_grid& grid, const TerminalCallbacks& listener) noexcept
      : c_(grid), listener_(&listener) {}

 private:
  [[nodiscard]] Excerpt read(Reach reach) const override {
    ttywire_excerpt excerpt{.size = sizeof excerpt};
    call(c_.read, to_c(reach), &excerpt);
    return {std::string(Arguments().view(excerpt.text)), excerpt.is_truncated};
  }
  [[nodiscard]] State state() const override {
    ttywire_grid_state given{.size = sizeof given};
    call(c_.state, &given);
    return {given.columns, given.cursor_column, given.alternate_screen};
  }
  [[nodiscard]] std::size_t width(std::string_view line) const override {
    return c_.width != nullptr ? c_.width(c_.user, to_c(line)) : Grid::width(line);
  }
  [[nodiscard]] CursorRow cursor_row() const override {
    ttywire_cursor_row given{.size = sizeof given};
    call(c_.cursor_row, &given);
    return {given.written, given.has_wrapped_text_end ? std::optional(given.wrapped_text_end) : std::nullopt};
  }
  void move_anchor_to_cursor() override { call(c_.move_anchor_to_cursor); }
  void on_boundary(Boundary boundary) override { call(c_.on_boundary, to_c(boundary)); }
  void reset_modes() override { call(c_.reset_modes); }
  void clear() override { call(c_.clear); }
  void write(std::string_view bytes, ByteRange where) override { listener_->pass_bytes(bytes, where); }

  void call(auto* callback, auto... arguments) const {
    if (callback != nullptr) callback(c_.user, arguments...);
  }

  ttywire_grid c_;
  const TerminalCallbacks* listener_;
};

/// A tracker on a C program's grid, with its decoder.
struct GridTracker {
  GridTracker(const ttywire_grid& screen, const ttywire_decoder_options& messages,
              const ttywire_block_callbacks& blocks, bool recovery)
      : callbacks(messages, blocks),
        grid(screen, callbacks),
        inner(grid, &callbacks, recovery),
        decoder(messages, &inner) {}

  TerminalCallbacks callbacks;
  GridCallbacks grid;
  Tracker inner;
  ttywire_decoder decoder;
  Health& health = decoder.health;  ///< The two are busy, and fail, together.
};

std::vector<Block> read_blocks(const ttywire_block* const* given, std::size_t count, Arguments& arguments) {
  std::vector<Block> blocks;
  if (!arguments.require(given != nullptr || count == 0)) return blocks;
  for (const ttywire_block* block : std::span(given, count)) blocks.push_back(read_as<Block>(block, arguments));
  return blocks;
}

namespace {

/// Null for a terminal's tracker, so that a binding which ignores `const` is refused.
GridTracker* changeable(ttywire_tracker* tracker) { return tracker != nullptr ? tracker->owned.get() : nullptr; }

}  // namespace
}  // namespace ttywire::c

using namespace ttywire;

ttywire_tracker::ttywire_tracker(std::unique_ptr<c::GridTracker> tracker) noexcept
    : owned(std::move(tracker)), inner(owned->inner), health(owned->health) {}
ttywire_tracker::ttywire_tracker(const Tracker& tracker, c::Health& of_terminal) noexcept
    : inner(tracker), health(of_terminal) {}
ttywire_tracker::~ttywire_tracker() = default;

ttywire_result ttywire_tracker_new(const ttywire_tracker_options* options, ttywire_tracker** tracker) {
  return c::create(tracker, [&](c::Arguments& arguments) -> ttywire_tracker* {
    const ttywire_tracker_options known = arguments.options(options);
    const ttywire_grid grid = arguments.options(known.grid);
    const ttywire_decoder_options messages = arguments.options(known.messages);
    const ttywire_block_callbacks blocks = arguments.options(known.blocks);
    if (arguments.failed()) return nullptr;
    return new ttywire_tracker(std::make_unique<c::GridTracker>(grid, messages, blocks, !known.no_recovery));
  });
}

void ttywire_tracker_free(ttywire_tracker* tracker) {
  if (c::changeable(tracker) != nullptr) delete tracker;
}

ttywire_decoder* ttywire_tracker_decoder(ttywire_tracker* tracker) {
  return c::changeable(tracker) != nullptr ? &tracker->owned->decoder : nullptr;
}

ttywire_result ttywire_tracker_start_command(ttywire_tracker* tracker, ttywire_string command, uint32_t kind,
                                             uint32_t* outcome) {
  return c::feed(c::changeable(tracker), [&](c::Arguments& arguments) {
    const std::string_view line = arguments.view(command);
    const auto start_kind = arguments.constant<lifecycle::StartKind>(kind);
    if (!arguments.ready(outcome)) return;
    *outcome = c::to_c(tracker->owned->inner.start_command(line, start_kind));
    if (*outcome == TTYWIRE_OUTCOME_ACCEPTED && kind != TTYWIRE_START_IN_BAND) {
      tracker->owned->decoder.tap.decoder().end_capture();
    }
  });
}

ttywire_result ttywire_tracker_terminate(ttywire_tracker* tracker) {
  return c::feed(c::changeable(tracker), [&](c::Arguments&) {
    tracker->owned->decoder.tap.finish();
    tracker->owned->inner.terminate();
  });
}

ttywire_result ttywire_tracker_reset(ttywire_tracker* tracker) {
  return c::use_with_callbacks(c::changeable(tracker), [&](c::Arguments&) { tracker->owned->inner.reset(); });
}

ttywire_result ttywire_tracker_restore(ttywire_tracker* tracker, const ttywire_block* const* blocks, size_t count) {
  return c::feed(c::changeable(tracker), [&](c::Arguments& arguments) {
    const std::vector<Block> copies = c::read_blocks(blocks, count, arguments);
    if (!arguments.failed()) tracker->owned->inner.restore(copies);
  });
}

ttywire_result ttywire_tracker_set_time(ttywire_tracker* tracker, int64_t now_ms) {
  return c::use(c::changeable(tracker),
                [&](c::Arguments&) { tracker->owned->inner.set_time(lifecycle::Time(now_ms)); });
}

ttywire_result ttywire_tracker_summary(const ttywire_tracker* tracker, ttywire_summary* summary) {
  return c::get(tracker, summary, [&] {
    return ttywire_summary{.phase = c::to_c(tracker->inner.phase()),
                           .finished_blocks = tracker->inner.finished_blocks().size(),
                           .records = tracker->inner.program_status().all().size(),
                           .notifications = tracker->inner.notifications().size()};
  });
}

ttywire_result ttywire_tracker_finished_block(const ttywire_tracker* tracker, size_t index, ttywire_block* block) {
  return c::use(tracker, [&](c::Arguments& arguments) {
    const auto& blocks = tracker->inner.finished_blocks();
    if (arguments.size_of(block) == 0 || !arguments.require(index < blocks.size())) return;
    c::fill(block, c::view_as<ttywire_block>(blocks[index]));
  });
}

ttywire_result ttywire_tracker_active_block(const ttywire_tracker* tracker, ttywire_block* block) {
  return c::use_with_callbacks(tracker, [&](c::Arguments& arguments) {
    if (arguments.size_of(block) == 0) return;
    tracker->active = tracker->inner.active_block();
    c::fill(block, tracker->active ? c::view_as<ttywire_block>(*tracker->active) : ttywire_block{});
  });
}

ttywire_result ttywire_tracker_agent(const ttywire_tracker* tracker, ttywire_agent_state* state) {
  return c::get(tracker, state, [&] { return c::view_of(tracker->inner.agent()); });
}

ttywire_result ttywire_tracker_record(const ttywire_tracker* tracker, size_t index, ttywire_program_status* record) {
  return c::use(tracker, [&](c::Arguments& arguments) {
    const program_status::Records& records = tracker->inner.program_status();
    if (arguments.size_of(record) == 0 || !arguments.require(index < records.all().size())) return;
    auto view = c::view_as<ttywire_program_status>(records.all()[index]);
    view.app = c::to_c(records.app_of(records.all()[index].id));
    c::fill(record, view);
  });
}

ttywire_result ttywire_tracker_progress(const ttywire_tracker* tracker, ttywire_progress* progress) {
  return c::get(tracker, progress,
                [&] { return c::view_as<ttywire_progress>(tracker->inner.progress().value_or(Progress{})); });
}

ttywire_result ttywire_tracker_notification(const ttywire_tracker* tracker, size_t index,
                                            ttywire_notification* notification) {
  return c::use(tracker, [&](c::Arguments& arguments) {
    const auto& notifications = tracker->inner.notifications();
    if (arguments.size_of(notification) == 0 || !arguments.require(index < notifications.size())) return;
    c::fill(notification, c::view_as<ttywire_notification>(notifications[index]));
  });
}
