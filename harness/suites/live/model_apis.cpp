#include "suites/live/model_apis.hpp"

#include <algorithm>
#include <array>

#include "hosts/template.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

using json::Value;

/// Each is a list of events, as a template.
struct ModelApi {
  std::string_view path_end;
  std::string_view text;
  std::string_view tool_call;
  std::string_view trailer;
  bool has_bare_lines = false;  ///< In place of server-sent events.
  std::string_view hidden_key;  ///< Is true in a request whose answer the user does not see.
};

constexpr auto model_apis = std::to_array<ModelApi>({
    {"/messages",
     R"([{"type": "message_start", "message": {"id": "msg_${serial}", "type": "message", "role": "assistant",
          "model": "mock", "content": [], "usage": {"input_tokens": 1, "output_tokens": 1}}},
         {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
         {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": "${text}"}},
         {"type": "content_block_stop", "index": 0},
         {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 1}},
         {"type": "message_stop"}])",
     R"([{"type": "message_start", "message": {"id": "msg_${serial}", "type": "message", "role": "assistant",
          "model": "mock", "content": [], "usage": {"input_tokens": 1, "output_tokens": 1}}},
         {"type": "content_block_start", "index": 0,
          "content_block": {"type": "tool_use", "id": "toolu_${serial}", "name": "${tool}", "input": {}}},
         {"type": "content_block_delta", "index": 0, "delta": {"type": "input_json_delta", "partial_json": "${arguments}"}},
         {"type": "content_block_stop", "index": 0},
         {"type": "message_delta", "delta": {"stop_reason": "tool_use"}, "usage": {"output_tokens": 1}},
         {"type": "message_stop"}])"},
    {":streamGenerateContent",
     R"([{"candidates": [{"content": {"role": "model", "parts": [{"text": "${text}"}]}, "finishReason": "STOP"}],
          "usageMetadata": {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2}}])",
     R"([{"candidates": [{"content": {"role": "model", "parts": [{"functionCall": {"name": "${tool}", "args": "${input}"}}]},
                          "finishReason": "STOP"}],
          "usageMetadata": {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2}}])"},
    {"/responses",
     R"([{"type": "response.created", "response": {"id": "resp_${serial}"}},
         {"type": "response.output_item.done", "item": {"type": "message", "id": "msg_${serial}", "role": "assistant",
          "content": [{"type": "output_text", "text": "${text}"}]}},
         {"type": "response.completed", "response": {"id": "resp_${serial}"}}])",
     R"([{"type": "response.created", "response": {"id": "resp_${serial}"}},
         {"type": "response.output_item.done", "item": {"type": "function_call", "call_id": "call_${serial}",
          "name": "${tool}", "arguments": "${arguments}"}},
         {"type": "response.completed", "response": {"id": "resp_${serial}"}}])"},
    {"/chat/completions",
     R"([{"id": "chat_${serial}", "object": "chat.completion.chunk", "model": "mock",
          "choices": [{"index": 0, "delta": {"role": "assistant", "content": "${text}"}}]},
         {"id": "chat_${serial}", "object": "chat.completion.chunk", "model": "mock",
          "choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}],
          "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}}])",
     R"([{"id": "chat_${serial}", "object": "chat.completion.chunk", "model": "mock",
          "choices": [{"index": 0, "delta": {"role": "assistant", "tool_calls": [{"index": 0, "id": "call_${serial}",
           "type": "function", "function": {"name": "${tool}", "arguments": "${arguments}"}}]}}]},
         {"id": "chat_${serial}", "object": "chat.completion.chunk", "model": "mock",
          "choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls"}],
          "usage": {"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2}}])",
     "data: [DONE]\n\n"},
    {"/chat-stream",
     R"([{"text": "${text}", "nodes": [{"id": 1, "type": 0, "content": "${text}"}], "stop_reason": 1}])",
     R"([{"text": "", "stop_reason": 3, "nodes": [{"id": 1, "type": 5, "content": "",
          "tool_use": {"tool_use_id": "tool_${serial}", "tool_name": "${tool}", "input_json": "${arguments}"}}]}])",
     "", true, "silent"},
});

const ModelApi* model_api_at(std::string_view path) {
  const auto* const found =
      std::ranges::find_if(model_apis, [&](const ModelApi& api) { return path.ends_with(api.path_end); });
  return found == model_apis.end() ? nullptr : found;
}

}  // namespace

bool is_model_request(std::string_view path, std::string_view body) {
  return model_api_at(path) != nullptr &&
         (contains(path, "stream") || contains(body, R"("stream":true)") || contains(body, R"("stream": true)"));
}

bool belongs_to_turn(std::string_view path, std::string_view body, std::string_view shell_tool) {
  const std::string tool = json::quote(shell_tool);
  if (!contains(body, "\"name\":" + tool) && !contains(body, "\"name\": " + tool)) return false;
  const std::string_view hidden_key = model_api_at(path)->hidden_key;
  return hidden_key.empty() || !json::parse(body).value.value_or(Value())[hidden_key].is_true();
}

std::string model_events(std::string_view path, const ModelAnswer& answer) {
  const ModelApi& api = *model_api_at(path);
  const Value variables = Value::object({{"text", answer.text},
                                         {"tool", answer.tool},
                                         {"input", answer.input},
                                         {"arguments", host_json(answer.input)},
                                         {"serial", answer.serial}});
  const Value pattern = json::parse(answer.tool.empty() ? api.text : api.tool_call).value.value_or(Value());
  const Value events = fill(pattern, [&](std::string_view name) { return variables.find(name); }).value_or(Value());
  std::string stream;
  for (const Value& event : events.items()) {
    if (api.has_bare_lines) {
      stream.append(host_json(event)).append("\n");
      continue;
    }
    if (const Value* type = event.find("type")) stream.append("event: ").append(type->string()).append("\n");
    stream.append("data: ").append(host_json(event)).append("\n\n");
  }
  return stream.append(api.trailer);
}

std::string model_error(std::string_view message) {
  const Value error = Value::object(
      {{"type", "invalid_request_error"}, {"message", message}, {"code", 400}, {"status", "INVALID_ARGUMENT"}});
  return host_json(Value::object({{"type", "error"}, {"error", error}}));
}

}  // namespace ttywire
