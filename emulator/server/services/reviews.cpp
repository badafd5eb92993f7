#include "server/services/reviews.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "api/handle.hpp"
#include "base/utf8.hpp"
#include "server/model/values.hpp"

namespace ttywire::server {

const ReviewComment& Review::add(std::string file_path, LineRange lines, std::string text) {
  if (comments_.size() == max_comments) {
    throw Failure("limit_reached", fmt::format("The review already has the maximum of {} comments", max_comments),
                  Json::object({{"max_comments", max_comments}}));
  }
  return comments_.emplace_back(ReviewComment{new_uuid(), std::move(file_path), lines, std::move(text), unix_time()});
}

void Review::remove(std::string_view comment_id) {
  const auto found = std::ranges::find(comments_, api::normalized_uuid(comment_id), &ReviewComment::id);
  if (found == comments_.end()) {
    throw not_found(fmt::format("No comment has the id {}", comment_id), Json::object({{"comment_id", comment_id}}));
  }
  comments_.erase(found);
}

void Review::forget(const std::vector<ReviewComment>& sent) {
  std::erase_if(comments_, [&](const ReviewComment& comment) {
    return std::ranges::find(sent, comment.id, &ReviewComment::id) != sent.end();
  });
}

DiffRequest Review::next_request() const {
  DiffRequest request = subject_;
  for (const ReviewComment& comment : comments_) request.hunks_of.insert(comment.file_path);
  return request;
}

void Review::flag_stale(const Diff& diff) {
  for (ReviewComment& comment : comments_) {
    const auto file = diff.files.find(comment.file_path);
    if (file == diff.files.end()) {
      comment.is_stale = true;
    } else if (const auto& hunks = file->second.hunks) {
      const auto is_shown = [&](std::int64_t line) {
        const auto hunk = std::ranges::lower_bound(*hunks, line, {}, &LineRange::last);
        return hunk != hunks->end() && hunk->first <= line;
      };
      comment.is_stale = !is_shown(comment.lines.first) || !is_shown(comment.lines.last);
    }
  }
}

std::string Review::message(std::string_view preamble) const {
  // The text will be typed, so a control would act as a key press.
  std::multimap<std::tuple<std::string_view, std::int64_t, std::int64_t>, std::string> lines;
  for (const ReviewComment& comment : comments_) {
    const auto [first, last] = comment.lines;
    lines.insert({{comment.file_path, first, last},
                  utf8::without_controls(fmt::format("{}:{}-{} — {}", comment.file_path, first, last, comment.text))});
  }
  std::string text = utf8::without_controls(preamble);
  for (const auto& [place, line] : lines) text += '\n' + line;
  return text;
}

void Reviews::add(Surface& panel, Review review) {
  reviews_.emplace(panel.id, std::move(review));
  panel.keep(panel.closing.connect([this, &panel] { reviews_.erase(panel.id); }));
}

Review* Reviews::find(const std::string& surface_id) {
  const auto found = reviews_.find(surface_id);
  return found == reviews_.end() ? nullptr : &found->second;
}

}  // namespace ttywire::server
