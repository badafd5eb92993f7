#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <set>
#include <string_view>

#include "protocol/hook_decode.hpp"
#include "ttywire/protocol/decoder.hpp"

namespace ttywire::shell {

/// The sessions whose hooks are accepted.
class SessionRegistry {
 public:
  /// The stream chooses remote ids, so only the newest are kept.
  static constexpr std::size_t max_remote_sessions = 1024;

  void require_registration() noexcept { required_ = true; }
  void add_local(std::uint64_t id) { local_.insert(id); }
  /// Does nothing unless `sender` is registered.
  void add_remote(std::uint64_t sender, std::uint64_t id);
  [[nodiscard]] bool accepts(std::optional<std::uint64_t> id) const { return !required_ || (id && contains(*id)); }

 private:
  [[nodiscard]] bool contains(std::uint64_t id) const;

  bool required_ = false;
  std::set<std::uint64_t> local_;
  std::deque<std::uint64_t> remote_;
};

/// Takes the shell hooks of one stream out of their carriers.
class HookReader {
 public:
  /// The values of one key-value hook, together.
  static constexpr std::size_t max_pending_bytes = std::size_t{8} << 20U;

  explicit HookReader(Listener& listener) : listener_(&listener) {}

  /// Ignores the DCS strings of other protocols.
  void read(const vt::Dcs& dcs);
  /// For an OSC 9278.
  void read(const vt::Osc& osc);
  /// Reports a key-value hook that is still pending, and forgets it.
  void finish();

  SessionRegistry sessions;

 private:
  struct Pending {
    FlatHook hook;
    ByteRange where;
    std::size_t bytes = 0;
  };

  void read_key_value(std::string_view fields, ByteRange where);
  void set_pending_field(std::string_view key, std::string_view value);
  void deliver(const DecodedHook& decoded, ByteRange where);

  Listener* listener_;
  std::optional<Pending> pending_;
};

/// Whether a DCS string that starts with `head`, its header included, is a hook.
[[nodiscard]] bool resembles_hook(std::string_view head) noexcept;

}  // namespace ttywire::shell
