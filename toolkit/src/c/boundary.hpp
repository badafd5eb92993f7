#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <stdexcept>
#include <string_view>

#include "c/constants.hpp"
#include "ttywire/ttywire.h"

/// What every function of the C API does on entry and exit: check arguments, size structs, and stop exceptions.
///
/// A field that is added to a struct must begin at or after its previous sizeof, never in its padding.
namespace ttywire::c {

[[nodiscard]] inline ttywire_string to_c(std::string_view text) noexcept {
  return {text.data() != nullptr ? text.data() : "", text.size()};
}
[[nodiscard]] constexpr ttywire_range to_c(ByteRange range) noexcept { return {range.begin, range.end}; }
template <Pinned Enum>
[[nodiscard]] constexpr std::uint32_t to_c(Enum value) noexcept {
  return static_cast<std::uint32_t>(value);
}

/// Every name in the toolkit is a literal, and so ends in NUL.
template <Pinned Enum>
[[nodiscard]] const char* name_of(std::uint32_t constant) noexcept {
  return constant < constant_count<Enum> ? name(static_cast<Enum>(constant)).data() : nullptr;
}

/// Reads what a caller passed. A bad argument reads as zero and is remembered, so one test after the last will do.
class Arguments {
 public:
  [[nodiscard]] bool failed() const noexcept { return result_ != TTYWIRE_OK; }
  [[nodiscard]] ttywire_result result() const noexcept { return result_; }

  bool require(bool condition, ttywire_result otherwise = TTYWIRE_BAD_ARGUMENT) noexcept {
    if (!condition && !failed()) result_ = otherwise;
    return condition;
  }

  /// Whether all arguments so far are valid, and the result pointer is not null.
  [[nodiscard]] bool ready(const void* out) noexcept { return require(out != nullptr) && !failed(); }

  [[nodiscard]] std::string_view view(ttywire_string text) noexcept {
    if (text.data != nullptr) return {text.data, text.length};
    require(text.length == 0);
    return {};
  }

  [[nodiscard]] ByteRange range(ttywire_range range) noexcept {
    return require(range.begin <= range.end) ? ByteRange{range.begin, range.end} : ByteRange{};
  }

  template <Pinned Enum>
  [[nodiscard]] Enum constant(std::uint32_t number) noexcept {
    return require(number < constant_count<Enum>) ? static_cast<Enum>(number) : Enum{};
  }

  /// The `size` of a caller's struct, which may be older or newer than `Struct`; 0 if no struct has that size.
  template <class Struct>
  std::size_t size_of(const Struct* given) noexcept {
    constexpr std::size_t max_size = 4096;  // Anything larger is an uninitialised field.
    std::size_t size = 0;
    if (given != nullptr) std::memcpy(&size, given, sizeof size);
    return require(size != 0 && size % alignof(std::size_t) == 0 && size <= max_size) ? size : 0;
  }

  template <class Struct>
  [[nodiscard]] Struct copy(const Struct* given) noexcept {
    Struct known{};
    const std::span bytes(reinterpret_cast<const char*>(given), size_of(given));
    const std::size_t shared = std::min(bytes.size(), sizeof known);
    if (shared != 0) std::memcpy(&known, given, shared);
    require(std::ranges::all_of(bytes.subspan(shared), [](char byte) { return byte == 0; }), TTYWIRE_UNSUPPORTED);
    return known;
  }

  template <class Struct>
  [[nodiscard]] Struct options(const Struct* given) noexcept {
    return given != nullptr ? copy(given) : Struct{};
  }

 private:
  ttywire_result result_ = TTYWIRE_OK;
};

/// Fills a caller's struct, whose size `Arguments::size_of` has accepted. What we do not know of it becomes zero.
template <class Struct>
void fill(Struct* out, Struct value) noexcept {
  std::memcpy(&value.size, out, sizeof value.size);
  std::memset(out, 0, value.size);
  std::memcpy(out, &value, std::min(value.size, sizeof value));
}

/// Runs `body(arguments)`, which must change nothing once they have failed.
template <class Body>
[[nodiscard]] ttywire_result guarded(Body body) noexcept {
  try {
    Arguments arguments;
    body(arguments);
    return arguments.result();
  } catch (const std::bad_alloc&) {
    return TTYWIRE_NO_MEMORY;
  } catch (const std::length_error&) {
    return TTYWIRE_NO_MEMORY;
  } catch (...) {
    return TTYWIRE_FAILED;
  }
}

/// What each handle has, as its member `health`.
struct Health {
  ttywire_result fault = TTYWIRE_OK;  ///< An exception left it halfway through a change.
  bool is_feeding = false;
};

/// `make(arguments)` gives the new handle, or null once they have failed.
template <class Handle, class Make>
[[nodiscard]] ttywire_result create(Handle** out, Make make) noexcept {
  if (out == nullptr) return TTYWIRE_BAD_ARGUMENT;
  *out = nullptr;
  return guarded([&](Arguments& arguments) { *out = make(arguments); });
}

template <class Handle, class Body>
[[nodiscard]] ttywire_result use(Handle* handle, Body body) noexcept {
  if (handle == nullptr) return TTYWIRE_BAD_ARGUMENT;
  if (handle->health.fault != TTYWIRE_OK) return handle->health.fault;
  const ttywire_result result = guarded(body);
  if constexpr (requires { handle->health.fault = result; }) {  // A const tracker has it by reference.
    if (result == TTYWIRE_NO_MEMORY || result == TTYWIRE_FAILED) handle->health.fault = result;
  }
  return result;
}

/// Fills `out` with what `make()` gives.
template <class Struct>
[[nodiscard]] ttywire_result get(auto* handle, Struct* out, auto make) noexcept {
  return use(handle, [&](Arguments& arguments) {
    if (arguments.size_of(out) != 0) fill(out, make());
  });
}

/// As `use`, for a call that its own callbacks must not repeat.
template <class Handle, class Body>
[[nodiscard]] ttywire_result feed(Handle* handle, Body body) noexcept {
  if (handle == nullptr) return TTYWIRE_BAD_ARGUMENT;
  if (handle->health.is_feeding) return TTYWIRE_BUSY;
  handle->health.is_feeding = true;
  const ttywire_result result = use(handle, body);
  handle->health.is_feeding = false;
  return result;
}

/// For a call that a callback may make, and that runs callbacks itself: outside one it counts as feeding.
template <class Handle, class Body>
[[nodiscard]] ttywire_result use_with_callbacks(Handle* handle, Body body) noexcept {
  return handle != nullptr && handle->health.is_feeding ? use(handle, body) : feed(handle, body);
}

[[nodiscard]] constexpr std::size_t or_default(std::size_t limit, std::size_t fallback) noexcept {
  return limit != 0 ? limit : fallback;
}

}  // namespace ttywire::c
