// Takes each visit of a capture through the rules.
#include <map>

#include "decoders/platform/workers.h"
#include "decoders/wire/selection.h"
#include "harness/checks/audit/audit.h"
#include "harness/checks/audit/object_watch.h"
#include "harness/checks/audit/player_messages.h"
#include "harness/sources/capture/numbering_clues.h"
#include "harness/sources/capture/replay_clock.h"

namespace acreplay::audit {
namespace {

using BothSides = decltype(Audit::tallies);

class VisitAuditor {
 public:
  // `player` is None for as long as that is not known.
  void see(const wire::Message& heard, ObjectId player, wire::MalformedLog& malformed) {
    if (heard.is_event() || (heard.direction == wire::Direction::ToServer && !heard.is_action())) return;
    last_heard_us = heard.time_us;
    const std::int64_t played_us = clock_.advance_to(heard.time_us);
    if (heard.is_action()) return tape_.add(heard, played_us);

    sender::DecodedMessage sent(heard);
    sent.message.time_us = played_us;
    if (sender::judge_from_server(sent, server_) == sender::MessageValidity::LeftOut ||
        malformed.note(heard, sent.body))
      return;
    if (const auto* motion = std::get_if<wire::UpdateMotion>(&sent.body)) clues_.see(motion->movement);
    const auto [object, is_fresh] = objects_.see(sent);
    if (object != ObjectId::None && (object == player || player == ObjectId::None))
      tape_.add(heard, played_us, object, is_fresh);
  }

  BothSides finish(const std::string& capture, const wire::Visit& visit) {
    sender::Tallies client;
    const PlayerMessages exchange = player_messages_on(tape_, visit, client);
    judge_answers(exchange, judge_client(exchange, client), server_);
    objects_.finish(visit.player);
    const Numbering numbering = clues_.decide(visit).numbering;
    client.place(capture, visit.number, numbering, false);
    server_.place(capture, visit.number, numbering, visit.server == wire::ServerKind::Ace);
    return {std::move(client), std::move(server_)};
  }

  bool is_long() const { return tape_.entries().size() > 100; }

  std::int64_t last_heard_us = 0;

 private:
  from_capture::ReplayClock clock_;
  from_capture::NumberingClues clues_;
  sender::Tallies server_;
  ObjectWatch objects_{server_};
  MessageTape tape_;
};

class Auditor final : public wire::MessageSink {
 public:
  Auditor(const std::string& name, const AuditOptions& options)
      : options_(options), audit_{name, options.choices} {}

  void read(const Capture& capture, const wire::ReadOptions& options) {
    capture_ = capture.name;
    const capture_check::CaptureReading::Result result = reading_.read(capture, options, *this);
    ++audit_.captures;
    audit_.damage += result.damage;
    if (!result.error.empty()) audit_.unread.push_back({capture.name, result.error});
    playing_.clear();
    current_ = nullptr;
  }

  Audit finish(const std::vector<PassedOver>& passed_over) && {
    reading_.finish(options_.warn);
    jobs_.finish();
    std::ranges::copy(passed_over, std::back_inserter(audit_.unread));
    return std::move(audit_);
  }

  void message(const wire::Message& message, const wire::Visit* visit) override {
    if (visit == nullptr) return;
    if (current_ == nullptr || current_->visit != visit) {
      if (!playing_.contains(visit->number)) finish_the_silent(message.time_us);
      current_ = &playing_[visit->number];
      current_->visit = visit;
    }
    current_->auditor->see(message, visit->player, reading_.malformed());
  }

  void end_visit(const wire::Visit& visit) override {
    ++audit_.visits;
    audit_.without_player += visit.player == ObjectId::None ? 1 : 0;
    audit_.by_vote += visit.player_by_vote ? 1 : 0;
    audit_.of_ace += visit.server == wire::ServerKind::Ace ? 1 : 0;
    if (const auto ended = playing_.extract(visit.number)) judge(std::move(ended.mapped()));
    current_ = nullptr;
  }

 private:
  struct Playing {
    const wire::Visit* visit = nullptr;
    std::unique_ptr<VisitAuditor> auditor = std::make_unique<VisitAuditor>();
  };

  // On another thread, while the next is read.
  void judge(Playing ended) {
    const bool is_long = ended.auditor->is_long();
    jobs_.add(is_long,
              [this, capture = capture_, visit = *ended.visit,
               auditor = std::move(ended.auditor)]() mutable -> JobsInOrder::Sequel {
                return [this, judged = std::exchange(auditor, nullptr)->finish(capture, visit)] {
                  for (std::size_t side = 0; side < judged.size(); ++side)
                    audit_.tallies[side] += judged[side];
                };
              });
  }

  // A client that has crashed never logs off, and its messages would be kept to the end of the file. Should
  // it speak again, it is judged as from mid-play.
  void finish_the_silent(std::int64_t now_us) {
    constexpr std::int64_t kLongestSilenceUs = 600'000'000;
    if (std::abs(now_us - last_sweep_us_) < kLongestSilenceUs) return;
    last_sweep_us_ = now_us;
    for (auto next = playing_.begin(); next != playing_.end();) {
      auto& [visit, auditor] = next->second;
      const bool is_gone =
          visit->player != ObjectId::None && now_us - auditor->last_heard_us > kLongestSilenceUs;
      if (is_gone) judge(std::move(next->second));
      next = is_gone ? playing_.erase(next) : std::next(next);
    }
  }

  const AuditOptions& options_;
  Audit audit_;
  capture_check::CaptureReading reading_;
  std::string capture_;
  std::map<std::uint32_t, Playing> playing_;  // By visit.
  Playing* current_ = nullptr;                // Saves a search for nearly every message.
  std::int64_t last_sweep_us_ = 0;
  JobsInOrder jobs_;
};

}  // namespace

Audit audit_captures(const InputFile& file, const AuditOptions& options) {
  Auditor auditor(file.name(), options);
  const std::vector<PassedOver> passed_over = wire::for_each_selected(
      file, options.client, {.warn = options.warn, .progress = options.progress},
      [&](const Capture& capture, const wire::ReadOptions& reading) { auditor.read(capture, reading); });
  return std::move(auditor).finish(passed_over);
}

Audit audit_capture(const Capture& capture, const AuditOptions& options) {
  Auditor auditor(capture.name, options);
  auditor.read(capture, {.warn = options.warn, .progress = options.progress});
  return std::move(auditor).finish({});
}

}  // namespace acreplay::audit
