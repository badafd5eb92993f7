#pragma once

#include "c/constants.hpp"
#include "ttywire/terminal.h"
#include "ttywire/terminal.hpp"

/// Ties each constant of terminal.h to its C++ value, as c/constants.hpp does for ttywire.h.
namespace ttywire::c {

// clang-format off
template <> inline constexpr std::uint32_t constant_count<MouseAction> = count_pins<
    Pin<MouseAction::press, TTYWIRE_MOUSE_PRESS>,
    Pin<MouseAction::release, TTYWIRE_MOUSE_RELEASE>,
    Pin<MouseAction::move, TTYWIRE_MOUSE_MOVE>>();

template <> inline constexpr std::uint32_t constant_count<MouseButton> = count_pins<
    Pin<MouseButton::none, TTYWIRE_BUTTON_NONE>,
    Pin<MouseButton::left, TTYWIRE_BUTTON_LEFT>,
    Pin<MouseButton::middle, TTYWIRE_BUTTON_MIDDLE>,
    Pin<MouseButton::right, TTYWIRE_BUTTON_RIGHT>,
    Pin<MouseButton::wheel_up, TTYWIRE_BUTTON_WHEEL_UP>,
    Pin<MouseButton::wheel_down, TTYWIRE_BUTTON_WHEEL_DOWN>,
    Pin<MouseButton::wheel_left, TTYWIRE_BUTTON_WHEEL_LEFT>,
    Pin<MouseButton::wheel_right, TTYWIRE_BUTTON_WHEEL_RIGHT>,
    Pin<MouseButton::back, TTYWIRE_BUTTON_BACK>,
    Pin<MouseButton::forward, TTYWIRE_BUTTON_FORWARD>>();

template <> inline constexpr std::uint32_t constant_count<MouseTracking> = count_pins<
    Pin<MouseTracking::off, TTYWIRE_MOUSE_TRACKING_OFF>,
    Pin<MouseTracking::presses, TTYWIRE_MOUSE_TRACKING_PRESSES>,
    Pin<MouseTracking::clicks, TTYWIRE_MOUSE_TRACKING_CLICKS>,
    Pin<MouseTracking::drags, TTYWIRE_MOUSE_TRACKING_DRAGS>,
    Pin<MouseTracking::motion, TTYWIRE_MOUSE_TRACKING_MOTION>>();

template <> inline constexpr std::uint32_t constant_count<MouseEncoding> = count_pins<
    Pin<MouseEncoding::bytes, TTYWIRE_MOUSE_ENCODING_BYTES>,
    Pin<MouseEncoding::utf8, TTYWIRE_MOUSE_ENCODING_UTF8>,
    Pin<MouseEncoding::sgr, TTYWIRE_MOUSE_ENCODING_SGR>,
    Pin<MouseEncoding::urxvt, TTYWIRE_MOUSE_ENCODING_URXVT>>();

template <> inline constexpr std::uint32_t constant_count<Underline> = count_pins<
    Pin<Underline::none, TTYWIRE_UNDERLINE_NONE>,
    Pin<Underline::single, TTYWIRE_UNDERLINE_SINGLE>,
    Pin<Underline::doubled, TTYWIRE_UNDERLINE_DOUBLE>,
    Pin<Underline::curly, TTYWIRE_UNDERLINE_CURLY>,
    Pin<Underline::dotted, TTYWIRE_UNDERLINE_DOTTED>,
    Pin<Underline::dashed, TTYWIRE_UNDERLINE_DASHED>>();

static_assert((
    Pin<Style::bold, TTYWIRE_STYLE_BOLD>::value |
    Pin<Style::faint, TTYWIRE_STYLE_FAINT>::value |
    Pin<Style::italic, TTYWIRE_STYLE_ITALIC>::value |
    Pin<Style::blink, TTYWIRE_STYLE_BLINK>::value |
    Pin<Style::inverse, TTYWIRE_STYLE_INVERSE>::value |
    Pin<Style::invisible, TTYWIRE_STYLE_INVISIBLE>::value |
    Pin<Style::struck, TTYWIRE_STYLE_STRUCK>::value |
    Pin<Style::overline, TTYWIRE_STYLE_OVERLINE>::value) == UINT8_MAX);
// clang-format on

static_assert(Terminal::max_dimension == TTYWIRE_MAX_DIMENSION);

}  // namespace ttywire::c
