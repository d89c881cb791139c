// What a core is asked about an instance of movement: a short scenario, whose path retail's pose must lie on.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/inputs.h"

namespace acreplay::movement {

inline constexpr ObjectId kMover{0x50000001};
inline constexpr TableId kHumanTable{0x09000001};

struct KeysQuestion {
  float run_rate = 1, scale = 1;
  bool runs = false;  // Or else it is at rest.
  Motion turn_key = Motion::None;
  int changes = 0;  // Of the forward key, once the path has begun.

  friend auto operator<=>(const KeysQuestion&, const KeysQuestion&) = default;
};

struct TurnToQuestion {
  ObjectKind kind{};
  float heading = 0, goal = 0;
  bool has_target = false;
  std::uint32_t flags = 0;

  friend auto operator<=>(const TurnToQuestion&, const TurnToQuestion&) = default;
};

struct FlightQuestion {
  float forward_speed = 0, upward_speed = 0;  // Metres a second.

  friend auto operator<=>(const FlightQuestion&, const FlightQuestion&) = default;
};

using Question = std::variant<KeysQuestion, TurnToQuestion, FlightQuestion>;

// The scenario of a question: its inputs, with comments among them, and then `sample`. One of them is the
// probe with which the path begins.
struct QuestionScript {
  std::vector<std::variant<Input, std::string>> steps;
  std::uint32_t samples = 0;
};
QuestionScript script_of(const Question& question);

// The lines of its scenario, with a comment for each step. The object is kMover.
std::string scenario_lines(const Question& question);

// One scenario for several that have no change of key. Their objects are numbered on from kMover.
std::string side_by_side_lines(std::span<const KeysQuestion> questions);

}  // namespace acreplay::movement
