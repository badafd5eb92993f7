// Follows a coding agent's status in the terminal output on stdin.

#include <unistd.h>

#include <array>
#include <cinttypes>
#include <cstdio>
#include <optional>
#include <string_view>

#include <ttywire/agent/status.hpp>
#include <ttywire/protocol/decoder.hpp>
#include <ttywire/vt/parser.hpp>

class Pane : public ttywire::Listener {
  void on_agent_event(const ttywire::cli_agent::Event& event, std::string_view, ttywire::ByteRange where) override {
    if (ttywire::agent::reduce(agent_, event)) print(where, "agent", name(agent_->status));
  }

  void on_diagnostic(const ttywire::Diagnostic& diagnostic, ttywire::ByteRange where) override {
    print(where, name(diagnostic.severity), diagnostic.rule->id);
  }

  static void print(ttywire::ByteRange where, std::string_view label, std::string_view text) {
    std::printf("byte %" PRIu64 ": %.*s %.*s\n", where.begin, int(label.size()), label.data(), int(text.size()),
                text.data());
  }

  std::optional<ttywire::agent::State> agent_;
};

int main() {
  Pane pane;
  ttywire::Decoder decoder(pane);
  ttywire::vt::Parser parser;

  std::array<char, 4096> chunk;
  ssize_t size = 0;
  while ((size = read(STDIN_FILENO, chunk.data(), chunk.size())) > 0) {
    parser.feed({chunk.data(), static_cast<std::size_t>(size)}, decoder);
  }
  parser.finish(decoder);
  decoder.finish();
  return size < 0 ? 1 : 0;
}
