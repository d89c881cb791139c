#pragma once

#include <map>

#include "harness/checks/outcome.h"
#include "harness/checks/settings.h"
#include "harness/port/file_engines.h"

namespace acreplay::checks {

// The files of one case, and how they are to be compared. Which checks that makes is decided by Checker.
struct CheckPlan {
  std::optional<std::string> input;     // A scenario, capture or log. It is what is replayed.
  std::optional<std::string> evidence;  // A capture, log or trace to check against; may be the input too.
  std::optional<std::string> expected;  // A trace.
  // The tested side's trace, if it was written earlier. With an input it is a port's, and is read strictly.
  std::optional<std::string> recorded;
  std::optional<Entry>
      exported_for;  // If set, beside it are the traces of a whole export: none may be missing.
  port::ExportingEngine* exporter = nullptr;  // Borrowed. It stands in for the tested side.
  std::map<std::string, InputFile>
      opened;  // Those of the files that may be pipes, which can be opened only once.

  Settings settings;
  SettingSet chosen;  // Those that were set for this case or this run, not for a whole suite.
  CompareOptions options;
  LinePatterns patterns;
  GameData data;
  FieldSet printed_elsewhere;  // By the same port, in other cases.

  InputFile open(const std::string& path) const {
    return opened.contains(path) ? opened.at(path) : InputFile(path);
  }
};

// All that came of one plan.
struct CheckRun {
  std::vector<Outcome> outcomes;  // None if there was nothing to compare with.
  std::optional<Scenario> scenario;
  std::shared_ptr<const Replay> replay;  // The tested side's.
  bool from_capture = false, is_on_land = false;
  std::vector<std::string> unused_settings;  // A warning for each that was chosen, and that no check honours.

  // The first outcome that diverged; or else that stands in the way of a match; or else that matched.
  const Outcome& deciding() const;
  Verdict verdict() const { return outcomes.empty() ? Verdict::Inconclusive : deciding().verdict(); }
  std::uint64_t total(std::uint64_t Outcome::* count) const;
};

struct CheckHooks {
  Warn warn = ignore_warning;
  Progress progress;
  unsigned threads = 1;  // That one check may use. 0 is one for each processor.
};

// The one place that chooses the checks which suit the files. Not for several threads at once.
class Checker {
 public:
  explicit Checker(const port::EngineOptions& tested)
      : engine_(port::make_engine(tested)), is_port_(tested.port.has_value()) {}

  // Throws InputError for a file that cannot be read.
  CheckRun run(const CheckPlan& plan, const CheckHooks& hooks = {});
  Engine* port() const { return is_port_ ? engine_.get() : nullptr; }

 private:
  std::unique_ptr<Engine> engine_;
  bool is_port_;
};

// A debugger log, a trace or a client's own log. Throws InputError at a call that cannot be read whole,
// unless `options` leave its function out.
Trace read_recording(const InputFile& file, const LinePatterns& patterns, const CompareOptions& options,
                     const Warn& warn);

}  // namespace acreplay::checks
