// Logs the visits of one capture, and hands each over when it ends.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <set>

#include "harness/checks/capture/capture_reading.h"
#include "harness/checks/capture/player_log.h"

namespace acreplay::capture_check {

// A client that has crashed never logs off, and its log would be kept to the end of the file. So when many
// visits are open, those that have long been silent are taken to have ended.
class VisitCollector final : public wire::MessageSink {
 public:
  using OnEnd = std::function<void(const wire::Visit&, std::unique_ptr<PlayerLogger>)>;
  using Lengths = std::map<std::uint32_t, std::uint64_t>;  // The messages of each visit.

  // Borrows the reading. With the lengths that an earlier collector found, it cannot err.
  VisitCollector(CaptureReading& reading, bool keeps_movement, OnEnd on_end,
                 std::optional<Lengths> known = {})
      : reading_(reading),
        keeps_movement_(keeps_movement),
        on_end_(std::move(on_end)),
        known_(std::move(known)) {}

  void message(const wire::Message& message, const wire::Visit* visit) override;
  void end_visit(const wire::Visit& visit) override;

  // A visit that was taken to have ended has gone on. What was handed over must be forgotten.
  bool has_erred() const { return has_erred_; }
  const Lengths& lengths() const { return lengths_; }

 private:
  static constexpr std::size_t kManyOpen = 8;

  struct Playing {
    const wire::Visit* visit;
    std::unique_ptr<PlayerLogger> logger;
  };

  Playing& playing(const wire::Visit& visit);
  void hand_over(Playing& ended);
  bool seems_over(const wire::Visit& visit, std::int64_t now_us) const;
  void end_the_silent(std::int64_t now_us);

  CaptureReading& reading_;
  bool keeps_movement_;
  OnEnd on_end_;
  std::optional<Lengths> known_;
  Lengths lengths_;
  std::map<std::uint32_t, Playing> playing_;  // By visit.
  Playing* current_ = nullptr;                // Saves a search for nearly every message.
  std::set<std::uint32_t> taken_as_ended_;
  std::size_t next_sweep_at_ = kManyOpen;
  bool has_erred_ = false;
};

}  // namespace acreplay::capture_check
