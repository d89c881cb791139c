// Gliding, sticking, the constraint and the ground: what no reference trace covers.
#include "tests/core/stage.h"

namespace acreplay::test {
namespace {

using Position = Stage;

TEST_F(Position, AGlideGoesAtEightMetresASecondAndMakesNoCall) {
  play("spawn 1 table=0x09000001\ntick\nupdate_position 1 pos=1,0,0 heading=90");
  calls.clear();
  for (const double x : {0.2667, 0.5333, 0.8, 1.0, 1.0}) {
    play("tick");
    EXPECT_NEAR(position().x, x, 1e-3);
    EXPECT_NEAR(heading(), 90, 1e-3);
  }
  EXPECT_TRUE(actor().glide.nodes.empty());
  EXPECT_THAT(calls, testing::IsEmpty());
}

TEST_F(Position, AReportBeyondTheSnapDistancePlacesAfterOneStep) {
  play("spawn 1 table=0x09000001\nupdate_position 1 pos=30,0,0 indoors=1\ntick");
  EXPECT_DOUBLE_EQ(position().x, 30);
  play("update_position 1 pos=60,0,0\ntick");
  EXPECT_NEAR(position().x, 30.2667, 1e-3);
}

TEST_F(Position, ABlockedGlideGivesUpAtItsTenthStep) {
  play("spawn 1 table=0x09000001 \nupdate_position 1 pos=5,0,0");
  for (int step = 1; step < 10; ++step) {
    play("tick");
    world.scene().find(kActor)->body.frame.origin.x = 0;
  }
  play("tick");
  EXPECT_DOUBLE_EQ(position().x, 5);
}

TEST_F(Position, ARemoteFarFromThePlayerIsPlacedAndMaySleep) {
  play(
      "spawn 9 table=0x09000001 kind=player\nspawn 1 table=0x09000001 pos=100,0,0 sleeps=1\n"
      "update_position 1 pos=101,0,2\nupdate_motion 1 forward=WalkForward\ntick 30");
  EXPECT_EQ(position(), (Vec3{101, 0, 2}));
  play("report_position 9 pos=50,0,0\ntick 30");
  EXPECT_GT(position().y, 2);
}

TEST_F(Position, AReportWithoutContactDoesNothing) {
  play("spawn 1 table=0x09000001\nupdate_position 1 pos=3,0,1 contact=0\ntick 30");
  EXPECT_EQ(position(), Vec3{});
}

TEST_F(Position, ThePlayerMovesOnlyWhenTeleportedOrForced) {
  play("spawn 1 table=0x09000001 kind=player heading=10\nupdate_position 1 pos=3,0,0\ntick 30");
  EXPECT_EQ(position(), Vec3{});
  play("update_position 1 pos=4,0,0 heading=90 force=1");
  EXPECT_EQ(position().x, 4);
  EXPECT_NEAR(heading(), 10, 1e-3);
  play("update_position 1 pos=500,0,7 heading=90 teleport=1");
  EXPECT_EQ(position(), (Vec3{500, 0, 7}));
  EXPECT_NEAR(heading(), 90, 1e-3);
}

TEST_F(Position, AStickClosesToArmsLengthAndEndsAfterASecond) {
  play("spawn 2 table=none pos=2.5,0,0\nspawn 1 table=0x09000001\nupdate_motion 1 stick_to=2\ntick");
  EXPECT_NEAR(position().x, 0.6667, 1e-3);
  EXPECT_NEAR(heading(), 90, 1e-3);
  play("tick 10");
  EXPECT_NEAR(position().x, 1.2, 1e-3);
  EXPECT_TRUE(actor().stick);
  play("tick 20");
  EXPECT_FALSE(actor().stick);
}

TEST_F(Position, OneThatIsMuchTooCloseMovesCloser) {
  play("spawn 2 table=none pos=0.5,0,0\nspawn 1 table=0x09000001\nupdate_motion 1 stick_to=2\ntick dt=0.02");
  EXPECT_NEAR(position().x, 0.4, 1e-3);
}

TEST_F(Position, EitherTheFlagOrTheKeySticksOnArrival) {
  play("spawn 2 table=none pos=0,1,0\nspawn 1 table=0x09000001\nmove_to_object 1 target=2 distance=2");
  EXPECT_FALSE(actor().stick);
  play("move_to_object 1 target=2 flags=0x1EE8F distance=2");
  EXPECT_TRUE(actor().stick);
  play("move_to_object 1 target=2 distance=2 sticky=1");
  EXPECT_TRUE(actor().stick);
  play("despawn 2");
  EXPECT_FALSE(actor().stick);
}

TEST_F(Position, TheConstraintSlowsToAStopAndThenRefusesAJump) {
  play(
      "spawn 1 table=0x09000001 kind=player\nupdate_position 1 pos=0,0,0 indoors=1\ndo_motion 1 "
      "WalkForward\ntick 900\njump 1");
  EXPECT_NEAR(position().y, 19.95, 0.05);
  EXPECT_EQ(result, Code::GeneralFailure);
}

TEST_F(Position, AJumpEndsAtTheHeightThatItWasGiven) {
  play("spawn 1 table=0x09000001 kind=player jump_vz=2.6\ntick\njump 1 land_z=-3.22\ntick 33");
  EXPECT_FALSE(actor().body.on_ground());
  play("tick 2");
  EXPECT_TRUE(actor().body.on_ground());
  EXPECT_DOUBLE_EQ(position().z, -3.22);
}

TEST_F(Position, AnObjectBeingCreatedAppearsInItsCycle) {
  play("spawn 1 table=0x09000202 kind=object placed=0\nupdate_motion 1 forward=On\nenter_world 1");
  EXPECT_EQ(actor().motion.substate, Motion::On);
  EXPECT_EQ(actor().sequence.nodes.size(), 1U);
}

}  // namespace
}  // namespace acreplay::test
