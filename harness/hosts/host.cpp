#include "hosts/host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include "base/ascii.hpp"
#include "hosts/embedded.hpp"
#include "hosts/host_reader.hpp"
#include "system/files/text.hpp"

namespace ttywire {
namespace {

const std::vector<Document>& builtin_files() {
  static const std::vector<Document> files = [] {
    std::vector<Document> parsed;
    for (const char* name : {"claude", "gemini", "codex", "opencode", "opencode2", "pi", "copilot", "qwen", "droid",
                             "auggie", "grok", "cursor"}) {
      const std::string path = fmt::format("harness/hosts/builtin/{}.json", name);
      parsed.emplace_back("the built-in " + path, embedded_text(host_files(), path));
    }
    return parsed;
  }();
  return files;
}

const Host& whole_host(std::size_t index) {
  static std::mutex mutex;
  static std::map<std::size_t, Host> hosts;
  const std::scoped_lock lock(mutex);
  if (!hosts.contains(index)) hosts.emplace(index, read_host(builtin_files().at(index)));
  return hosts.at(index);
}

}  // namespace

std::string Profile::id() const { return fmt::format("{}@{}", slug, version); }

std::string Profile::name() const { return fmt::format("{} {}", product, version); }

std::string Profile::host_name() const {
  return first_version.empty() ? slug : fmt::format("{}@{}", slug, first_version);
}

bool Profile::is_before(std::string_view other) const { return version_numbers(version) < version_numbers(other); }

const EventRules* Profile::find_event(std::string_view event) const {
  const auto found = std::ranges::find(events, event, &EventRules::name);
  return found == events.end() ? nullptr : &*found;
}

EventRules Profile::event(std::string_view event) const {
  const EventRules* rules = find_event(event);
  return rules != nullptr ? *rules : EventRules{.plain_stdout = reply.plain_stdout};
}

std::optional<std::vector<unsigned>> version_numbers(std::string_view version) {
  std::vector<unsigned> numbers;
  for (const std::string_view part : split(version, '.')) {
    const std::optional<unsigned> number = parse_integer<unsigned>(part);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  return numbers;
}

Profile Host::profile(std::string_view id) const {
  const std::size_t at = id.find('@');
  if (at == std::string_view::npos || id == newest().host_name()) return newest();
  const std::string_view version = id.substr(at + 1);
  const auto numbers = version_numbers(version);
  if (!numbers) throw InputError(fmt::format("\"{}\" is not a version; write it like {}", version, profiles[0].id()));
  Profile chosen = *std::ranges::find_if(
      profiles, [&](const Profile& each) { return each.before.empty() || numbers < version_numbers(each.before); });
  chosen.version = version;
  return chosen;
}

std::vector<std::reference_wrapper<const Host>> builtin_hosts() {
  std::vector<std::reference_wrapper<const Host>> hosts;
  hosts.reserve(builtin_files().size());
  for (std::size_t index = 0; index < builtin_files().size(); ++index) hosts.emplace_back(whole_host(index));
  return hosts;
}

std::span<const Host> builtin_outlines() {
  static const std::vector<Host> hosts = [] {
    std::vector<Host> outlines;
    std::ranges::transform(builtin_files(), std::back_inserter(outlines), read_outline);
    return outlines;
  }();
  return hosts;
}

const Host& find_host(std::string_view id) {
  const std::string_view name = id.substr(0, id.find('@'));
  std::vector<std::string> names;
  const auto version = version_numbers(id.substr(std::min(name.size() + 1, id.size())));
  const Host* found = nullptr;
  for (const Host& host : builtin_outlines()) {
    const Profile& profile = host.newest();
    if (profile.slug == name && version >= version_numbers(profile.first_version)) found = &host;
    names.push_back(profile.host_name());
  }
  if (found != nullptr) return whole_host(static_cast<std::size_t>(found - builtin_outlines().data()));
  throw InputError(
      fmt::format("unknown host \"{}\"; the hosts are {}, and --host-file describes another", name, join(names, ", ")));
}

}  // namespace ttywire
