#pragma once

#include <string>

#include "api/client.hpp"
#include "api/contract.hpp"

/// Which terminal a call acts on. The *caller* is the agent that started this process, and may run in one of them.
namespace ttywire::mcp {

/// The id of the caller's surface, or empty if it is not one of this server's.
[[nodiscard]] std::string find_callers_surface(api::Client& client);

/// Returns `params` with the caller's surface as their target, if they name `self` or no target. Throws api::Failure if
/// they break the contract, or if the call could reach a terminal that it was not meant for.
[[nodiscard]] api::Json with_target(api::Client& client, const api::Method& method, api::Json params,
                                    const std::string& callers_surface, bool is_private_server);

}  // namespace ttywire::mcp
