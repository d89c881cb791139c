// All that there is to see of one input: one side, or an expected and an actual one.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "decoders/io/input_file.h"
#include "decoders/scenario/scenario.h"
#include "harness/checks/transitions/check_table.h"
#include "harness/diff/compare.h"
#include "harness/engine/engine.h"
#include "harness/suite/shown_poses.h"
#include "viewer/playback/capture_frames.h"
#include "viewer/playback/findings.h"
#include "viewer/playback/side.h"

namespace acreplay::viewer::inline playback {

inline constexpr std::uint64_t kMostTicks = 2'592'000;  // A day.
inline constexpr std::uint64_t kMostObjectTicks = 100'000'000;

// A tick, and whom to look at then.
struct Sight {
  Tick tick = 0;
  ObjectId object{};
};

// A run of ticks in which the sides' calls differ.
struct Difference {
  Tick first = 0, last = 0;
  ObjectId object{};  // That of its first call.
};

// The input that was last given, as its author wrote it.
struct Caption {
  Tick tick = 0;
  std::string text;
};

// A table of transitions is shown a row to a tick.
struct ShownTable {
  tables::TransitionTable table;
  transitions::Testbed testbed;
  transitions::TableCheck check;
  transitions::Answers answers;  // Of the tested side.

  const transitions::RowDifference* difference_in(Tick row) const;
};

struct Show {
  std::string name;
  GameData data;
  Numbering numbering{};
  std::unique_ptr<ClipFinder> clips;
  Tick last_tick = 0;
  std::vector<Side> sides;         // Of two, the expected one is first.
  std::vector<TextLine> verdicts;  // The verdict, if there is one, and then what else was found.
  std::vector<Difference> differences;
  std::vector<Finding> findings;  // In order of time.
  Sight opening;
  CaptureFrames frames;              // Empty unless it is of a capture.
  std::vector<std::string> guesses;  // On which both sides rest, each in a few words.
  std::vector<Caption> captions;
  std::vector<std::string> warnings;
  const GameLand* land = nullptr;  // It lives as long as `data` does.
  std::unique_ptr<ShownTable> table;

  Side& actual() { return sides.back(); }
  const Side& actual() const { return sides.back(); }
  const Caption* caption_at(Tick tick) const;
  const Difference* difference_at(Tick tick) const;
  std::span<const Finding> findings_at(Tick tick) const;
  // What each side is posed from, in a sentence, unless it is the core.
  std::vector<std::string> bases() const;
  // The player, or else the object that does the most. None if there is no object.
  ObjectId protagonist() const;
};

struct ShowOptions {
  GameData data;
  std::optional<Trace> against;    // The expected side.
  Engine* port = nullptr;          // The actual side. The built-in core takes whichever is left.
  std::optional<Replay> recorded;  // What a port wrote earlier, in place of a port.
  CompareOptions compare;
  std::vector<std::string> source_lines;  // Of the scenario's text, for captions.
  Progress progress;

  std::optional<suite::ProbedReplay> probed;  // The port's, if it has been run already.
  std::optional<InputCheck> check;
  CaptureFrames frames;
  bool is_of_log = false;
};

// Empty unless the file is a scenario.
std::vector<std::string> scenario_lines(const InputFile& file);

// Throws InputError past a limit. It runs nothing, so a refusal is quick.
void refuse_too_long(const Scenario& scenario);

// Throws InputError if the scenario cannot be replayed, or is past a limit.
Show make_show(const Scenario& scenario, ShowOptions options);
// With no port, the built-in core's ends stand beside the table's.
Show make_show(tables::TransitionTable table, transitions::Testbed testbed, Engine* port);

}  // namespace acreplay::viewer::inline playback
