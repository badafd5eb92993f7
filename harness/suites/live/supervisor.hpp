#pragma once

#include <string>

/// The supervisor is the part of `check --live` that runs beside the agent, inside its isolation. It is the mock
/// model's HTTP server, and it starts programs. It is the resident child of a fake host, and exchanges lines of JSON
/// with the harness:
///
///     it sends  {"port": N}          once it listens on loopback
///               {"asks": true}       the agent waits for the model's next answer in a turn
///               {"exit": N}          the last program has ended
///     it takes  {"run": BATCH_LINE, "terminal": DEVICE}
///               {"text": TEXT}, {"tool": NAME, "input": OBJECT} or {"error": TEXT}   as the answer
namespace ttywire {

/// A request that is no part of a turn is answered at once; see `belongs_to_turn`. `responses` is
/// `LiveRules::responses` as JSON. Returns when the harness has gone.
void run_supervisor(const std::string& shell_tool, const std::string& responses);

}  // namespace ttywire
