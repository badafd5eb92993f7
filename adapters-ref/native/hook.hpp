#pragma once

#include <cstddef>
#include <string_view>

namespace ttywire::native {

/// Longer hook input is read to its end and ignored.
inline constexpr std::size_t max_hook_input = std::size_t{64} << 20;

/// `ttywire hook HOST [EVENT]`: reads the hook's input from stdin and sends its event by the route that works.
/// An empty `event` means the input's `hook_event_name`. Nothing that goes wrong is passed on to the host: stderr
/// gets a line only for an unknown `host`, or when TTYWIRE_DEBUG=1 asks why nothing was sent.
void run_hook(std::string_view host, std::string_view event) noexcept;

}  // namespace ttywire::native
