#pragma once

#include <string>
#include <string_view>

#include "program.hpp"
#include "report/result.hpp"

namespace ttywire::test {

/// Text that would break, or break out of, a terminal, XML or HTML.
inline constexpr char hostile_bytes[] = "\x1b[2J\0]]>\xff\xc2\x9b\xef\xbf\xbe&\"'</script><img src=x onerror=alert(1)>";
inline constexpr std::string_view hostile{hostile_bytes, sizeof hostile_bytes - 1};

/// Under new@2, a/one fails and b/two passes with a warning; under old@1 a/one passes and b/two is skipped.
/// There is one known finding outside the cases, and one latency.
[[nodiscard]] Report sample_report();

/// The sample, with `hostile` in every string that an adapter or a user has a hand in.
[[nodiscard]] Report hostile_report();

/// What xmllint finds at `path`, without a final newline. Fails the test if `document` is not well-formed XML.
[[nodiscard]] std::string xpath(const std::string& document, const std::string& path);

}  // namespace ttywire::test
