#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.hpp"

/// A server's objects under tmux's names. Its windows are tmux's sessions, its workspaces are windows, and its terminal
/// surfaces are panes. A `ref` is the socket's name, such as surface:2, and an `id` is tmux's, such as %2.
namespace ttywire::tmux {

/// The keys under which a session stores its name, and the `-L` with which it was made.
inline constexpr std::string_view session_name_key = "session-name";
inline constexpr std::string_view socket_name_key = "socket-name";

struct Session {
  std::string ref;
  std::string id;
  std::string name;
  long windows = 0;
  bool is_current = false;
};

struct Window {
  std::string ref;
  std::string id;
  std::string name;
  long index = 0;
  long panes = 0;
  bool is_active = false;
};

/// A function that finds a window or a session returns its active pane.
struct Pane {
  Session session;
  Window window;
  std::string ref;
  std::string id;
  long index = 0;
  bool is_active = false;
  json::Value surface;  ///< An item of `surfaces` in the result of `tmux.state`.

  [[nodiscard]] long number(std::string_view key) const { return surface[key].integer().value_or(0); }
  [[nodiscard]] std::string text(std::string_view key) const { return std::string(surface[key].string()); }
};

/// An option, a hook, a buffer, or a session's name or variable.
struct StoredValue {
  std::string owner;  ///< A ref, or empty for the whole server.
  std::string name;
  std::string value;
};

enum class Level : std::uint8_t { session, window, pane };

class State {
 public:
  /// `result` comes from `tmux.state`. `caller` is the id or ref of the surface that commands default to. It keeps only
  /// the sessions that were made with `-L given_name`, or by default with the same `-L` as the caller's session.
  State(const json::Value& result, std::string_view caller, const std::optional<std::string>& given_name);

  /// Finds the value of `-t`, or throws. A bare word is tried at `level` first, and then at the levels above it.
  [[nodiscard]] const Pane& find(std::string_view target, Level level) const;
  // These three return null if there is none.
  [[nodiscard]] const Pane* with_ref(std::string_view ref) const;
  [[nodiscard]] const Pane* session_named(std::string_view name) const;
  [[nodiscard]] const std::string* stored(std::string_view owner, std::string_view name) const;

  std::vector<Pane> panes;          ///< Ordered by the name of their session, as tmux lists them.
  std::vector<StoredValue> values;  ///< The latest last.
  std::string socket_name;
  std::string socket_path;
  long columns = 0;  ///< Of every window.
  long rows = 0;

 private:
  [[nodiscard]] const Pane& current() const;
  [[nodiscard]] const Pane* find_session(std::string_view word) const;
  [[nodiscard]] const Pane* find_window(const Session& session, std::string_view word) const;
  [[nodiscard]] const Pane* find_pane(const Window& window, std::string_view word) const;
  [[nodiscard]] const Pane* find_bare(std::string_view word, Level level) const;

  std::string caller_ref_;
};

}  // namespace ttywire::tmux
