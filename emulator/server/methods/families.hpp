#pragma once

#include "server/api/dispatcher.hpp"

/// One for each file of the contract.
namespace ttywire::server {

void add_agent_task_methods(Dispatcher& dispatcher);
void add_system_methods(Dispatcher& dispatcher);

}  // namespace ttywire::server
