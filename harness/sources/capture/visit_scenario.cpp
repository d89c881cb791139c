#include "harness/sources/capture/visit_scenario.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/wire/inspection.h"
#include "harness/sources/capture/replay_clock.h"

namespace acreplay::from_capture {
namespace {

// Messages go through the gates into the look-ahead, and from there to the writer.
class VisitConverter final : public wire::MessageSink {
 public:
  VisitConverter(const VisitPreview& preview, const ScenarioHeader& header, const ConversionOptions& options,
                 wire::MalformedLog malformed, ScenarioSink& sink)
      : malformed_(std::move(malformed)),
        gates_(preview, [this](ObjectEvent event) { ahead_.push(played_us_, std::move(event)); }),
        writer_(preview, ahead_, sink, header, options.data) {}

  StepWriter& writer() { return writer_; }
  const GateCounts& counts() const { return gates_.counts(); }

  void message(const wire::Message& message, const wire::Visit* visit) override {
    if (visit == nullptr) return;
    played_us_ = clock_.advance_to(message.time_us);
    last_frame_ = message.frame;
    const wire::Body body = wire::decode(message);
    malformed_.note(message, body);
    gates_.offer(message, body);
    if (message.is_action()) ahead_.push(played_us_, message.order, ClientAction::of(message, body));
    while (ahead_.is_full()) writer_.write(ahead_.pop());
  }

  void finish() {
    while (!ahead_.empty()) writer_.write(ahead_.pop());
    writer_.tick_until(ticks_in(played_us_), last_frame_);
    assume_if(clock_.silences_cut(), "long silence", "played shorter");
    assume_if(clock_.steps_back(), "backward leap", "in the timestamps took no time");
    assume_if(writer_.values_replaced(), "impossible value", "left out or replaced by the default");
  }

 private:
  void assume_if(std::uint64_t count, std::string_view thing, std::string_view fate) {
    if (count > 0) writer_.assume(last_frame_, fmt::format("{} {}", counted(count, thing), fate));
  }

  wire::MalformedLog malformed_;
  ReplayClock clock_;
  LookAhead ahead_;
  Gates gates_;
  StepWriter writer_;
  std::int64_t played_us_ = 0;
  std::uint32_t last_frame_ = 0;
};

void write_opening(const VisitPreview& preview, const ConversionOptions& options, ScenarioSink& sink,
                   StepWriter& writer) {
  const wire::Visit& visit = preview.visit();
  const auto comment = [&](std::string text) { sink.step({Comment{std::move(text)}, visit.first_frame}); };
  comment(fmt::format("The inputs of a capture, frames {} to {}. The player's keys are reconstructed.",
                      visit.first_frame, visit.last_frame));
  if (!options.numbering)
    comment(fmt::format("The numbering was chosen because {}.", preview.numbering().reason));

  if (visit.player == ObjectId::None) {
    writer.assume(visit.first_frame, "there is no player: nothing that the server sends answers the client");
  } else if (!visit.saw_create_player) {
    writer.assume(visit.first_frame,
                  fmt::format("the capture begins in mid-play; the player is 0x{:08X}, {}", raw(visit.player),
                              visit.player_by_vote ? "whose messages answer the client's"
                                                   : "who gets the game events"));
  }
}

std::string fates_in_words(const GateCounts& counts) {
  const MessageFates& motions = counts.update_motion;
  return fmt::format("Of {}: {} applied, {} the player's own echoes, {} stale, {} for no known object.",
                     counted(motions.messages, "UpdateMotion"), with_commas(motions.applied),
                     with_commas(counts.ignored_echo), with_commas(motions.dropped_stale),
                     with_commas(motions.still_held));
}

}  // namespace

Conversion convert_visit(const wire::ChosenVisit& chosen, const ConversionOptions& options,
                         ScenarioSink& sink) {
  const VisitPreview preview = preview_visit(chosen, options.progress);
  const Numbering numbering = options.numbering.value_or(preview.numbering().numbering);
  const ScenarioHeader header{numbering, StandIn::Plausible};
  VisitConverter converter(preview, header, options, {chosen.capture.name, options.warn}, sink);

  sink.begin(header);
  write_opening(preview, options, sink, converter.writer());
  wire::read_messages(chosen.capture, {chosen.selection(), options.warn, options.progress}, converter);
  converter.finish();
  sink.step({Comment{fates_in_words(converter.counts())}, chosen.visit.last_frame});
  sink.end();
  return {numbering, converter.counts(), converter.writer().assumptions(),
          converter.writer().possible_creations()};
}

void report_assumptions(const Conversion& conversion, const std::string& capture, const Warn& warn) {
  constexpr std::size_t kMostListed = 8;
  const std::vector<Assumption>& all = conversion.assumptions;
  for (std::size_t i = 0; i < std::min(all.size(), kMostListed); ++i) {
    warn(fmt::format("{}: frame {}: assumed: {}", capture, all[i].frame, all[i].text));
  }
  if (all.size() <= kMostListed) return;
  warn(fmt::format("{}: {}; 'convert --to scenario' writes each as a comment", capture,
                   counted(all.size() - kMostListed, "more assumption")));
}

}  // namespace acreplay::from_capture
