#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ttywire/protocol/shell_hook.hpp"

/// Which fields each hook has. One table serves the readers and the builders of every carrier.
namespace ttywire::shell {

enum class FieldType : std::uint8_t {
  string,   ///< Kept verbatim.
  text,     ///< A string that is trimmed, and absent if it is then empty.
  seconds,  ///< Text that spells a decimal number.
  boolean,
  int32,
  uint64,
};

struct FieldSpec {
  std::string_view key;
  FieldType type = FieldType::text;
  bool required = false;
  bool nullable = false;              ///< JSON null stands for absent.
  bool json_only = false;             ///< Unknown to the key-value form.
  bool trimmed_in_key_value = false;  ///< That form leaves other text as it is.

  [[nodiscard]] constexpr bool is_quoted() const noexcept {
    return type == FieldType::string || type == FieldType::text || type == FieldType::seconds;
  }
  /// Whether `value`, spelt as in JSON but without quotes, has this field's type.
  [[nodiscard]] bool admits(std::string_view value) const noexcept;
  /// Such as "a boolean", for messages.
  [[nodiscard]] std::string_view describe() const noexcept;
};

inline constexpr std::string_view session_key = "session_id";
inline constexpr std::string_view exit_code_key = "exit_code";
inline constexpr std::string_view next_block_key = "next_block_id";

enum class HookKind : std::uint8_t { init_shell, preexec, command_finished, precmd, notice };

struct HookSpec {
  std::string_view name;
  HookKind kind;
  std::span<const FieldSpec> fields;
  bool as_plain = false;   ///< Accepted as plain JSON.
  bool as_encoded = true;  ///< Accepted as hex and in the key-value form.

  [[nodiscard]] constexpr bool travels_in(Carrier carrier) const noexcept {
    return carrier == Carrier::dcs_plain || carrier == Carrier::osc_plain ? as_plain : as_encoded;
  }
  /// Null if the hook has no such field.
  [[nodiscard]] const FieldSpec* find(std::string_view key) const noexcept;
};

/// Null if no hook has this name.
[[nodiscard]] const HookSpec* find_hook(std::string_view name) noexcept;

/// A hook between its wire form and its struct: for each field, the value spelt as in JSON but without quotes.
class FlatHook {
 public:
  explicit FlatHook(const HookSpec& spec) : spec_(&spec), values_(spec.fields.size()) {}

  /// Absent for a `Notice` whose name is that of no notice, or which has a field of the wrong type.
  [[nodiscard]] static std::optional<FlatHook> from(const Hook& hook);
  /// Each value must have its field's type, and the completion fields must be there if the hook needs them.
  [[nodiscard]] Hook assemble() &&;

  [[nodiscard]] const HookSpec& spec() const noexcept { return *spec_; }
  /// `field` must be one of `spec().fields`.
  [[nodiscard]] std::optional<std::string>& operator[](const FieldSpec& field) noexcept {
    return values_[index(field)];
  }
  [[nodiscard]] const std::optional<std::string>& operator[](const FieldSpec& field) const noexcept {
    return values_[index(field)];
  }
  [[nodiscard]] bool has(std::string_view key) const noexcept;

 private:
  [[nodiscard]] std::size_t index(const FieldSpec& field) const noexcept {
    return static_cast<std::size_t>(&field - spec_->fields.data());
  }

  const HookSpec* spec_;
  std::vector<std::optional<std::string>> values_;
};

}  // namespace ttywire::shell
