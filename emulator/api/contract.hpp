#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/failure.hpp"
#include "api/handle.hpp"

/// The files in api/contract/, whose keys are the fields here. They alone define which methods exist, what each accepts
/// and what it returns.
namespace ttywire::api {

enum class ParamType : std::uint8_t {
  name,        ///< A string, trimmed. Empty counts as absent, and NUL is refused.
  text,        ///< A string, as given.
  integer,     ///< Also as a decimal string.
  number,      ///< Finite; also as a string.
  boolean,     ///< Also as a number, or as a word such as "yes" or "off".
  object,      ///< Any.
  string_map,  ///< Environment variables.
  url,         ///< A name that begins with "http://" or "https://".
  directory,   ///< A name that is a path. A relative one starts at the server's working directory.
  file,        ///< The same for a file.
  handle,      ///< An id or a ref. The contract spells this type as the kind: "window", "workspace", "pane", "surface".
};

struct Param {
  std::string name;
  ParamType type = ParamType::name;
  Kind kind = Kind::surface;  ///< What a handle refers to.
  std::string doc;
  std::string alias;  ///< Another key, read where `name` is absent.
  Json fallback;      ///< The key "default".
  bool required = false;
  bool list = false;       ///< An array of the type, or a lone item.
  bool not_empty = false;  ///< For a text or a list.
  bool resolve = true;     ///< A handle that matches nothing is `not_found` before the method runs.
  std::optional<double> min;
  std::optional<double> max;
  bool clamp = false;  ///< Past `min` or `max`, take the bound instead of refusing.
  std::optional<std::size_t> max_bytes;
  std::vector<std::string> choices;  ///< Matched case-insensitively, and passed on in lower case.
  bool exact = false;                ///< Match `choices` case-sensitively instead.
};

struct Method {
  std::string name;
  std::string summary;
  std::vector<Param> params;        ///< With `"targets": true`, also window_id, workspace_id and surface_id.
  std::vector<std::string> unused;  ///< Params of the protocol that change nothing here, whatever their value.
  std::vector<std::string> one_of;  ///< Exactly one of these params must be given.
  /// Every key of the result. "key?" may be missing, and "@pane" is written for both "pane_id" and "pane_ref".
  std::vector<std::string> result;
  std::vector<std::string> errors;  ///< In addition to `Contract::common_errors`.
  bool targets = false;
  bool focus_intent = false;  ///< No other method moves the focus, except by closing or moving what has it.
};

struct Family {
  std::string name;
  std::string summary;
  std::vector<Method> methods;
};

class Contract {
 public:
  /// Reads the files that are built in. Throws DocumentError for a fault in one.
  Contract();
  Contract(const Contract&) = delete;
  Contract& operator=(const Contract&) = delete;

  [[nodiscard]] const std::vector<Family>& families() const noexcept { return families_; }
  [[nodiscard]] const std::map<std::string_view, const Method*>& methods() const noexcept { return methods_; }
  /// Null if there is none. Only this finds the methods of a file marked "internal", which serve ttywire's own clients
  /// and may change in any release.
  [[nodiscard]] const Method* find(std::string_view name) const;

  /// The codes that any request may get, each with its meaning.
  [[nodiscard]] const std::vector<json::Member>& common_errors() const noexcept {
    return protocol_["errors"].members();
  }
  /// Methods of the protocol that a headless server has no use for, each with the reason. "debug.*" is a whole family.
  [[nodiscard]] const std::vector<json::Member>& left_out() const noexcept { return protocol_["left_out"].members(); }

 private:
  Json protocol_;
  std::vector<Family> families_;
  std::map<std::string_view, const Method*> methods_;
  std::vector<Method> internal_methods_;
};

/// What `Contract::find` gives, at a small part of the cost: only this method's entry is parsed.
[[nodiscard]] std::optional<Method> built_in_method(std::string_view name);

/// The param's type, as the contract names it.
[[nodiscard]] std::string_view type_name(const Param& param) noexcept;

}  // namespace ttywire::api
