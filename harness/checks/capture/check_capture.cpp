#include "harness/checks/capture/check_capture.h"

#include <map>

#include "decoders/platform/workers.h"
#include "decoders/wire/selection.h"

namespace acreplay::capture_check {
namespace {

// Logs each visit while a capture is read, and judges the ended ones in batches, on several threads.
class VisitCollector final : public wire::MessageSink {
 public:
  VisitCollector(const std::string& name, const CaptureCheckOptions& options)
      : options_(options), check_{name, options.port ? options.port->name() : kCoreName} {
    if (!options.data.is_built_in()) check_.data = options.data.name();
  }

  void read(const Capture& capture, const wire::ReadOptions& options) {
    check_.parts.push_back(
        {capture.name, {.left_out = options_.left_out, .ground = {.has_land = options_.land != nullptr}}});
    CaptureReading::Result result = reading_.read(capture, options, *this);
    check_.parts.back().findings.losses = result.losses;
    check_.parts.back().error = std::move(result.error);
    playing_.clear();
    current_ = {};
    if (waiting_events_ >= kBatchEvents) judge_waiting();
  }

  CaptureCheck finish() && {
    reading_.finish(options_.warn);
    judge_waiting();
    for (CaptureCheck::Part& part : check_.parts) {
      part.findings.movement.close_capture();
      check_.total += part.findings;
    }
    return std::move(check_);
  }

  void message(const wire::Message& message, const wire::Visit* visit) override {
    if (visit == nullptr) return;
    if (current_.visit != visit->number) current_ = {visit->number, &logger_of(*visit)};
    current_.logger->see(message, visit->player, reading_.malformed());
  }

  void end_visit(const wire::Visit& visit) override {
    waiting_.push_back({check_.parts.size() - 1, std::move(logger_of(visit)).finish(visit)});
    playing_.erase(visit.number);
    current_ = {};
    waiting_events_ += waiting_.back().log.events.size() + waiting_.back().log.movement.reports.size() + 1;
    // The errors of a port or of the data must not be taken for the capture's, so those wait until it is
    // read.
    if (options_.port == nullptr && options_.data.is_built_in() && !options_.land &&
        waiting_events_ >= kBatchEvents)
      judge_waiting();
  }

 private:
  static constexpr std::size_t kBatchEvents = 50'000;

  struct EndedVisit {
    std::size_t part = 0;
    PlayerLog log;
    Findings findings;
  };

  PlayerLogger& logger_of(const wire::Visit& visit) {
    return playing_
        .try_emplace(visit.number, !options_.left_out[raw(EvidenceKind::Movement)] || options_.land)
        .first->second;
  }

  void judge_waiting() {
    share_work(waiting_.size(), options_.port != nullptr ? 1 : options_.threads, [this] {
      return [this](std::size_t index) {
        EndedVisit& visit = waiting_[index];
        visit.findings = judge_visit(check_.parts[visit.part].capture, visit.log, tested_, options_.left_out,
                                     options_.land);
      };
    });
    for (const EndedVisit& visit : waiting_) check_.parts[visit.part].findings += visit.findings;
    waiting_.clear();
    waiting_events_ = 0;
  }

  const CaptureCheckOptions& options_;
  movement::PathFinder tested_{options_.port, options_.data};
  CaptureCheck check_;
  CaptureReading reading_;

  std::map<std::uint32_t, PlayerLogger> playing_;  // By visit.
  struct {
    std::optional<std::uint32_t> visit;
    PlayerLogger* logger = nullptr;
  } current_;  // Saves a search for nearly every message.
  std::vector<EndedVisit> waiting_;
  std::size_t waiting_events_ = 0;
};

}  // namespace

CaptureCheck check_captures(const InputFile& file, const CaptureCheckOptions& options) {
  VisitCollector collector(file.name(), options);
  std::vector<PassedOver> passed_over = wire::for_each_selected(
      file, options.client, {.warn = options.warn, .progress = options.progress},
      [&](const Capture& capture, const wire::ReadOptions& reading) { collector.read(capture, reading); });
  CaptureCheck check = std::move(collector).finish();
  check.passed_over = std::move(passed_over);
  return check;
}

CaptureCheck check_capture(const Capture& capture, const CaptureCheckOptions& options) {
  VisitCollector collector(capture.name, options);
  collector.read(capture, {.warn = options.warn, .progress = options.progress});
  return std::move(collector).finish();
}

}  // namespace acreplay::capture_check
