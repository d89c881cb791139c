// Shows of small scenarios, for the tests that need no GL.
#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <string>

#include "harness/sources/source.h"
#include "viewer/figure/details.h"
#include "viewer/figure/posed_scene.h"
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

// False drops the call.
using Edit = std::function<bool(LoggedCall&)>;

inline Trace edited(const Trace& trace, const Edit& edit) {
  Trace copy;
  for (std::size_t i = 0; i < trace.size(); ++i) {
    LoggedCall call = trace[i];
    call.counter.reset();
    if (edit(call)) copy.push_back(call);
  }
  return copy;
}

// The core, with its answers changed on the way out.
struct EditedPort final : Engine {
  Edit edit;

  explicit EditedPort(Edit how) : edit(std::move(how)) {}
  std::string name() const override { return "port"; }
  Replay run(const Scenario& scenario, const GameData& data) override {
    return {edited(run_on_core(scenario, data).trace, edit)};
  }
};

inline bool is_drawn_alike(const Actor& a, const Actor& b) {
  return a.figure.id == b.figure.id && a.figure.parts == b.figure.parts && a.figure.frame == b.figure.frame &&
         a.figure.scale == b.figure.scale && a.doing == b.doing && a.trail == b.trail && a.colour == b.colour;
}

// By every figure and label, and by all that the panels say of each object's state.
inline std::vector<Tick> ticks_shown_otherwise(Show& show) {
  const Poser poser(*show.clips, {});
  const ObjectId chosen = show.protagonist();
  std::vector<Tick> ticks;
  for (Tick tick = 0; tick <= show.last_tick; ++tick) {
    const std::vector<Actor> expected = pose_side(show.sides.at(0), {tick}, chosen, poser).actors,
                             actual = pose_side(show.sides.at(1), {tick}, chosen, poser).actors;
    const auto is_told_alike = [&](const Actor& actor) {
      return details_of(show, 0, {tick, actor.figure.id}).state ==
             details_of(show, 1, {tick, actor.figure.id}).state;
    };
    if (!std::ranges::equal(expected, actual, is_drawn_alike) ||
        !std::ranges::all_of(expected, is_told_alike))
      ticks.push_back(tick);
  }
  return ticks;
}

}  // namespace acreplay::viewer::test
