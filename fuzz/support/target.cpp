#include "support/target.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "system/files/text.hpp"

namespace ttywire::fuzz {
namespace {

constexpr std::size_t evidence_shown = 600;

using Run = void (*)(std::string_view);

std::map<std::string_view, Run>& all_targets() {
  static std::map<std::string_view, Run> targets;
  return targets;
}

Run selected_target = nullptr;

}  // namespace

Target::Target(std::string_view name, Run run) { all_targets().emplace(name, run); }

void broken(std::string_view promise, std::string_view evidence) {
  if (!evidence.empty()) fmt::print(stderr, "evidence: {}\n", printable(evidence.substr(0, evidence_shown)));
  fmt::print(stderr, "failed property: {}\n", promise);
  std::abort();
}

void require_same(std::string_view got, std::string_view expected, std::string_view promise) {
  if (got == expected) return;
  const auto common = static_cast<std::size_t>(std::ranges::mismatch(got, expected).in1 - got.begin());
  const std::size_t start = common - std::min(common, evidence_shown / 4);
  fmt::print(stderr, "got:      {}\nexpected: {}\n", printable(got.substr(start, evidence_shown)),
             printable(expected.substr(start, evidence_shown)));
  broken(promise);
}

}  // namespace ttywire::fuzz

int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
  using namespace ttywire::fuzz;
  const std::string_view path = (*argv)[0];
  const auto found = all_targets().find(path.substr(path.rfind('/') + 1));
  if (found == all_targets().end()) {
    std::fputs("call this program by the name of a target:", stderr);
    for (const auto& target : all_targets()) fmt::print(stderr, " {}", target.first);
    std::fputs("\n", stderr);
    std::exit(2);
  }
  selected_target = found->second;
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  ttywire::fuzz::selected_target({reinterpret_cast<const char*>(data), size});
  return 0;
}
