#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hosts/loading/config_file.hpp"
#include "hosts/loading/load_rules.hpp"

namespace ttywire {

/// Reads an object of a host file that gives a rule for each key. Throws DocumentError.
[[nodiscard]] FieldRules read_field_rules(const Document& file, const json::Value& object, std::string_view member);

/// The first rule that `object`, a value of a ConfigFile, breaks.
[[nodiscard]] std::optional<Fault> first_fault(const FieldRules& rules, const json::Value& object);

[[nodiscard]] bool has_field(const FieldRules& rules, std::string_view key);

}  // namespace ttywire
