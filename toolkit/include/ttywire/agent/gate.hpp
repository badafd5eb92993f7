#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ttywire::agent {

/// What the terminal says about itself. An unset variable is empty.
struct TerminalIdentity {
  std::string_view protocol_version;  ///< WARP_CLI_AGENT_PROTOCOL_VERSION
  std::string_view client_version;    ///< WARP_CLIENT_VERSION
};

enum class Gate : std::uint8_t {
  open,
  no_protocol,        ///< Not a terminal that speaks cli-agent.
  no_client_version,  ///< A broken build cannot be ruled out.
  broken_build,       ///< It advertises the protocol and shows nothing.
  no_common_version,  ///< It advertises a version below 1.
};

/// Whether an adapter may send cli-agent events.
[[nodiscard]] Gate gate(const TerminalIdentity& terminal) noexcept;

/// One line that tells a user why the gate is in this position.
[[nodiscard]] std::string_view explain(Gate gate) noexcept;

/// The highest version that both sides speak, if there is one. A value that is no integer counts as 1.
[[nodiscard]] std::optional<std::uint32_t> negotiate(std::string_view advertised) noexcept;

/// The plugin version below which Warp asks its user to update, for the agents that have one.
[[nodiscard]] std::optional<std::string_view> minimum_plugin_version(std::string_view agent) noexcept;

/// Compares as Warp does. A missing version is passed as empty, and counts as outdated.
[[nodiscard]] bool is_outdated(std::string_view agent, std::string_view plugin_version) noexcept;

}  // namespace ttywire::agent
