#include "server/model/sidebar.hpp"

#include "server/event/process_watch.hpp"

namespace ttywire::server {

void Sidebar::append_to_log(LogEntry entry) {
  if (log.size() == log_capacity) log.pop_front();
  log.push_back(std::move(entry));
}

void Sidebar::set_agent_pid(Loop& loop, const std::string& key, pid_t pid) {
  agent_pids.set({key, pid, when_process_ends(loop, pid, [this, key] { clear_status(key); })});
}

void Sidebar::clear_status(std::string_view key) {
  statuses.erase(key);
  agent_pids.erase(key);
}

}  // namespace ttywire::server
