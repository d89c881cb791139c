// Shows of small scenarios, for the tests that need no GL.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "harness/sources/source.h"
#include "viewer/figure/tableau.h"
#include "viewer/playback/show.h"

namespace acreplay::viewer::test {

inline constexpr ObjectId kFirst{1};

inline const std::string kDoorScenario =
    "spawn 0x1 table=0x09000202 kind=object\ntick 2\nupdate_motion 0x1 forward=On\ntick 40\n";
inline const std::string kWalkScenario =
    "spawn 0x1 table=0x09000001 kind=player\ntick 5\ndo_motion 0x1 WalkForward\ntick 30\n"
    "hold_run 0x1 on=1\ntick 30\nstop_motion 0x1 WalkForward\ntick 20\n";

inline Show show_of(const std::string& text, ShowOptions options = {}) {
  const Scenario scenario = sources::parse_scenario("test.scn", text, options.data);
  return make_show(scenario, std::move(options));
}

inline Actor actor_at(Show& show, std::size_t side, Tick tick) {
  return *pose_side(show.sides.at(side), {tick}, kFirst, Poser(*show.clips, {show.data.dat()})).find(kFirst);
}

}  // namespace acreplay::viewer::test
