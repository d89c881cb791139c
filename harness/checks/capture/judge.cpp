// Asks a core one visit's questions about keys, and compares its Interp lines with retail's answers.
#include <algorithm>

#include "decoders/scenario/scenario_writer.h"
#include "harness/checks/capture/findings.h"
#include "harness/diff/tolerance.h"
#include "harness/engine/replayer.h"

namespace acreplay::capture_check {
namespace {

// What came back, found by id. Other lines, counters and ticks do not count.
class InterpLines final : public TraceSink {
 public:
  void on_call(const Call& call) override {
    if (call.function != Function::Interp) return;
    lines_.push_back(logged(call));
    lines_.back().line = static_cast<std::uint32_t>(lines_.size());
  }
  void reserve(std::size_t lines) { lines_.reserve(lines); }
  void add(const LoggedCall& line) {
    if (line.field(interp_field("id"))) lines_.push_back(line);
  }
  void finish() {
    if (!std::ranges::is_sorted(lines_, {}, id_of)) std::ranges::stable_sort(lines_, {}, id_of);
  }

  std::span<const LoggedCall> with_id(std::uint32_t id) const {
    return std::ranges::equal_range(lines_, id, {}, id_of);
  }

 private:
  static std::uint32_t id_of(const LoggedCall& line) { return line.values[interp_field("id")].bits; }

  std::vector<LoggedCall> lines_;
};

class Judge {
 public:
  Judge(const VisitToJudge& visit, Findings& found)
      : capture_(visit.capture),
        log_(visit.log),
        questions_(questions_in(visit.log, visit.pairing)),
        found_(found) {}

  void judge(Engine* port) {
    questions_.scenario.source = {capture_, SourceUnit::Frame};
    std::erase_if(questions_.list,
                  [this](const Question& question) { return found_.left_out[raw(question.kind)]; });
    if (std::ranges::any_of(questions_.list, [](const Question& question) { return !question.cannot_tell; }))
      ask(port);
    for (const Question& question : questions_.list) settle(question);
  }

 private:
  void ask(Engine* port) {
    const Scenario& scenario = questions_.scenario;
    const GameData data = GameData::made("the data made for " + capture_, motion_data_for(scenario));
    lines_.reserve(questions_.list.size());
    if (port == nullptr) {
      Replayer replayer(data, scenario.source, &lines_);
      scenario.send_to(replayer);
    } else {
      take_answers(port->run(scenario, data));
    }
    lines_.finish();
  }

  void take_answers(const Replay& replay) {
    found_.port_failure = replay.failure;
    found_.skip_reason = replay.skip_reason();
    if (replay.unsupported.functions.has(Function::Interp))
      found_.skip_reason = "the port does not write Interp lines";
    unsupported_fields_ = replay.unsupported.fields.of(Function::Interp);
    for (std::size_t index = 0; index < replay.trace.size(); ++index) {
      if (replay.trace.function(index) == Function::Interp) lines_.add(replay.trace[index]);
    }
  }

  void settle(const Question& question) {
    Tally& tally = found_.tallies[raw(question.kind)];
    const auto set_aside = [&](CannotTell reason) {
      tally.cannot_tell_frames[raw(reason)].push_back(question.frame);
    };
    if (question.cannot_tell) return set_aside(*question.cannot_tell);
    if (found_.skip_reason) return set_aside(CannotTell::Skipped);

    LoggedCall expected = question.retail_answer();
    const std::span<const LoggedCall> lines = lines_.with_id(question.id);
    if (lines.size() == 1) {
      const FieldMask reported = lines.front().present & ~unsupported_fields_;
      found_.unreported_fields |= expected.present & ~reported;
      expected.present &= reported;
      if (expected.present == 0) return set_aside(CannotTell::Skipped);
    }
    const FieldMask fields = lines.size() == 1 ? differing_fields(expected, lines.front()) : 0;
    const bool matches = lines.size() == 1 && fields == 0;
    ++(matches ? tally.matched : tally.differ);
    if (!matches) tally.differing_frames.push_back(question.frame);
    const Activities activities = activities_of(question.sent);
    for (std::size_t activity = 0; activity < kActivityCount; ++activity)
      (matches ? tally.matched_activities : tally.differing_activities)[activity] +=
          activities[activity] ? 1U : 0U;
    if (!matches && found_.differences.size() < Findings::kMostDifferences)
      record(question, expected, lines, fields);
  }

  void record(const Question& question, const LoggedCall& expected, std::span<const LoggedCall> lines,
              FieldMask fields) {
    using Kind = EvidenceDifference::Kind;
    EvidenceDifference difference{.kind = lines.empty()      ? Kind::Missing
                                          : lines.size() > 1 ? Kind::Repeated
                                                             : Kind::Changed,
                                  .capture = capture_,
                                  .visit = log_.visit,
                                  .numbering = log_.numbering,
                                  .question = question,
                                  .expected = expected,
                                  .fields = fields};
    if (!lines.empty()) difference.actual = lines.back();
    for (std::size_t step = question.first_step; step <= question.probe_step; ++step) {
      difference.inputs.push_back(
          input_text(std::get<Input>(questions_.scenario.steps[step].statement), log_.numbering));
    }
    if (found_.differences.empty()) found_.reproduction = reproduction(question, expected);
    found_.differences.push_back(std::move(difference));
  }

  // The plausible stand-in refuses no key either, so this needs no data of its own.
  std::string reproduction(const Question& question, const LoggedCall& expected) const {
    Scenario scenario;
    scenario.header = {log_.numbering, StandIn::Plausible};
    const auto asked = std::span(questions_.scenario.steps).first(question.probe_step);
    std::ranges::copy_if(asked, std::back_inserter(scenario.steps), [](const Step& step) {
      return !std::holds_alternative<verb::ProbeInterp>(std::get<Input>(step.statement).verb);
    });
    return scenario_text(scenario) + expect_line_for(expected, log_.visit.player, log_.numbering);
  }

  const std::string& capture_;
  const PlayerLog& log_;
  Questions questions_;
  InterpLines lines_;
  FieldMask unsupported_fields_ = 0;
  Findings& found_;
};

}  // namespace

void judge_echoes_and_jumps(const VisitToJudge& visit, Findings& found) {
  Judge(visit, found).judge(visit.tested.port());
}

}  // namespace acreplay::capture_check
