#include "suites/receiver/suite_runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>

#include "suites/receiver/driver_process.hpp"
#include "suites/receiver/verdict.hpp"
#include "system/files/text.hpp"

namespace ttywire::conform {
namespace {

using std::chrono::milliseconds;

std::string sent_line(const Chunks& chunks) {
  if (chunks.size() > 2) {
    return fmt::format("sent     {}\n         in {} reads of {}", printable(abridge(join(chunks, ""), 200)),
                       chunks.size(), counted(chunks[0].size(), "byte"));
  }
  std::string text = "sent     " + printable(abridge(chunks[0], 200));
  return chunks.size() == 1 ? text : fmt::format("{}\nand then {}", text, printable(abridge(chunks[1], 200)));
}

class SuiteRunner {
 public:
  SuiteRunner(const os::Command& command, milliseconds timeout) : command_(command), timeout_(timeout) {}

  CaseResult run(const Case& each) {
    CaseResult result{.id = each.id, .about = fmt::format("{}: {}", each.level(), each.about)};
    if (never_answers_) {
      result.findings.push_back({"driver/timeout", "not run, since the driver does not even answer an empty request"});
    } else if (!is_left_out(each.part)) {
      judge(each, result);
    }
    if (is_left_out(each.part)) {  // The declaration may have come with this very case.
      result.findings.clear();
      result.skip_reason = "the driver does not declare this part";
    }
    return result;
  }

  void finish() {
    if (driver_) driver_->shut_down();
  }

 private:
  static constexpr std::size_t hangs_at_full_timeout = 3;
  static constexpr std::size_t small_request = 16384;

  [[nodiscard]] bool is_left_out(const Part& part) const { return !parts_.empty() && !parts_.contains(part.name); }

  void judge(const Case& each, CaseResult& result) {
    const std::vector<Chunks> ways = each.chunkings();
    bool is_implemented = each.part.is_assumed;
    std::size_t failures = 0;
    for (const Chunks& chunks : ways) {
      Reply reply = ask(request_line(chunks));
      const auto* answer = std::get_if<json::Value>(&reply);
      std::optional<Finding> finding = answer != nullptr ? judge_answer(each, *answer) : std::get<Finding>(reply);
      if (finding) finding->detail += (finding->detail.empty() ? "" : "\n") + sent_line(chunks);
      if (answer == nullptr) {
        result.findings = {std::move(*finding)};
        return;
      }
      if (is_left_out(each.part)) return;
      is_implemented |= !parts_.empty() || has_data_for(each.part, *answer);
      if (finding && failures++ == 0) result.findings.push_back(std::move(*finding));
    }
    if (!is_implemented) {
      result.findings.clear();
      result.skip_reason = "this part is optional, and the driver did not declare it or return data for it";
    } else if (failures > 0 && ways.size() > 1) {
      result.findings[0].detail += fmt::format("\n{} of the {} ways to cut it fail", failures, ways.size());
    }
  }

  /// A driver that keeps hanging would otherwise cost the whole timeout hundreds of times.
  [[nodiscard]] milliseconds timeout_for(std::string_view request) const {
    if (hangs_ < hangs_at_full_timeout || request.size() > small_request) return timeout_;
    return std::clamp(20 * slowest_.value_or(timeout_), timeout_ / 20, timeout_);
  }

  Reply exchange(const std::string& request) {
    const os::Clock::time_point start = os::Clock::now();
    if (!driver_) driver_.emplace(command_);
    Reply reply = driver_->ask(request, timeout_for(request));
    const auto* answer = std::get_if<json::Value>(&reply);
    if (answer == nullptr) {
      driver_.reset();
      return reply;
    }
    const auto elapsed = std::chrono::ceil<milliseconds>(os::Clock::now() - start);
    if (!slowest_ || request.size() <= small_request) slowest_ = std::max(slowest_.value_or(elapsed), elapsed);
    if (parts_.empty()) {
      for (const json::Value& part : (*answer)["parts"].items()) parts_.emplace(part.string());
    }
    return reply;
  }

  Reply ask(const std::string& request) {
    const auto is_hang = [](const Reply& reply) {
      const auto* fault = std::get_if<Finding>(&reply);
      return fault != nullptr && fault->rule == RuleId("driver/timeout");
    };
    Reply reply = exchange(request);
    if (!is_hang(reply)) return reply;
    if (!slowest_) never_answers_ = is_hang(exchange(request_line({})));
    ++hangs_;
    return reply;
  }

  const os::Command& command_;
  milliseconds timeout_;
  std::optional<DriverProcess> driver_;
  std::set<std::string> parts_;          ///< Empty unless it has declared some.
  std::optional<milliseconds> slowest_;  ///< The slowest answer so far, start-up included.
  std::size_t hangs_ = 0;
  bool never_answers_ = false;
};

}  // namespace

std::vector<CaseResult> run_suite(const os::Command& driver, const std::vector<Case>& cases, milliseconds timeout,
                                  const CaseWatcher& on_case_done) {
  SuiteRunner runner(driver, timeout);
  std::vector<CaseResult> results;
  for (const Case& each : cases) {
    results.push_back(runner.run(each));
    if (!on_case_done(results.back())) break;
  }
  runner.finish();
  return results;
}

}  // namespace ttywire::conform
