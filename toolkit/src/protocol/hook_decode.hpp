#pragma once

#include <string_view>
#include <variant>

#include "protocol/hook_schema.hpp"
#include "ttywire/diagnostic.hpp"

/// Judging the content of one hook. No diagnostic quotes a value, which could be a command.
namespace ttywire::shell {

/// The hook, or why it is dropped.
using DecodedHook = std::variant<Hook, Diagnostic>;

/// `payload` is hex or JSON, as the carrier says.
[[nodiscard]] DecodedHook decode_json_hook(std::string_view payload, Carrier carrier);

/// The hook that a key-value `A` sequence begins, or why it begins none.
[[nodiscard]] std::variant<FlatHook, Diagnostic> begin_key_value_hook(std::string_view name);
/// `received` holds the values as they were sent.
[[nodiscard]] DecodedHook decode_key_value_hook(FlatHook received);

}  // namespace ttywire::shell
