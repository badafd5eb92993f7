#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "report/result.hpp"
#include "suites/common/run_options.hpp"
#include "suites/inside/connection.hpp"
#include "suites/inside/inside_cases.hpp"

namespace ttywire::inside {

struct Options {
  std::chrono::milliseconds first_timeout{};  ///< For the terminal's first answer.
  std::chrono::milliseconds timeout{};        ///< For any other, and as much again for each 64 KiB sent.
  bool may_notify = false;
  std::optional<unsigned> columns;
};

/// Runs cases on the cursor's row of a terminal that is in raw mode. Between two cases the row is blank, and every mode
/// is as it was.
class Runner {
 public:
  /// Throws if the terminal does not answer, or cannot be measured.
  Runner(os::Fd terminal, const Options& options);

  [[nodiscard]] Report run(const std::vector<Case>& cases, const CaseWatcher& on_case_done);

 private:
  /// What one sending of some bytes did.
  struct Measurement {
    std::optional<unsigned> moved;  ///< In columns, with the text around the bytes. Absent if no report came.
    bool is_disturbed = false;      ///< There were more reports than requests: F3 with a modifier looks like one.
  };

  void require_answers();
  void identify();
  void calibrate();

  [[nodiscard]] std::string reason_to_skip(const Case& each) const;
  void judge(const Case& each, CaseResult& result);
  void judge_answer(const Case& each, Feature feature, CaseResult& result);
  [[nodiscard]] Finding finding_for(const Case& each, std::optional<unsigned> moved, std::size_t cut) const;

  [[nodiscard]] Measurement measure_once(std::string_view bytes, std::size_t cut);
  [[nodiscard]] std::optional<unsigned> measure(std::string_view bytes, const std::vector<unsigned>& widths,
                                                std::size_t cut = 0);
  [[nodiscard]] std::chrono::milliseconds timeout_for(std::string_view bytes) const;

  Options options_;
  Connection connection_;
  std::string name_ = "this terminal";
  bool is_gnu_screen_ = false;
  bool wraps_ = true;
  bool reads_utf8_ = true;
  bool has_stopped_answering_ = false;
  std::set<Feature> supported_;
};

}  // namespace ttywire::inside
