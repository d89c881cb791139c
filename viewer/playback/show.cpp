#include "viewer/playback/show.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "decoders/io/input_kind.h"
#include "decoders/io/line_reader.h"
#include "decoders/io/text.h"
#include "harness/sources/state_probes.h"
#include "viewer/playback/timed_comparison.h"
#include "viewer/playback/traced_poses.h"

namespace acreplay::viewer::inline playback {
namespace {

// The ticks of all objects together. It is known before anything is run, so a refusal is quick.
std::uint64_t checked_object_ticks(const Scenario& scenario) {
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
  return object_ticks;
}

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

Replay run_port(Engine& port, const Scenario& scenario, const GameData& data,
                std::vector<std::string>& warnings) {
  Replay replay = port.run(scenario, data);
  if (const auto reason = replay.skip_reason())
    throw InputError(scenario.source.name, *reason, "show it without --port");
  if (replay.failure) warnings.push_back(replay.failure->text());
  return replay;
}

class ShowMaker {
 public:
  ShowMaker(const Scenario& scenario, ShowOptions options)
      : scenario_(scenario), options_(std::move(options)) {
    probe_stride_ = checked_object_ticks(scenario) / kMostProbes + 1;
    core_ = run_on_core(scenario, options_.data);
    show_ = {.name = scenario.source.name, .data = options_.data, .numbering = scenario.header.numbering};
    const MotionLibrary& library = show_.data.library_for(scenario.header);
    replay_ = std::make_shared<SeekableReplay>(show_.data.world_for(scenario.header), inputs_of(scenario));
    show_.land = show_.data.land_for(scenario.header);
    show_.clips = std::make_unique<ClipFinder>(library, show_.numbering);
    show_.last_tick = replay_->last_tick();
    show_.captions = captions_of(scenario, options_.source_lines);
    show_.warnings = core_.warnings;
  }

  Show make() && {
    if (options_.port != nullptr) {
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
    return std::move(show_);
  }

 private:
  void add_port() {
    const Scenario probed = sources::with_probes(scenario_, probe_stride_);
    const auto run = [&](const Scenario& scenario) {
      return run_port(*options_.port, scenario, show_.data, show_.warnings);
    };
    if (!options_.against) {
      TimedComparison compared = compare_sides(run_on_core(probed, show_.data).trace, run(probed));
      add_core(std::move(compared.expected));
      return add_told(std::move(compared.actual));
    }
    // The trace knows nothing of the added probes, so the port is run once to compare and once to pose.
    TimedComparison compared = compare_sides(*options_.against, run(scenario_));
    add_told(std::move(compared.expected));
    const Trace posing = run(probed).trace;
    add_told(std::move(compared.actual), posing.has_ticks() ? &posing : nullptr);
  }

  void add_recorded() {
    TimedComparison compared =
        compare_sides(options_.against ? *options_.against : core_.trace, *options_.recorded);
    options_.against ? add_told(std::move(compared.expected)) : add_core(std::move(compared.expected));
    add_told(std::move(compared.actual));
  }

  TimedComparison compare_sides(const Trace& expected, const Replay& actual) {
    TimedComparison compared = compare_in_time(expected, actual, options_.compare, show_.last_tick);
    show_.verdict = compared.verdict;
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

  void add_told(TimedTrace timed, const Trace* posing = nullptr) {
    const auto poses = std::make_shared<TracedPoses>(replay_, posing != nullptr ? *posing : timed.trace,
                                                     timed.covered, timed.subject);
    add_side([poses](Tick tick) { return poses->moment_at(tick); }, std::move(timed));
    show_.sides.back().basis = poses->basis();
  }

  const Scenario& scenario_;
  ShowOptions options_;
  std::uint64_t probe_stride_;
  Replay core_;
  std::shared_ptr<SeekableReplay> replay_;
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

Show make_show(const Scenario& scenario, ShowOptions options) {
  return ShowMaker(scenario, std::move(options)).make();
}

}  // namespace acreplay::viewer::inline playback
