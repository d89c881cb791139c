// A capture's reports of standing, held to the land: each must be on the ground that the land gives, in the
// cell that it gives.
#pragma once

#include "harness/checks/movement/movement_log.h"
#include "harness/checks/transitions/testbed.h"

namespace acreplay::capture_check {

struct GroundMiss {
  std::string capture;
  std::uint32_t frame = 0;
  CellPosition reported;
  std::optional<CellPosition> ground;  // Where the tested side stands the player; none if on nothing.
  tables::TransitionRow row;           // The transition that shows it, with the end that the report asks for.

  bool is_above_the_ground() const;
  std::string words() const;  // "the land's ground is 0.25 m lower".
};

struct GroundFindings {
  static constexpr std::size_t kMostMisses = 100;

  bool has_land = false;
  std::uint64_t matched = 0, differ = 0;
  std::vector<GroundMiss> misses;  // The first ones.
  std::vector<Note> set_aside;     // The reports that were not judged.
  std::optional<PortFailure> port_failure;

  std::uint64_t cannot_tell() const;
  GroundFindings& operator+=(const GroundFindings& other);
};

// `data` must have a land. With no port, the built-in core is asked.
GroundFindings judge_ground(const std::string& capture, const movement::MovementLog& log, ObjectId player,
                            const GameData& data, Engine* port);

}  // namespace acreplay::capture_check
