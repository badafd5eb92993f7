#include "server/services/snapshots.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <exception>
#include <tuple>
#include <utility>

#include "server/model/values.hpp"
#include "system/files/json_output.hpp"
#include "system/files/text.hpp"

namespace ttywire::server {
namespace {

Json saved_windows(const Session& session) {
  Json windows = Json::array();
  for (const auto& window : session.windows()) {
    Json workspaces = Json::array();
    for (const auto& workspace : window->workspaces) {
      workspaces.items().push_back(Json::object({{"title", text_or_null(workspace->custom_title)},
                                                 {"description", text_or_null(workspace->description)},
                                                 {"color", text_or_null(workspace->custom_color)},
                                                 {"pinned", workspace->pinned},
                                                 {"layout", layout_json(layout_of(*workspace))}}));
    }
    windows.items().push_back(Json::object({{"workspaces", std::move(workspaces)}}));
  }
  return windows;
}

std::vector<Snapshot::SavedWorkspace> read_saved_window(const Document& file, const Json& window) {
  std::vector<Snapshot::SavedWorkspace> workspaces;
  for (const Json& entry : file.required(window, "workspaces", json::Type::array).items()) {
    workspaces.push_back({file.text(entry, "title"), file.text(entry, "description"), file.text(entry, "color"),
                          file.flag(entry, "pinned"), read_layout(file, entry)});
  }
  if (workspaces.empty()) file.fail(window, "a window must have a workspace");
  return workspaces;
}

/// The system drops a lock when its holder dies, however it dies.
bool is_locked_file(const os::Path& path) {
  const os::Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  return file ? ::flock(file.get(), LOCK_SH | LOCK_NB) != 0 : errno != ENOENT;
}

}  // namespace

std::size_t Snapshot::workspace_count() const {
  std::size_t count = 0;
  for (const auto& window : windows) count += window.size();
  return count;
}

std::size_t Snapshot::tab_count() const {
  std::size_t count = 0;
  for (const auto& window : windows) {
    for (const SavedWorkspace& workspace : window) count += workspace.layout.tab_count();
  }
  return count;
}

Snapshots::Snapshots(Loop& loop, Session& session, const os::Path& home, bool is_scripted)
    : loop_(loop),
      session_(session),
      store_(home / ".local" / "state" / "ttywire" / "snapshots", "snapshot"),
      created_at_(iso_time(unix_time(), true)),
      id_(fmt::format("{}-{}", replace_all(created_at_.substr(0, 19), ":", ""), new_uuid().substr(0, 8))),
      is_scripted_(is_scripted),
      connections_{session.changed.connect([this] { notice_change(); }),
                   // A command may have changed the directory.
                   session.surface_created.connect([this](Surface& surface) {
                     surface.keep(surface.command_ended.connect([this] { notice_change(); }));
                   })} {}

void Snapshots::notice_change() {
  if (!std::exchange(has_begun_, true)) {
    windows_ = saved_windows(session_);  // The workspace that every server begins with.
  } else if (!timer_) {
    timer_ = loop_.after(save_delay, [this] { save(false); });
  }
}

void Snapshots::save(bool is_last) {
  timer_.reset();
  if (is_writing_.exchange(true) && !is_last) {
    notice_change();  // On a slow disk, saves would pile up.
    return;
  }
  loop_.in_background([this, windows = saved_windows(session_), is_last]() mutable {
    write(std::move(windows), is_last);
    is_writing_ = false;
    return Loop::Callback();
  });
}

void Snapshots::write(Json windows, bool is_last) {
  if (!windows.items().empty() && !json::equivalent(windows, windows_)) {
    windows_ = std::move(windows);
    is_saved_ = false;
  }
  if (is_saved_ && !(is_last && lock_)) return;
  try {
    if (!lock_) claim_file();
    store_.write(id_,
                 {{"created_at", created_at_},
                  {"saved_at", iso_time(unix_time(), true)},
                  {"clean_shutdown", is_last},
                  {"scripted", is_scripted_},
                  {"windows", windows_}},
                 true);
    is_saved_ = true;
  } catch (const std::exception& error) {
    if (!std::exchange(has_complained_, true)) {
      os::write_all(STDERR_FILENO, fmt::format("ttywire: cannot save a snapshot: {}\n", printable(error.what())));
    }
  }
  if (is_last) ::unlink(lock_path(id_).c_str());
}

void Snapshots::claim_file() {
  store_.make_folder();
  os::Fd lock(::open(lock_path(id_).c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
  if (!lock || ::flock(lock.get(), LOCK_EX | LOCK_NB) != 0) os::throw_errno("cannot lock " + lock_path(id_).string());
  lock_ = std::move(lock);
  remove_old_files();
}

void Snapshots::remove_old_files() const {
  for (const os::Path& old : store_.old_files()) {
    // Its server was killed before it had saved.
    if (old.extension() == ".lock" && !is_locked_file(old)) ::unlink(old.c_str());
  }
  std::size_t stopped = 1;  // Counts this server, which will stop too.
  for (const Snapshot& snapshot : list().snapshots) {
    if (snapshot.is_running) continue;
    ::unlink(lock_path(snapshot.id).c_str());
    if (snapshot.is_scripted == is_scripted_ && ++stopped > kept) ::unlink(store_.path_of(snapshot.id).c_str());
  }
}

os::Path Snapshots::lock_path(const std::string& id) const { return store_.path_of(id).replace_extension(".lock"); }

Snapshot Snapshots::read(const std::string& id, const Document& file) const {
  const Json& root = file.root();
  Snapshot snapshot{id,
                    std::string(file.required(root, "created_at", json::Type::string).string()),
                    std::string(file.required(root, "saved_at", json::Type::string).string()),
                    file.required(root, "clean_shutdown", json::Type::boolean).is_true(),
                    is_locked_file(lock_path(id)),
                    file.flag(root, "scripted")};
  for (const Json& window : file.required(root, "windows", json::Type::array).items()) {
    snapshot.windows.push_back(read_saved_window(file, window));
  }
  return snapshot;
}

Snapshots::Listing Snapshots::list() const {
  std::vector<Snapshot> all;
  Json rejected = store_.read_all([&](const std::string& id, const Document& file) { all.push_back(read(id, file)); });
  std::ranges::sort(all, [](const Snapshot& one, const Snapshot& other) {
    return std::tie(one.is_scripted, other.saved_at) < std::tie(other.is_scripted, one.saved_at);
  });
  return {std::move(all), std::move(rejected)};
}

Snapshot Snapshots::load(const std::string& id) const {
  if (id != "latest") {
    Snapshot snapshot;
    store_.read(id, [&](const std::string&, const Document& file) { snapshot = read(id, file); });
    return snapshot;
  }
  Listing listing = list();
  const auto found = std::ranges::find(listing.snapshots, false, &Snapshot::is_running);
  if (found != listing.snapshots.end()) return std::move(*found);
  // The reason why a file is unusable helps more than "not found".
  if (const std::vector<Json>& rejected = listing.rejected.items(); !rejected.empty()) {
    store_.read(os::Path(rejected.back()["path"].string()).stem(),
                [this](const std::string& name, const Document& file) { static_cast<void>(read(name, file)); });
  }
  throw not_found("There is no snapshot of a stopped server");
}

void Snapshots::restore(const Snapshot& snapshot) {
  session_.expect_room(snapshot.tab_count());
  const std::size_t windows_before = session_.windows().size();
  try {
    for (const auto& workspaces : snapshot.windows) {
      Window* window = nullptr;
      for (const Snapshot::SavedWorkspace& saved : workspaces) {
        Workspace& workspace = open_layout(session_, window, saved.layout, {}, saved.title);
        workspace.description = saved.description;
        workspace.custom_color = saved.color;
        workspace.pinned = saved.pinned;
        window = workspace.window;
      }
    }
  } catch (...) {
    while (session_.windows().size() > windows_before) session_.close(*session_.windows().back());
    throw;
  }
}

}  // namespace ttywire::server
