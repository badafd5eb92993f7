#include <chrono>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/keys/keyboard.hpp"
#include "server/methods/describe.hpp"
#include "server/methods/families.hpp"
#include "server/methods/git_job.hpp"
#include "server/methods/prompt_guard.hpp"
#include "server/methods/surface_waiter.hpp"
#include "server/model/values.hpp"
#include "server/services/reviews.hpp"
#include "system/files/text.hpp"

namespace ttywire::server {
namespace {

Json& add_file_counts(Json& result, const Diff& diff) {
  return result.set("file_count", diff.files.size()).set("diffable_file_count", diff.text_file_count());
}

Surface& reviewed_terminal(const Session& session, const std::string& id) {
  auto* const surface = session.find<Surface>(id);
  if (surface == nullptr) throw not_found("The terminal under review has closed", Json::object({{"surface_id", id}}));
  return *surface;
}

const Surface& review_panel(const Call& call) {
  const Surface& target = call.surface();
  if (call.app.reviews.find(target.id) != nullptr) return target;
  if (call.params.has("surface_id")) throw not_found(target.ref + " is not a review panel");
  for (const Surface* surface : target.workspace().surfaces()) {
    if (call.app.reviews.find(surface->id) != nullptr) return *surface;
  }
  throw not_found(target.workspace().ref + " has no review panel");
}

Review& targeted_review(const Call& call) { return *call.app.reviews.find(review_panel(call).id); }

Json open_review_panel(App& app, Session& session, const api::Params& params, const Review& review, const Diff& diff) {
  const Surface& source = reviewed_terminal(session, review.source_surface_id());
  Surface& panel = session.split(*source.pane, direction_named(params.text("direction")), std::nullopt);
  panel.custom_title = "Review";
  panel.directory = source.directory;
  app.reviews.add(panel, review);
  if (params.flag("focus")) session.focus(panel);

  Json result = full_place_of(panel);
  add_ids(result, "source_surface", &source).set("mode", params["mode"]);
  result.set("base_branch", diff.base_branch.empty() ? params.text("base_branch") : diff.base_branch);
  return add_file_counts(result, diff);
}

Handle review_open(const Call& call, const Reply& reply) {
  const Surface& source = call.surface();
  static_cast<void>(source.terminal());
  auto handle = git_job_for(call, reply);
  handle->find_root(source.directory, "unavailable",
                    [&job = *handle, &app = call.app, &session = call.session, params = call.params,
                     source_id = source.id, reply](const os::Path& root) {
                      const Review review(source_id,
                                          {root, params.text("mode") == "branch" ? params.text("base_branch") : ""});
                      read_diff(job, review.next_request(), [&app, &session, params, review, reply](const Diff& diff) {
                        reply.succeed(open_review_panel(app, session, params, review, diff));
                      });
                    });
  return handle;
}

Handle review_refresh(const Call& call, const Reply& reply) {
  auto job = git_job_for(call, reply);
  read_diff(*job, targeted_review(call).next_request(),
            [&reviews = call.app.reviews, id = review_panel(call).id, reply](const Diff& diff) {
              Review* const review = reviews.find(id);
              if (review == nullptr) throw not_found("The review panel has closed", Json::object({{"surface_id", id}}));
              review->flag_stale(diff);
              Json result;
              reply.succeed(add_file_counts(result, diff).set("generated_at", static_cast<std::int64_t>(unix_time())));
            });
  return job;
}

Json review_comment_add(const Call& call) {
  const api::Params& params = call.params;
  const LineRange lines{params.integer("start_line"),
                        params.integer(params.has("end_line") ? "end_line" : "start_line")};
  if (lines.last < lines.first) {
    throw bad_param("end_line", "end_line must be at least start_line");
  }
  const std::string path = os::Path(params.text("file_path")).lexically_normal();
  return Json::object({{"comment_id", targeted_review(call).add(path, lines, params.text("text")).id}});
}

Json review_comment_remove(const Call& call) {
  targeted_review(call).remove(call.params.text("comment_id"));
  return Json::object({{"ok", true}});
}

Json review_comment_list(const Call& call) {
  Json comments = Json::array();
  for (const ReviewComment& comment : targeted_review(call).comments()) {
    comments.items().push_back(Json::object({{"id", comment.id},
                                             {"file_path", comment.file_path},
                                             {"start_line", comment.lines.first},
                                             {"end_line", comment.lines.last},
                                             {"text", comment.text},
                                             {"created_at", static_cast<std::int64_t>(comment.created_at)},
                                             {"is_stale", comment.is_stale}}));
  }
  return Json::object({{"comments", std::move(comments)}});
}

/// Submits comments to the running program, and fails unless it takes them.
class CommentDelivery {
 public:
  CommentDelivery(Loop& loop, Surface& source, PromptGuard guard, Reply reply, std::function<void()> on_submitted)
      : loop_(loop), guard_(guard), reply_(std::move(reply)), on_submitted_(std::move(on_submitted)) {
    closing_ = source.closing.connect([this] { fail(not_found("The terminal under review has closed")); });
    restarted_ = source.restarted.connect([this] { fail(not_found("The process under review was replaced")); });
  }

  void start(std::string_view message) {
    for (const std::string_view piece : guard_.needs_single_lines() ? split(message, '\n') : std::vector{message}) {
      pieces_.emplace_back(piece);
    }
    submit_next();
  }

 private:
  /// Only a text that is more than the pty holds can wait this long for its Return.
  static constexpr std::chrono::milliseconds max_wait{20'000};

  void submit_next() {
    timer_ = loop_.after(max_wait, [this] { fail(timed_out("The program did not read the comments", max_wait)); });
    submission_ = guard_.submit(pieces_.front(), PromptGuard::Recipient::program,
                                [this](const std::optional<Failure>& refusal) { refusal ? fail(*refusal) : go_on(); });
  }

  void go_on() {
    pieces_.pop_front();
    if (pieces_.empty()) {
      on_submitted_();
    } else {
      timer_ = loop_.soon([this] { reply_.guard([this] { submit_next(); }); });
    }
  }

  void fail(const Failure& failure) {
    reply_.fail(failure);
    timer_ = submission_ = nullptr;
  }

  Loop& loop_;
  PromptGuard guard_;
  Reply reply_;
  std::function<void()> on_submitted_;
  std::deque<std::string> pieces_;
  Handle closing_;
  Handle restarted_;
  Handle timer_;
  Handle submission_;
};

Handle review_send_comments(const Call& call, const Reply& reply) {
  Review& review = targeted_review(call);
  Json result = Json::object({{"sent_count", review.comments().size()}, {"submitted", false}});
  add_ids(result, "target_surface", call.session.find<Surface>(review.source_surface_id()));
  if (review.comments().empty()) {
    reply.succeed(result);
    return {};
  }
  Surface& source = reviewed_terminal(call.session, review.source_surface_id());
  const std::string message = review.message(call.params.text("preamble"));
  const auto succeed = [&reviews = call.app.reviews, panel_id = review_panel(call).id, sent = review.comments(), result,
                        reply](bool is_submitted) {
    if (Review* const open = reviews.find(panel_id)) open->forget(sent);
    reply.succeed(Json(result).set("submitted", is_submitted));
  };

  PromptGuard guard(source, call.params.flag("answer_prompt"));
  const Obstacle obstacle = guard.look();
  const bool is_for_shell = source.is_shell_reading();
  const bool is_allowed = guard.allows_text() || (is_for_shell && obstacle == Obstacle::agent_gone);
  if (!is_allowed) throw guard.refusal();
  if (is_for_shell) {
    source.terminal().send(keys::pasted(message, source.terminal().core().screen_state()));
    succeed(false);
    return {};
  }
  auto delivery = std::make_shared<CommentDelivery>(call.app.loop, source, guard, reply, [succeed] { succeed(true); });
  delivery->start(message);
  return delivery;
}

}  // namespace

void add_review_methods(Dispatcher& dispatcher) {
  dispatcher.add("review.open", review_open);
  dispatcher.add("review.refresh", review_refresh);
  dispatcher.add("review.comment.add", review_comment_add);
  dispatcher.add("review.comment.remove", review_comment_remove);
  dispatcher.add("review.comment.list", review_comment_list);
  dispatcher.add("review.send_comments", review_send_comments);
}

}  // namespace ttywire::server
