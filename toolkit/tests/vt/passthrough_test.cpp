#include "ttywire/vt/passthrough.hpp"

#include <catch2/catch.hpp>

namespace ttywire::vt {

TEST_CASE("wrapping for tmux doubles every ESC") {
  CHECK(wrap("\x1b]9;hi\x1b\\", Multiplexer::tmux) == "\x1bPtmux;\x1b\x1b]9;hi\x1b\x1b\\\x1b\\");
}

TEST_CASE("wrapping for screen cuts between characters and inside ST") {
  const std::string head = "\x1b]9;" + std::string(759, 'x');
  CHECK(wrap(head + "é\x1b\\", Multiplexer::screen) == "\x1bP" + head + "\x1b\\\x1bPé\x1b\x1b\\\x1bP\\\x1b\\");
  CHECK(wrap(head + "\a", Multiplexer::screen).size() == 768);
}

TEST_CASE("nothing is wrapped without a multiplexer or without a sequence") {
  CHECK(wrap("\x1b]9;hi\a", Multiplexer::none) == "\x1b]9;hi\a");
  CHECK(wrap("", Multiplexer::tmux).empty());
}

}  // namespace ttywire::vt
