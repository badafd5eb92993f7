#pragma once

#include <string>

#include "report/result.hpp"

namespace ttywire {

/// One page that needs no other file and may load none. Its script only adds the filter.
[[nodiscard]] std::string html_report(const Report& report);

}  // namespace ttywire
