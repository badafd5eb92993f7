#pragma once

#include <optional>

#include "hosts/host.hpp"
#include "hosts/loading/config_file.hpp"
#include "hosts/loading/hook_set.hpp"

namespace ttywire {

/// The key under which this hook has its command or its program.
[[nodiscard]] std::string command_key_of(const HookRules& rules, const json::Value& entry);

/// Reads tables of events into a HookSet, and drops from them what the host drops.
class HookReader {
 public:
  /// The first two must outlive the reader.
  HookReader(const Profile& profile, HookSet& set, bool refuses_unknown_events = false)
      : profile_(profile), set_(set), refuses_unknown_events_(refuses_unknown_events) {}

  /// Reads an object that has its events under "hooks". Returns the fault for which the host refuses all of it.
  [[nodiscard]] std::optional<Fault> read_wrapped(const std::string& file, const json::Value& object);
  /// As `read_wrapped`, for an object that holds nothing but hooks. If `may_be_bare`, "hooks" may be left out.
  [[nodiscard]] std::optional<Fault> read_hooks_file(const std::string& file, const json::Value& object,
                                                     bool may_be_bare = false);
  /// As `read_wrapped`, for an object whose keys are the events.
  [[nodiscard]] std::optional<Fault> read_events(const std::string& file, const json::Value& events);

  /// From now on an invalid hook loses only itself, or as much as the host's rules say.
  void set_lenient(bool is_lenient) { is_lenient_ = is_lenient; }

  /// Lists the hooks of `events`, which the host does not read, and returns how many there are.
  std::size_t list_unread(const std::string& file, const json::Value& events, const std::string& why,
                          const std::string& fix);

  /// Reports a fault that loses a whole file or more, and drops the groups from `first` on.
  void refuse(std::size_t first, const std::string& file, const Fault& fault, const std::string& effect);
  void refuse(std::size_t first, const DocumentError& error, const std::string& effect);
  void report(RuleId rule, const std::string& file, const Fault& fault, std::optional<Severity> severity = {});

 private:
  void drop_from(std::size_t first, const std::string& why, const std::string& fix);
  void switch_off(std::size_t first, const std::string& file, const json::Value& object);
  Fault unknown_event(const HookGroup& group, const json::Value& events, std::size_t line);
  void read_group(HookGroup group, const json::Value& entry);
  Hook read_hook(const HookGroup& group, const json::Value& entry);
  void read_command(const HookGroup& group, const json::Value& entry, Hook& hook);
  void bad_entry(const HookGroup& group, const Fault& fault, bool breaks_rules, Severity severity = Severity::error);

  const Profile& profile_;
  HookSet& set_;
  bool refuses_unknown_events_;
  bool is_lenient_ = false;
  std::optional<Fault> refusal_;
};

}  // namespace ttywire
