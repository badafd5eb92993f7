#include "mcp/results.hpp"

#include <fmt/format.h>

#include <array>
#include <string_view>
#include <utility>
#include <vector>

#include "remote/tree_text.hpp"
#include "system/files/text.hpp"

namespace ttywire::mcp {
namespace {

using api::Json;

/// A string is never cut to less, so that ids and messages stay whole.
constexpr std::size_t min_string_bytes = 500;
/// For the mark that `abridge` adds.
constexpr std::size_t cut_mark_bytes = 64;
constexpr std::string_view cut_note =
    "This result was too long, and is cut at each [… N bytes …]. Ask for less, or send the output to a file.";

constexpr auto advice_for_codes = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"not_found", "system_tree lists what exists, and workspace_create opens a terminal."},
    {"timeout",
     "surface_read_text shows what the terminal is doing. surface_blocks tells whether a shell command has ended."},
    {"terminal_busy", "Wait, press ctrl-c with surface_send_key, or open another terminal with workspace_create."},
    {"agent_awaiting_approval", "Read the dialog with surface_read_text; surface_send_key can answer it."},
    {"agent_not_ready", "surface_read_text shows what the agent displays in place of its input box."},
    {"agent_gone", "Start the agent again with surface_send_text."},
    {"agent_died", "surface_read_text shows its last output."},
});

/// Empty if the turn finished.
std::string_view turn_problem(std::string_view turn) {
  if (turn == "finished") return "";
  if (turn == "blocked")
    return "The agent has not finished: it needs an answer. Read its dialog with surface_read_text.";
  if (turn == "aborted") return "The agent did not finish: its turn ended in an error or an interrupt.";
  if (turn == "never_started") {
    return "The text was typed, but no agent was seen to start on it. Look with surface_read_text before you send it "
           "again.";
  }
  return "The terminal closed before the agent had finished.";
}

/// Why a result is not what its caller wanted, although the method succeeded. Empty if it is.
std::string problem_of(const Json& result) {
  if (const Json* turn = result.find("turn")) return std::string(turn_problem(turn->string()));
  const bool is_closed = result["outcome"].string() == "closed";
  if (const auto code = result["exit_code"].integer()) {
    return *code == 0 ? ""
                      : fmt::format("The exit code was {}{}.", *code, is_closed ? ", and the terminal closed" : "");
  }
  if (is_closed) return "The terminal closed first.";
  if (result.find("exit_code") != nullptr) return "The shell reported no exit code, so the command may have failed.";
  if (result["condition"].string() == "agent_state" && result["state"].is(json::Type::null)) {
    return "No agent is known to run in this terminal. It may not have started yet, or may have ended.";
  }
  return "";
}

Json with_strings_cut(const Json& value, std::size_t most) {
  if (value.is(json::Type::string)) return abridge(value.string(), most);
  if (!value.is(json::Type::array) && !value.is(json::Type::object)) return value;
  Json cut = value.is(json::Type::array) ? Json::array() : Json::object();
  for (const Json& item : value.items()) cut.items().push_back(with_strings_cut(item, most));
  for (const auto& [key, member] : value.members()) cut.members().push_back({key, with_strings_cut(member, most)});
  return cut;
}

/// Cuts the longest strings until `content` fits. Returns false if it has too many values for that.
bool cut_to_fit(Json& content) {
  if (json::write(content).size() <= max_result_bytes) return true;
  content.set("cut", cut_note);
  if (json::write(with_strings_cut(content, min_string_bytes)).size() > max_result_bytes) return false;
  for (std::size_t most = max_result_bytes; most >= min_string_bytes; most -= most / 8) {
    if (Json cut = with_strings_cut(content, most); json::write(cut).size() <= max_result_bytes) {
      content = std::move(cut);
      return true;
    }
  }
  return false;
}

/// The sentences of `content` come first, then its other keys as JSON, and last a terminal's text without escapes.
std::string readable(const Json& content) {
  std::vector<std::string> parts;
  const bool is_failure = content.find("code") != nullptr;
  if (is_failure) parts.push_back(fmt::format("{}: {}", content["code"].string(), content["message"].string()));
  Json fields = Json::object();
  std::string shown;
  for (const auto& [key, value] : content.members()) {
    const bool has_ref = key.ends_with("_id") && content.find(replace_all(key, "_id", "_ref")) != nullptr;
    if (key == "problem" || key == "advice" || key == "cut") {
      parts.emplace_back(value.string());
    } else if ((key == "output" || key == "text") && value.is(json::Type::string)) {
      shown = fmt::format("{}:{}{}", key, value.string().empty() ? " (none)" : "\n", value.string());
    } else if (!has_ref && (!is_failure || (key != "code" && key != "message"))) {
      fields.members().push_back({key, value});
    }
  }
  if (!fields.members().empty()) parts.push_back(json::write(fields));
  if (!shown.empty()) parts.push_back(std::move(shown));
  return join(parts, "\n");
}

/// Some clients show a model only the text and others only the structured content, so each must be complete.
Json result_of_content(Json content, bool is_error, const std::string& text = "") {
  const bool fits = cut_to_fit(content);
  Json result = text_result(text.empty() ? readable(content) : text, is_error);
  if (fits) result.set("structuredContent", std::move(content));
  return result;
}

}  // namespace

Json text_result(const std::string& text, bool is_error) {
  const std::string cut = text.size() > max_result_bytes ? abridge(text, max_result_bytes - cut_mark_bytes) : text;
  return Json::object(
      {{"content", Json::array({Json::object({{"type", "text"}, {"text", cut}})})}, {"isError", is_error}});
}

Json method_result(const api::Method& method, Json result) {
  if (method.name == "system.tree") {
    std::string text = remote::tree_text(result);
    if (text.empty()) text = "No terminal is open; workspace_create opens one.\n";
    if (const std::string_view own = result["caller"]["surface_ref"].string(); !own.empty()) {
      text.insert(0, fmt::format("caller: you yourself run in {}\n", own));
    }
    return result_of_content(std::move(result), false, text);
  }
  // `base64` only repeats `text`.
  std::erase_if(result.members(), [](const json::Member& member) { return member.key == "base64"; });
  const std::string problem = problem_of(result);
  if (!problem.empty()) result.members().insert(result.members().begin(), {"problem", problem});
  return result_of_content(std::move(result), !problem.empty());
}

Json failure_result(const api::Failure& failure) {
  Json content = Json::object({{"code", failure.code}, {"message", failure.what()}});
  for (const auto& [code, advice] : advice_for_codes) {
    if (code == failure.code) content.set("advice", advice);
  }
  for (const auto& [key, value] : failure.data.members()) {
    if (content.find(key) == nullptr) content.set(key, value);
  }
  return result_of_content(std::move(content), true);
}

}  // namespace ttywire::mcp
