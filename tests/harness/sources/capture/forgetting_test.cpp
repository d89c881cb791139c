// Objects that retail destroys with no message. The captures are made up.
#include <fmt/format.h>

#include "decoders/io/output_file.h"
#include "tests/harness/sources/capture/converted.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

constexpr ObjectId kFarDoor{0x70000020};
constexpr std::uint32_t kHomeCell = 0x01020001;

MadeObject door_that_is(Motion state) {
  wire::Movement movement = made_movement({.forward = {state}});
  movement.state.flags = 0x3;  // The style and the forward command.
  return {.creature = false, .movement = movement, .state = 0};
}

MadePlay& teleport(MadePlay& play, std::uint32_t cell) {
  play.cell = cell;
  ++play.stamps[kMadePlayer].teleport;
  return play.place(kMadePlayer, play.player_at);
}

// The door is closed when the player leaves, and open when it is back.
MadePlay trip(double seconds_away, std::uint32_t landblocks_east = 100) {
  MadePlay play;
  play.log_in().create(kFarDoor, door_that_is(Motion::Off)).wait(1);
  teleport(play, kHomeCell + (landblocks_east << 24)).wait(seconds_away);
  teleport(play, kHomeCell);
  ++play.stamps[kFarDoor].movement;
  return play.create(kFarDoor, door_that_is(Motion::On)).wait(2).game_event();
}

std::ptrdiff_t spawns_of(ObjectId object, const MadePlay& play) {
  return std::ranges::count(convert(play).verbs_of(object), "spawn");
}

TEST(Forgetting, TakesTwentyFiveSecondsBeyondTheWidestReach) {
  EXPECT_EQ(spawns_of(kFarDoor, trip(24)), 1);
  EXPECT_EQ(spawns_of(kFarDoor, trip(26)), 2);
  EXPECT_EQ(spawns_of(kFarDoor, trip(26, 26)), 2);
  EXPECT_EQ(spawns_of(kFarDoor, trip(26, 25)), 1);
}

TEST(Forgetting, IsInDoubtWhenAnObjectIsDescribedAgainLate) {
  EXPECT_EQ(convert(trip(26, 25)).conversion.possible_creations.size(), 1U);
  EXPECT_EQ(convert(trip(20, 25)).conversion.possible_creations.size(), 0U);
}

TEST(Forgetting, TakesWhatTheObjectHoldsAndIsCalledOffByAReturn) {
  constexpr ObjectId kSword{0x80000003};
  MadePlay play;
  play.log_in().create(kDrudge).create(kSword, {.creature = false, .parent = kDrudge});
  for (int round = 0; round < 2; ++round) teleport(teleport(play, 0x80020001).wait(20), kHomeCell);
  EXPECT_THAT(convert(play).verbs_of(kDrudge), testing::Not(testing::Contains("despawn")));
  teleport(play, 0x80020001).wait(26).game_event();
  EXPECT_EQ(convert(play).verbs_of(kDrudge).back(), "despawn");
  EXPECT_EQ(convert(play).verbs_of(kSword).back(), "despawn");
}

TEST(Forgetting, ShowsWhenTheClientAsksForTheObject) {
  MadePlay play;
  play.log_in().create(kDrudge);
  play.send_bytes(wire::Direction::ToServer, std::string("\xEA\xF6\0\0\x02\0\0\x80", 8));
  EXPECT_EQ(spawns_of(kDrudge, play.create(kDrudge)), 2);
}

TEST(Forgetting, DropsMessagesThatHaveWaitedTooLong) {
  for (const double seconds : {24, 26}) {
    MadePlay play;
    play.log_in().move(kDrudge, Movement{.forward = {Motion::WalkForward}}).wait(seconds);
    play.stamps[kDrudge] = {};
    EXPECT_EQ(std::ranges::count(convert(play.create(kDrudge)).verbs_of(kDrudge), "update_motion"),
              seconds < 25 ? 1 : 0);
  }
}

TEST(Forgetting, HasItsTwoCapturesInTheSuite) {
  for (const int seconds : {24, 26}) {
    const std::string name = fmt::format("away-for-{}-seconds.pcap", seconds), made = trip(seconds).pcap();
    if (read_bytes(source_path("traces/door/" + name)) == made) continue;
    write_file(build_path(name), made);
    ADD_FAILURE() << "copy " << build_path(name) << " to traces/door";
  }
}

}  // namespace
}  // namespace acreplay::test
