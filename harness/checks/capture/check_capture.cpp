#include "harness/checks/capture/check_capture.h"

#include "decoders/platform/workers.h"
#include "decoders/wire/selection.h"
#include "harness/checks/capture/visit_collector.h"

namespace acreplay::capture_check {
namespace {

// Judges each visit while the next is read, and adds up the findings in the order of the visits.
class VisitJudge {
 public:
  VisitJudge(const CaptureCheckOptions& options, CaptureCheck& check) : options_(options), check_(check) {
    start_again();
  }

  void judge(const std::string& capture, const wire::Visit& visit, std::unique_ptr<PlayerLogger> logger) {
    const bool is_long = logger->is_long();
    add(is_long, [this, capture, visit, logger = std::move(logger)]() mutable -> JobsInOrder::Sequel {
      const PlayerLog log = std::move(*std::exchange(logger, nullptr)).finish(visit);
      return [this, found = judge_visit(capture, log, tested_, options_.left_out, options_.land)] {
        of_capture_ += found;
      };
    });
  }

  void end_capture(const std::string& capture, const CaptureReading::Result& result) {
    JobsInOrder::Sequel sum_up = [this, capture, result] {
      of_capture_.damage = result.damage;
      of_capture_.movement.close_capture();
      check_.total += of_capture_;
      check_.parts.push_back({capture, BriefFindings(of_capture_), result.error});
      start_again();
    };
    add(false, [sum_up = std::move(sum_up)] { return sum_up; });
    if (error_) throw InputError(*error_);
  }

  void forget_capture() {
    add(false, [this]() -> JobsInOrder::Sequel { return [this] { start_again(); }; });
  }

  void finish() { jobs_.finish(); }

 private:
  void start_again() {
    of_capture_ = {.left_out = options_.left_out, .ground = {.has_land = options_.land != nullptr}};
  }

  // The error of a port or of the data must not be taken for the capture's, so it waits until that is read.
  template <class Job>
  void add(bool is_long, Job job) try {
    if (!error_) jobs_.add(is_long, std::move(job));
  } catch (const InputError& error) {
    error_ = error;
  }

  const CaptureCheckOptions& options_;
  CaptureCheck& check_;
  movement::PathFinder tested_{options_.port, options_.data};
  Findings of_capture_;
  std::optional<InputError> error_;
  JobsInOrder jobs_{options_.port != nullptr ? 1 : options_.threads};  // Last, so that it ends first.
};

class CaptureChecker {
 public:
  CaptureChecker(const std::string& name, const CaptureCheckOptions& options)
      : options_(options), check_{name, options.port ? options.port->name() : kCoreName} {
    if (!options.data.is_built_in()) check_.data = options.data.name();
  }

  void read(const Capture& capture, const wire::ReadOptions& options) {
    const bool keeps_movement = !options_.left_out[raw(EvidenceKind::Movement)] || options_.land;
    const auto judge = [&](const wire::Visit& visit, std::unique_ptr<PlayerLogger> logger) {
      judge_.judge(capture.name, visit, std::move(logger));
    };
    VisitCollector visits(reading_, keeps_movement, judge);
    const CaptureReading::Result result = reading_.read(capture, options, visits);
    if (visits.has_erred()) {
      judge_.forget_capture();
      CaptureReading quietly;
      VisitCollector again(quietly, keeps_movement, judge, visits.lengths());
      quietly.read(capture, {.selection = options.selection, .progress = options.progress}, again);
    }
    judge_.end_capture(capture.name, result);
  }

  CaptureCheck finish() && {
    reading_.finish(options_.warn);
    judge_.finish();
    return std::move(check_);
  }

 private:
  const CaptureCheckOptions& options_;
  CaptureCheck check_;
  CaptureReading reading_;
  VisitJudge judge_{options_, check_};
};

}  // namespace

CaptureCheck check_captures(const InputFile& file, const CaptureCheckOptions& options) {
  CaptureChecker checker(file.name(), options);
  std::vector<PassedOver> passed_over = wire::for_each_selected(
      file, options.client, {.warn = options.warn, .progress = options.progress},
      [&](const Capture& capture, const wire::ReadOptions& reading) { checker.read(capture, reading); });
  CaptureCheck check = std::move(checker).finish();
  check.passed_over = std::move(passed_over);
  return check;
}

CaptureCheck check_capture(const Capture& capture, const CaptureCheckOptions& options) {
  CaptureChecker checker(capture.name, options);
  checker.read(capture, {.warn = options.warn, .progress = options.progress});
  return std::move(checker).finish();
}

}  // namespace acreplay::capture_check
