#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "system/files/document.hpp"

/// What a host file says of how to start and steer the real agent. docs/live.md describes each key. The members of type
/// json::Value are templates.
namespace ttywire {

/// A screen that the agent may show while it starts, and the keys that answer it.
struct StartDialog {
  std::string pattern;
  std::vector<std::string> keys;
};

struct LiveRules {
  std::string program;  ///< Empty if the host cannot be run live.
  json::Value arguments, env, files;
  struct {
    json::Value folder, arguments, files, commands, link;
  } plugin;
  std::string settings_file;  ///< Below the home.
  json::Value tools;
  json::Value responses;  ///< By the end of a request's path.
  struct {
    std::string ready, busy, dialog, question;
  } screens;
  std::vector<StartDialog> dialogs;
  struct {
    std::vector<std::string> approve, refuse, interrupt;
  } keys;
  std::chrono::milliseconds dialog_delay{};
  std::string exit_command;
  bool starts_with_prompt = false;
  bool holds_start = false;
  std::vector<std::string> optional_fields;
  std::vector<std::string> unobserved;  ///< Events that the probe cannot report.
};

/// Takes the root of a host file, and throws DocumentError.
[[nodiscard]] LiveRules read_live_rules(const Document& file, const json::Value& root);

/// Whether a regular expression of `LiveRules` matches somewhere in the screen. An empty one never does.
[[nodiscard]] bool screen_shows(const std::string& screen, const std::string& pattern);

}  // namespace ttywire
