#include <fmt/format.h>

#include <string>

#include "remote/agent_forms.hpp"

namespace ttywire::remote {

FormResult run_prompt(api::Client& client, const FormRequest& request) {
  const api::Json result = client.call("agent.prompt", api::Json(request.params).set("text", text_operand(request)));
  const std::string_view turn = result["turn"].string();
  const std::string agent = fmt::format("the agent in {}", result["surface_ref"].string());
  if (result["outcome"].string() == "closed") {
    FormResult closed = closed_early(result);
    if (turn == "died") closed.error += ", and its agent died in the middle of the turn";
    return closed;
  }

  FormResult outcome{.json = result,
                     .text = std::string(result["final_state"].string()),
                     .warning = std::string(result["warning"].string())};
  const auto warn = [&](std::string_view what) {
    outcome.warning = fmt::format("{} {}{}{}", agent, what, outcome.warning.empty() ? "" : ". ", outcome.warning);
  };
  if (turn == "blocked") warn("is blocked, and needs an answer");
  if (turn == "never_started") warn("was not seen to start on the prompt");
  if (turn == "aborted") outcome.error = agent + " did not finish: its turn ended in an error or an interrupt";
  return outcome;
}

}  // namespace ttywire::remote
