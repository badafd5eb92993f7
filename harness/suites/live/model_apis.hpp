#pragma once

#include <string>
#include <string_view>

#include "base/json.hpp"

/// The wire formats of the model APIs that the agents speak: Anthropic's messages, Gemini's content, OpenAI's
/// responses and chat completions, and Augment's chat stream.
namespace ttywire {

/// What the mock model says: a tool call if `tool` is given, and otherwise `text`.
struct ModelAnswer {
  std::string text;
  std::string tool;
  json::Value input;
  std::string serial;  ///< Makes the ids in it unique.
};

/// Whether a request asks for a streamed answer in one of the APIs.
[[nodiscard]] bool is_model_request(std::string_view path, std::string_view body);

/// Whether a model request is part of a turn. The others, such as one for a session's title, do not offer the shell
/// tool, or are marked as hidden from the user.
[[nodiscard]] bool belongs_to_turn(std::string_view path, std::string_view body, std::string_view shell_tool);

/// The answer to a model request.
[[nodiscard]] std::string model_events(std::string_view path, const ModelAnswer& answer);

/// The body of an HTTP 400, in a form that all the APIs' clients read.
[[nodiscard]] std::string model_error(std::string_view message);

}  // namespace ttywire
