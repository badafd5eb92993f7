#include "server/services/port_scanner.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <set>
#include <system_error>

#include "server/api_names.hpp"
#include "server/model/values.hpp"

namespace ttywire::server {
namespace {

using ProcessesByParent = std::multimap<pid_t, os::ProcessEntry>;

/// Takes the children out of `table`, so that no walk meets a process twice.
void take_children(ProcessesByParent& table, pid_t parent, std::vector<os::ProcessEntry>& out) {
  while (auto node = table.extract(parent)) out.push_back(std::move(node.mapped()));
}

/// The server adopts orphans, so each process of a terminal descends from one of its children: the terminal's own, one
/// left in its session, or a daemon, which has left that too but still has the environment.
const PortScanner::Origin* origin_of(const os::ProcessEntry& child, const std::vector<PortScanner::Origin>& origins) {
  auto found = std::ranges::find(origins, child.session, &PortScanner::Origin::session);
  if (found == origins.end()) {
    const std::string id = os::initial_variable(child.pid, "PROGRAMA_SURFACE_ID");
    found = std::ranges::find(origins, id, &PortScanner::Origin::surface_id);
  }
  return found == origins.end() ? nullptr : &*found;
}

Ports ports_held_by(pid_t pid, const os::ListeningSockets& listening) {
  Ports ports;
  for (const os::SocketId socket : os::sockets_of(pid)) {
    if (const auto found = listening.find(socket); found != listening.end()) ports.insert(found->second);
  }
  return ports;
}

}  // namespace

PortScanner::PortScanner(Loop& loop, Session& session, PortDelays delays)
    : loop_(loop),
      session_(session),
      delays_(delays),
      surface_created_(session.surface_created.connect([this](Surface& surface) {
        if (surface.is_terminal()) surface.keep(surface.closing.connect([this, &surface] { note_closing(surface); }));
      })) {}

void PortScanner::note_closing(const Surface& surface) {
  if (closed_.size() == max_closed_surfaces) scan();
  if (closed_.size() == max_closed_surfaces) closed_.pop_back();
  closed_.push_front({surface.id, surface.terminal().pid(), surface.workspace().title(), unix_time(),
                      std::chrono::steady_clock::now() + delays_.left_running});
}

/// Open surfaces first and then the latest to close, since one of them may have got an earlier one's pid.
std::vector<PortScanner::Origin> PortScanner::origins() const {
  std::vector<Origin> all;
  for (const Surface* surface : session_.surfaces()) {
    if (surface->is_terminal()) all.push_back({surface->id, surface->terminal().pid()});
  }
  all.insert(all.end(), closed_.begin(), closed_.end());
  return all;
}

void PortScanner::scan() {
  sockets_ = os::listening_sockets();
  found_.clear();
  if (!sockets_) return;
  ProcessesByParent table;
  for (const os::ProcessEntry& process : os::all_processes()) table.emplace(process.parent, process);
  std::vector<os::ProcessEntry> children;
  take_children(table, ::getpid(), children);

  const std::vector<Origin> known = origins();
  std::set<std::string> with_processes;
  for (const os::ProcessEntry& child : children) {
    const Origin* origin = origin_of(child, known);
    if (origin == nullptr) continue;
    with_processes.insert(origin->surface_id);
    if (std::chrono::steady_clock::now() < origin->listed_from) continue;
    for (std::vector<os::ProcessEntry> pending{child}; !pending.empty();) {
      Listener next{std::move(pending.back()), {}, *origin};
      pending.pop_back();
      take_children(table, next.process.pid, pending);
      next.ports = ports_held_by(next.process.pid, *sockets_);
      if (!next.ports.empty()) found_.push_back(std::move(next));
    }
  }
  std::ranges::sort(found_, {}, [](const Listener& listener) { return listener.process.pid; });
  // A process that forks and exits during the scan can be missed, and that is most likely just after the close.
  std::erase_if(closed_, [&, is_full = closed_.size() == max_closed_surfaces](const Origin& origin) {
    return !with_processes.contains(origin.surface_id) &&
           (is_full || std::chrono::steady_clock::now() >= origin.listed_from);
  });
}

void PortScanner::refresh() {
  if (os::listening_sockets() != sockets_) scan();
}

Ports PortScanner::ports_of(const Workspace& workspace) const {
  Ports ports = workspace.telemetry().ports;
  for (const Listener& listener : found_) {
    const Surface* surface = session_.find<Surface>(listener.origin.surface_id);
    if (surface == nullptr || &surface->workspace() != &workspace) continue;
    ports.insert(listener.ports.begin(), listener.ports.end());
  }
  return ports;
}

const std::vector<PortScanner::Listener>& PortScanner::list() {
  scan();
  if (!sockets_)
    throw Failure("unavailable", "This system cannot list the listening sockets; ports.list needs Linux's sock_diag");
  listed_.clear();
  for (const Listener& listener : found_) listed_[listener.process.pid] = listener.process;
  return found_;
}

void PortScanner::stop(pid_t pid) {
  scan();
  const auto found = std::ranges::find(found_, pid, [](const Listener& listener) { return listener.process.pid; });
  if (found == found_.end()) throw not_found(fmt::format("ports.list has no process {}", pid));
  const os::ProcessEntry& process = found->process;
  if (const auto listed = listed_.find(pid); listed != listed_.end()) {
    if (listed->second.start_time != process.start_time || listed->second.name != process.name) {
      throw not_found(fmt::format("Process {} is no longer the {} that ports.list named", pid, listed->second.name));
    }
  }
  if (!os::send_signal(process, SIGTERM)) throw not_found(fmt::format("Process {} has ended", pid));

  Handle& timer = kill_timers_[{pid, process.start_time}];
  if (timer) return;  // A second request does not delay the SIGKILL.
  timer = loop_.after(delays_.kill, [this, process] {
    kill_timers_.erase({process.pid, process.start_time});
    try {
      os::send_signal(process, SIGKILL);
    } catch (const std::system_error&) {
      return;  // It now belongs to another user, and no request is open to report that to.
    }
  });
}

}  // namespace ttywire::server
