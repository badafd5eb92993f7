#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/client.hpp"

/// The short forms of `ttywire ctl`.
namespace ttywire::remote {

struct FormRequest {
  std::vector<std::string> operands;
  json::Value params;  ///< For the form's method.
  std::vector<std::string> keys;
  bool force = false;
};

/// What the caller is to print. Each part may be empty.
struct FormResult {
  json::Value json;  ///< For `--format json`.
  std::string text;
  std::string remark;  ///< For stderr. Like `text`, it is left out if `json` is printed.
  std::string warning;
  std::string error;
  int status = 0;  ///< To exit with, if there is no error.
};

struct ShortForm {
  std::string_view name;
  std::string_view operands;  ///< As help shows them.
  std::size_t min_operands;
  std::size_t max_operands;
  std::string_view method;  ///< The one whose params may follow the operands.
  std::string_view summary;
  /// Throws api::Failure. Null for `attach`, which needs the caller's terminal.
  FormResult (*run)(api::Client& client, const FormRequest& request);
};

[[nodiscard]] std::span<const ShortForm> short_forms() noexcept;

/// The first operand, or stdin if that is `-`.
[[nodiscard]] std::string text_operand(const FormRequest& request);
/// The failure for a result whose `outcome` is `closed`.
[[nodiscard]] FormResult closed_early(const json::Value& result);

}  // namespace ttywire::remote
