#include "screen/fed_screen.hpp"

namespace ttywire::screen::testing {

FedScreen& FedScreen::feed(std::string_view bytes) {
  parser_.feed(bytes, *this);
  return *this;
}

std::string FedScreen::picture() const {
  std::string joined;
  for (const std::string& line : lines()) joined += line + '|';
  joined.erase(joined.find_last_not_of('|') + 1);
  return joined;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (; count > 0; --count) all += text;
  return all;
}

std::string legible(std::string_view bytes) {
  std::string text;
  for (const char byte : bytes) {
    const bool is_control = static_cast<unsigned char>(byte) < ' ';
    text += is_control ? std::string{'^', static_cast<char>(byte + '@')} : std::string{byte};
  }
  return text;
}

}  // namespace ttywire::screen::testing
