#pragma once

#include <string>
#include <string_view>

#include "ttywire/diagnostic.hpp"

namespace ttywire {

/// Colours text for a terminal, or leaves it alone.
struct Palette {
  bool enabled = false;

  [[nodiscard]] std::string bold(std::string_view text) const { return paint("1", text); }
  [[nodiscard]] std::string dim(std::string_view text) const { return paint("2", text); }
  [[nodiscard]] std::string good(std::string_view text) const { return paint("1;32", text); }
  [[nodiscard]] std::string by_severity(Severity severity, std::string_view text) const {
    switch (severity) {
      case Severity::note: return paint("1;36", text);
      case Severity::warning: return paint("1;33", text);
      case Severity::error: break;
    }
    return paint("1;31", text);
  }

 private:
  [[nodiscard]] std::string paint(std::string_view code, std::string_view text) const {
    if (!enabled) return std::string(text);
    return std::string("\x1b[").append(code).append("m").append(text).append("\x1b[0m");
  }
};

}  // namespace ttywire
