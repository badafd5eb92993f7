// Counts the parser's allocations. It replaces operator new, so it cannot share a program with other tests.
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>

#include "ttywire/vt/parser.hpp"

namespace {

namespace vt = ttywire::vt;

std::size_t allocations = 0;

struct StringCounter : vt::Sink {
  std::size_t strings = 0;

  void on_osc(const vt::Osc& /*osc*/) { ++strings; }
  void on_dcs(const vt::Dcs& /*dcs*/) { ++strings; }
  void on_string(const vt::OpaqueString& /*string*/) { ++strings; }
  void on_passthrough(const vt::Passthrough& /*passthrough*/) { ++strings; }
};

constexpr std::size_t strings_in_sample = 6;

/// Every kind of event, with payloads too long for the room inside a std::string.
std::string sample() {
  const std::string payload(5000, 'x');
  std::string bytes = "text Ü✓😜\r\n\033(B\033[1;38:5:9m\033[?25 q\033[1\030";
  for (const char* const opener : {"\033]777;", "\033]0;lost\ncontrol", "\033P$d", "\033_", "\033Ptmux;\033\033]9;",
                                   "\033P\033]9;", "\033]cancelled\030"}) {
    bytes.append(opener).append(payload).append("\a\033\\");
  }
  return bytes;
}

std::size_t allocations_to_feed(vt::Parser& parser, std::string_view bytes, std::size_t chunk, StringCounter& sink) {
  const std::size_t before = allocations;
  for (std::size_t at = 0; at < bytes.size(); at += chunk) parser.feed(bytes.substr(at, chunk), sink);
  return allocations - before;
}

bool expect(bool holds, const char* claim, std::size_t chunk) {
  if (!holds) std::printf("with chunks of %zu bytes it is not true that %s\n", chunk, claim);
  return holds;
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  void* const memory = std::malloc(size == 0 ? 1 : size);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main() {
  constexpr std::size_t repeats = 20;
  const std::string once = sample();
  std::string many;
  for (std::size_t count = 0; count < repeats; ++count) many += once;

  bool passed = true;
  for (const std::size_t chunk : {1U, 7U, 4096U, 65536U}) {
    vt::Parser parser;
    StringCounter sink;
    const std::size_t at_first = allocations_to_feed(parser, once, chunk, sink);
    const std::size_t later = allocations_to_feed(parser, many, chunk, sink);
    passed &= expect(at_first > 0, "the growth of the buffer is counted", chunk);
    passed &= expect(later == 0, "a parser whose buffer has grown allocates nothing", chunk);
    passed &= expect(sink.strings == strings_in_sample * (repeats + 1), "every string is delivered", chunk);
  }

  const std::string whole = "text\r\n\033[1m\033]777;" + std::string(5000, 'x') + "\a";
  vt::Parser parser;
  StringCounter sink;
  passed &= expect(allocations_to_feed(parser, whole, whole.size(), sink) == 0 && sink.strings == 1,
                   "a string within one chunk is delivered without a copy", whole.size());
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
