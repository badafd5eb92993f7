#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "api/contract.hpp"

namespace ttywire::mcp {

using api::Json;

struct Tool {
  std::string name;
  std::string description;
  const api::Method* method = nullptr;  ///< All of its params are accepted.
  std::vector<api::Param> shown;        ///< The params that the tool's schema lists.
  Json defaults;                        ///< These override the contract's defaults.
  bool is_read_only = false;
};

struct MethodCall {
  const api::Method* method = nullptr;  ///< Null if the call needs no server, and `answer` is its result.
  Json params;
  std::string answer;
};

/// tools.json chooses methods and params, and describes them for a model. Types and bounds come from the contract.
class Tools {
 public:
  Tools();

  [[nodiscard]] std::string_view instructions() const noexcept { return instructions_; }
  /// The `tools` of the result of `tools/list`.
  [[nodiscard]] Json list() const;
  /// Null if there is none.
  [[nodiscard]] const Tool* find(std::string_view name) const;
  /// Throws api::Failure for an unknown method, and for an unknown argument, which the server would ignore.
  [[nodiscard]] MethodCall call_of(const Tool& tool, const Json& arguments) const;

 private:
  [[nodiscard]] const api::Method& method_named(std::string_view name) const;
  [[nodiscard]] std::string method_names() const;

  api::Contract contract_;
  api::Method calling_;     ///< The params of `call_method`.
  api::Method describing_;  ///< The params of `describe_method`.
  std::string instructions_;
  std::vector<Tool> tools_;
};

}  // namespace ttywire::mcp
