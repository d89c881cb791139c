#include "viewer/playback/show.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "viewer/playback/summing_up.h"
#include "viewer/playback/timed_comparison.h"
#include "viewer/playback/traced_poses.h"

namespace acreplay::viewer::inline playback {
namespace {

std::vector<Input> inputs_of(const Scenario& scenario) {
  std::vector<Input> inputs;
  for (const Step& step : scenario.steps) {
    if (const Input* input = std::get_if<Input>(&step.statement)) inputs.push_back(*input);
  }
  return inputs;
}

std::vector<Caption> captions_of(const Scenario& scenario, const std::vector<std::string>& lines) {
  std::vector<Caption> captions;
  Tick now = 0;
  std::uint32_t latest_line = 0;
  for (const Step& step : scenario.steps) {
    const Input* input = std::get_if<Input>(&step.statement);
    if (input == nullptr || std::holds_alternative<verb::Probe>(input->verb)) continue;
    if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) {
      now += tick->count;
    } else if (step.line > latest_line && step.line <= lines.size()) {
      latest_line = step.line;
      std::string_view rest = lines[step.line - 1];
      rest = rest.substr(0, rest.find('#'));
      std::string text(take_word(rest));
      take_word(rest);  // The guid is long, and the labels tell who acts.
      if (lowered(text) != "tick") captions.push_back({now, text + ' ' + std::string(trim(rest))});
    }
  }
  return captions;
}

std::map<ObjectId, Guise> guises_in(const Trace& core) {
  std::map<ObjectId, Guise> guises;
  for (const Trace::Entry& call : core.entries()) {
    constexpr Function kAsked = Function::CMotionTable_GetObjectSequence;
    if (core.shapes()[call.shape].function != kAsked) continue;
    const Motion motion{core.field_bits(call.shape)[*info(kAsked).find_field("motion")]};
    if (motion == Motion::On || motion == Motion::Off) guises[ObjectId{call.object}] = Guise::Door;
    if (motion == Motion::Dead) guises.emplace(ObjectId{call.object}, Guise::Corpse);
  }
  return guises;
}

class ShowMaker {
 public:
  ShowMaker(const Scenario& scenario, ShowOptions options)
      : scenario_(scenario), options_(std::move(options)) {
    refuse_too_long(scenario);
    core_ = run_on_core(scenario, options_.data);
    show_ = {.name = scenario.source.name, .data = options_.data, .numbering = scenario.header.numbering};
    const MotionLibrary& library = show_.data.library_for(scenario.header);
    replay_ = std::make_shared<SeekableReplay>(show_.data.world_for(scenario.header), inputs_of(scenario),
                                               guises_in(core_.trace));
    show_.land = show_.data.land_for(scenario.header);
    show_.clips = std::make_unique<ClipFinder>(library, show_.numbering);
    show_.last_tick = replay_->last_tick();
    show_.captions = captions_of(scenario, options_.source_lines);
    show_.warnings = core_.warnings;
    show_.frames = std::move(options_.frames);
    if (core_.stand_in_data) show_.guesses.emplace_back("stand-in data");
    if (options_.is_of_log) show_.guesses.emplace_back("inputs and places guessed from the log");
    if (!show_.frames.empty()) show_.guesses.emplace_back("simulated movement");
  }

  Show make() && {
    if (options_.port != nullptr && run_port()) {
      add_port();
    } else if (options_.recorded) {
      add_recorded();
    } else if (options_.against) {
      TimedComparison compared = compare_sides(*options_.against, core_);
      add_told(std::move(compared.expected));
      add_core(std::move(compared.actual));
    } else {
      add_core({std::move(core_.trace)});
    }
    if (show_.sides.size() == 2)
      std::tie(show_.sides[0].role, show_.sides[1].role) = std::pair("expected", "actual");
    if (options_.check) show_.findings = placed_in_time(options_.check->findings, scenario_, show_.frames);
    sum_up(show_, options_.check, sides_verdict_);
    return std::move(show_);
  }

 private:
  // False if it cannot replay a capture whose evidence it can still be checked against.
  bool run_port() {
    if (!options_.probed)
      options_.probed =
          suite::replay_with_probes(scenario_, show_.data, options_.port, options_.compare.object);
    const Replay& replay = options_.probed->replay;
    if (replay.failure) show_.warnings.push_back(replay.failure->text());
    const std::optional<std::string> reason = replay.skip_reason();
    if (!reason) return true;
    if (show_.frames.empty() || options_.against)
      throw InputError(show_.name, *reason, "show it without --port");
    show_.warnings.push_back("only the built-in core is drawn, since " + *reason);
    show_.guesses.emplace_back("the built-in core is drawn, not the port");
    return false;
  }

  void add_port() {
    const auto& [scenario, replay] = *options_.probed;
    const Trace core = run_on_core(scenario, show_.data).trace;
    TimedComparison with_core = compare_sides(core, replay);
    const auto poses = std::make_shared<TracedPoses>(replay_, with_core.actual, core, inputs_of(scenario));
    if (!options_.against) {
      add_core(std::move(with_core.expected));
      return add_told(poses, std::move(with_core.actual));
    }
    // The trace knows nothing of the added probes, so the port is run once more without them.
    TimedComparison compared = compare_sides(*options_.against, options_.port->run(scenario_, show_.data));
    add_told(std::move(compared.expected));
    add_told(poses, std::move(compared.actual));
  }

  void add_recorded() {
    TimedComparison compared =
        compare_sides(options_.against ? *options_.against : core_.trace, *options_.recorded);
    options_.against ? add_told(std::move(compared.expected)) : add_core(std::move(compared.expected));
    add_told(std::move(compared.actual));
  }

  TimedComparison compare_sides(const Trace& expected, const Replay& actual) {
    TimedComparison compared =
        compare_in_time(expected, actual, options_.compare, show_.last_tick, show_.numbering);
    sides_verdict_ = {compared.verdict, compared.words, options_.against || options_.recorded};
    show_.differences = compared.differences;
    return compared;
  }

  void add_side(Side::Source source, TimedTrace timed) {
    show_.sides.emplace_back(std::move(source), std::move(timed.trace), show_.last_tick, *show_.clips,
                             options_.progress);
    show_.sides.back().differing_calls = std::move(timed.differing);
  }

  void add_core(TimedTrace timed) {
    add_side([replay = replay_](Tick tick) { return replay->moment_at(tick); }, std::move(timed));
  }

  void add_told(const std::shared_ptr<TracedPoses>& poses, TimedTrace timed) {
    add_side([poses](Tick tick) { return poses->moment_at(tick); }, std::move(timed));
    show_.sides.back().basis = poses->basis();
  }

  void add_told(TimedTrace timed) {
    const auto poses = std::make_shared<TracedPoses>(replay_, timed, core_.trace, replay_->inputs());
    add_told(poses, std::move(timed));
  }

  const Scenario& scenario_;
  ShowOptions options_;
  Replay core_;
  std::shared_ptr<SeekableReplay> replay_;
  std::optional<SidesVerdict> sides_verdict_;
  Show show_;
};

}  // namespace

const Caption* Show::caption_at(Tick tick) const {
  const auto after = std::ranges::upper_bound(captions, tick, {}, &Caption::tick);
  return after == captions.begin() ? nullptr : &*std::prev(after);
}

const Difference* Show::difference_at(Tick tick) const {
  const auto found = std::ranges::lower_bound(differences, tick, {}, &Difference::last);
  return found != differences.end() && found->first <= tick ? &*found : nullptr;
}

std::span<const Finding> Show::findings_at(Tick tick) const {
  return std::ranges::equal_range(findings, tick, {}, &Finding::tick);
}

std::vector<std::string> Show::bases() const {
  std::vector<std::string> lines;
  for (const Side& side : sides) {
    if (!side.basis.empty()) lines.push_back("the " + side.role + " side " + side.basis);
  }
  return lines;
}

ObjectId Show::protagonist() const {
  const std::map<ObjectId, Track>& tracks = actual().tracks();
  const auto foremost = std::ranges::max_element(tracks, {}, [](const auto& entry) {
    return std::pair(entry.second.kind == ObjectKind::Player, entry.second.spans.size());
  });
  return foremost == tracks.end() ? ObjectId::None : foremost->first;
}

std::vector<std::string> scenario_lines(const InputFile& file) {
  std::vector<std::string> lines;
  if (kind_of(file) != InputKind::Scenario) return lines;
  LineReader reader(file);
  while (const auto line = reader.next()) lines.emplace_back(*line);
  return lines;
}

void refuse_too_long(const Scenario& scenario) {
  std::uint64_t ticks = 0, object_ticks = 0, objects = 0;
  for (const Step& step : scenario.steps) {
    const Input* input = std::get_if<Input>(&step.statement);
    if (input == nullptr) continue;
    if (std::holds_alternative<verb::Spawn>(input->verb)) ++objects;
    if (std::holds_alternative<verb::Despawn>(input->verb) && objects > 0) --objects;
    if (const auto* tick = std::get_if<verb::Tick>(&input->verb)) {
      ticks += tick->count;
      object_ticks += objects * tick->count;
    }
    if (ticks > kMostTicks || object_ticks > kMostObjectTicks) {
      throw InputError(scenario.source.place_of(step.line),
                       fmt::format("the viewer takes at most {} ticks, and {} of all objects together",
                                   with_commas(kMostTicks), with_commas(kMostObjectTicks)),
                       "cut the scenario short; 'acreplay convert --to scenario' writes that of a capture");
    }
  }
}

Show make_show(const Scenario& scenario, ShowOptions options) {
  return ShowMaker(scenario, std::move(options)).make();
}

}  // namespace acreplay::viewer::inline playback
