#include "cli/case_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>

#include "base/ascii.hpp"
#include "report/result.hpp"
#include "system/files/errors.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"

namespace ttywire::cli {
namespace {

/// Every `count`-th id in sorted order, so that shards are even and do not depend on how the cases were found.
std::set<std::string> shard_of(const std::set<std::string>& ids, const std::string& shard) {
  const auto number = [](std::string_view text) { return parse_integer<std::size_t>(text).value_or(0); };
  const std::vector<std::string_view> parts = split(shard, '/');
  const std::size_t index = number(parts.front());
  const std::size_t count = number(parts.back());
  if (parts.size() != 2 || index == 0 || index > count) {
    throw InputError(fmt::format("--shard takes I/N with I from 1 to N, such as 2/4, not {}", shell_quote(shard)));
  }
  std::set<std::string> kept;
  for (std::size_t position = 0; const std::string& id : ids) {
    if (position++ % count == index - 1) kept.insert(id);
  }
  if (kept.empty())
    throw InputError(fmt::format("shard {} is empty, because the run has only {}", shard, counted(ids.size(), "case")));
  return kept;
}

}  // namespace

void CaseChoice::declare(Arguments& arguments, std::string_view sample_group) {
  arguments.list("--case", "GLOB", globs_, fmt::format("Run only these cases, such as '{}/*'", sample_group));
  arguments.text("--shard", "I/N", shard_, "Run only the I-th of N even parts of the cases");
  arguments.flag("--list", only_lists_, "List the cases and run none");
}

void CaseChoice::add_group(std::string group) {
  const auto is_within = [&](const std::string& glob) { return glob.starts_with(group + "/"); };
  if (std::ranges::none_of(globs_, is_within)) globs_.push_back(std::move(group));
}

std::set<std::string> CaseChoice::choose(std::vector<Listed> all) {
  std::set<std::string> ids;
  for (const std::string& glob : globs_.empty() ? std::vector<std::string>{"*"} : globs_) {
    bool matches = false;
    for (const Listed& each : all) {
      if (!selects_case(glob, each.id)) continue;
      ids.insert(each.id);
      matches = true;
    }
    if (!matches) throw InputError(fmt::format("no case matches {}; --list names them", shell_quote(glob)));
  }
  if (!shard_.empty()) ids = shard_of(ids, shard_);
  for (Listed& each : all) {
    if (ids.contains(each.id)) {
      chosen_.push_back(std::move(each));
    } else {
      left_out_.push_back(std::move(each.id));
    }
  }
  is_partial_ = !left_out_.empty();
  return ids;
}

void CaseChoice::leave_out(const std::vector<std::string>& ids) {
  const std::set<std::string_view> dropped(ids.begin(), ids.end());
  std::erase_if(chosen_, [&](const Listed& each) { return dropped.contains(each.id); });
  left_out_.insert(left_out_.end(), ids.begin(), ids.end());
}

std::vector<std::string> CaseChoice::chosen() const {
  std::vector<std::string> ids;
  ids.reserve(chosen_.size());
  for (const Listed& each : chosen_) ids.push_back(each.id);
  return ids;
}

std::string CaseChoice::text() const {
  std::string lines;
  for (const Listed& each : chosen_) lines += printable(each.id) + "\n";
  return lines;
}

json::Value CaseChoice::document() const {
  const auto convert = [](const Listed& each) { return json::Value::object({{"id", each.id}, {"about", each.about}}); };
  return json::Value::object({{"schema", 1}, {"cases", json_array(chosen_, convert)}});
}

}  // namespace ttywire::cli
