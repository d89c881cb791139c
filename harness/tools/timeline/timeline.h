// Each object's play, as episodes: the recipes of the server, read backwards.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "decoders/io/input_file.h"
#include "decoders/scenario/scenario.h"
#include "decoders/wire/visit.h"
#include "harness/sources/capture/focus.h"
#include "harness/sources/source.h"
#include "harness/tools/timeline/cue.h"

namespace acreplay::timeline {

enum class EpisodeKind : std::uint8_t {
  Stance,
  Melee,
  Missile,
  Spell,
  Use,
  Door,  // Or a chest: anything that is sent On or Off.
  Emote,
  Death,
  Respawn,
  Teleport,
  Blow,    // A notification that belongs to no swing, shot or cast.
  Action,  // Any other one-off motion, such as a fidget.
  Move,    // Its motions are the walk or run, and the sidestep. A move-to has none.
  Jump,
};

// Unknown unless a message says so: an onlooker is told little, and a scenario nothing.
enum class EpisodeOutcome : std::uint8_t { Unknown, Hit, Evaded, Killed, Released, Fizzled, Done, Failed };

std::string_view episode_kind_name(EpisodeKind kind);
std::string_view outcome_name(EpisodeOutcome outcome);

struct Party {
  ObjectId id{};
  std::string name;  // Empty if it is unknown.

  std::string text() const;  // "Sparring Golem DCBE58B1".
};

// Something that an episode takes in, before or after the message that opens it.
struct EpisodeDetail {
  Moment at;
  std::string words;
};

struct Episode {
  EpisodeKind kind{};
  Party actor;
  Moment at;
  std::vector<Motion> motions;  // For a stance, the style.
  float speed = 1;              // Of the first motion.
  Party target;
  EpisodeOutcome outcome{};
  std::vector<EpisodeDetail> details;
};

// What the player's client sent.
struct ClientReport {
  std::uint64_t move_to_states = 0;
  std::uint64_t repeated_states = 0;  // The same keys, actions and long-jump flag as the one before.
  std::uint64_t echoes = 0;           // The server's answers to them, which make no episodes.
  std::uint64_t jumps = 0;
  std::uint64_t position_reports = 0;
  std::vector<double>
      moving_gaps;  // Sorted seconds to a report from the last position sent, with a key held.

  // The gap that this share of them, from 0 to 1, do not exceed. There must be one.
  double gap_at(double share) const;
};

struct Timeline {
  ScenarioSource source;
  Numbering numbering{};
  ObjectId player{};
  std::optional<wire::Visit> visit;    // Of a capture.
  std::optional<ClientReport> client;  // Likewise, unless the player is filtered out.
  std::vector<Episode> episodes;       // In the order in which they open.
};

using TimelineFilter = from_capture::Focus;

// One for a scenario; one for each selected visit of a capture. Throws InputError if the filter names
// an object that is in none.
std::vector<Timeline> read_timelines(const InputFile& file, const sources::SourceOptions& options,
                                     const TimelineFilter& filter = {});

// Of basic verbs, as load_scenario() and parse_scenario() give them.
Timeline timeline_of(const Scenario& scenario);

}  // namespace acreplay::timeline
