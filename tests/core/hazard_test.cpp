// Where retail would crash, hang or compute NaN.
#include <set>

#include "tests/core/stage.h"

namespace acreplay::test {
namespace {

using Hazards = Stage;

TEST_F(Hazards, NoSpeedHangsTheCoreOrSpoilsAPosition) {
  play("spawn 1 table=0x09000001 kind=player");
  for (const std::string speed : {"1e38", "-1e38", "inf", "-inf", "nan"}) {
    play("update_motion 1 forward=WalkForward forward_speed=" + speed +
         " turn=TurnRight turn_speed=" + speed + "\ntick 2\njump 1\ntick 2\nstop_completely 1\ntick 2");
    EXPECT_TRUE(position().is_finite()) << speed;
    EXPECT_FALSE(std::isnan(heading())) << speed;
  }
  EXPECT_GT(met(Hazard::EndlessAnimation), 0U);
  EXPECT_GT(met(Hazard::NotANumber), 0U);
}

TEST_F(Hazards, ANegativeRunRateLeavesAZeroVelocityZero) {
  play(
      "spawn 1 table=0x09000001\nupdate_motion 1 forward=RunForward forward_speed=-1\nupdate_motion 1\n"
      "vector_update 1 velocity=0,0,3\ntick 3");
  EXPECT_EQ(met(Hazard::ZeroVelocityScaled), 1U);
  EXPECT_GT(position().z, 0.2);
}

TEST_F(Hazards, AModifierWithNoEntryIsDropped) {
  humanoid().modifiers.clear();
  play("spawn 1 table=0x09000001");
  world.scene().find(kActor)->motion.modifiers = {{Motion::TurnRight}};
  play("stop_completely 1");
  EXPECT_EQ(met(Hazard::ModifierWithoutEntry), 1U);
  EXPECT_TRUE(actor().motion.modifiers.empty());
}

TEST_F(Hazards, ModifiersThatPromoteEachOtherComeToAnEnd) {
  for (auto& [key, cycle] : humanoid().cycles) cycle.bitfield = 0;
  play("spawn 1 table=0x09000001\ndo_interpreted 1 TurnRight\ndo_interpreted 1 SideStepRight");
  EXPECT_GT(met(Hazard::ModifiersNestTooDeep), 0U);
}

TEST_F(Hazards, ReModifyStopsWhenItsListIsEmptied) {
  humanoid().cycles.at(table_key(Motion::NonCombat, Motion::TurnRight)).bitfield = 3;
  play(
      "spawn 1 table=0x09000001\ndo_interpreted 1 WalkForward\ndo_interpreted 1 SideStepRight\n"
      "do_interpreted 1 TurnRight\nstop_interpreted 1 WalkForward");
  EXPECT_EQ(met(Hazard::ModifierStackEmptied), 1U);
  EXPECT_EQ(actor().motion.substate, Motion::TurnRight);
}

TEST_F(Hazards, ACycleWithNoAnimationsCountsNone) {
  humanoid().cycles.at(table_key(Motion::NonCombat, Motion::Ready)).anims.clear();
  play("spawn 1 table=0x09000001\ntick");
  EXPECT_GT(met(Hazard::CycleWithoutAnimations), 0U);
  EXPECT_TRUE(actor().queue.pending_animations.empty());
}

TEST(HazardText, EachSaysSomethingElse) {
  std::set<std::string_view> texts;
  for (std::uint8_t hazard = 0; hazard < kHazardCount; ++hazard) texts.insert(describe(Hazard{hazard}));
  EXPECT_EQ(texts.size(), kHazardCount);
  EXPECT_FALSE(texts.contains(""));
}

}  // namespace
}  // namespace acreplay::test
