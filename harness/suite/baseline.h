// A port's results as a sorted text file, so that a run fails only on what has become worse. See
// docs/reference/suites.md.
#pragma once

#include "harness/suite/results.h"
#include "harness/suite/suite.h"

namespace acreplay::suite {

class Baseline {
 public:
  // An empty one, for a run with these settings.
  Baseline(std::string path, const checks::Settings& settings);

  // Throws InputError, also for one that was written with other settings unless it is about to be updated.
  void read(bool for_update);

  // Sets `run.baseline`. A failure that is listed becomes a known one, and a case that compares less, a
  // failure.
  void judge(SuiteRun& run, const Suite& suite) const;

  // Takes in the run's cases, forgets those that the suite no longer has, writes the file, and judges the run
  // by it.
  void update(SuiteRun& run, const Suite& suite);

 private:
  enum class Status : std::uint8_t { Passed, Failed, NotCompared };
  struct Line {
    Status status{};
    std::string files;  // A hash of the case's own.
    std::uint64_t compared = 0;
    std::string mark, cause;
  };

  static Line line_of(const CaseResult& result);
  static std::string what_is_worse(const Line& then, const Line& now);
  void read_line(std::string_view text, const std::string& where);
  std::string text() const;

  std::string path_, options_;
  std::map<std::string, Line> lines_;  // By the printable name.
};

}  // namespace acreplay::suite
