// The cases of traces/body hold these numbers to a port's tolerance. This holds the core to a tighter one.
#include "core/flat_world.h"
#include "core/qualities.h"
#include "tests/core/stage.h"

namespace acreplay::test {
namespace {

constexpr double kShare = 0.00001;

Object player_with(const verb::SetSkills& skills) { return {.skills = skills}; }

TEST(Skills, GiveRetailsRunRates) {
  const std::vector<std::pair<verb::SetSkills, double>> rows{
      {{.run = 0}, 1},
      {{.run = 110}, 1.975806},
      {{.run = 105, .strength = 10, .burden = 2075}, 1.583811},
      {{.run = 300, .strength = 10, .burden = 3000}, 1},
      {{.run = 300, .strength = 0}, 1},
      {{.run = 800}, 4.5},
      {{.run = 801}, 3.200549}};
  for (const auto& [skills, rate] : rows) EXPECT_NEAR(InqRunRate(player_with(skills)), rate, rate * kShare);
}

TEST(Skills, GiveRetailsJumps) {
  const verb::SetSkills five_metres_a_second{.jump = 300, .strength = 10000, .burden = 2545812};
  const std::vector<std::tuple<verb::SetSkills, float, double>> rows{
      {{.jump = 40}, 0.9120087F, 3.569249},
      {{.jump = 75}, 0.5086846F, 3.545637},
      {{.jump = 300}, 1, 9.086528},
      {{.jump = 300}, 7, 9.086528},
      {{.jump = 300}, 0.25F, 4.543264},
      {{.jump = 300}, 0.05F, 2.61916},
      {{.jump = 300, .strength = 10, .burden = 2250}, 1, 6.425146},
      {five_metres_a_second, 0.5F, 3.535534},
      {five_metres_a_second, 0.09F, 2.61916}};
  for (const auto& [skills, extent, speed] : rows)
    EXPECT_NEAR(InqJumpVelocity(player_with(skills), extent), speed, speed * kShare);
}

using SkilledPlayer = Stage;

TEST_F(SkilledPlayer, JumpsByTheProductAgainOnceItIsGivenRates) {
  play(
      "spawn 1 table=0x09000001 kind=player\nset_skills 1 jump=300\nset_rates 1 jump_vz=6\njump 1 "
      "extent=0.25");
  EXPECT_EQ(actor().body.velocity.z, 1.5);
}

TEST_F(SkilledPlayer, FallsAtExactlyRetailsGravity) {
  play("spawn 1 table=0x09000001 kind=player\nset_skills 1 jump=300\njump 1\ntick 10 dt=0.125");
  EXPECT_NEAR(position().z, 9.086528 * 1.25 - 4.9 * 1.25 * 1.25, 1e-5);
}

// Level, with a wall across the way at y = 1.
class WalledGround final : public FlatGround {
 public:
  void transition(CPhysicsObj obj, const Frame& proposed, double seconds) const override {
    const auto [x, y, z] = proposed.origin;
    FlatGround::transition(obj, {{x, std::min(y, 1.0), z}, proposed.rotation}, seconds);
  }
};

using AnotherGround = Stage;

TEST_F(AnotherGround, HasTheLastWordOnEveryStep) {
  const WalledGround walled;
  world.scene().ground = &walled;
  play("spawn 1 table=0x09000001 kind=player\ndo_motion 1 WalkForward\ntick 90");
  EXPECT_EQ(position().y, 1);
  EXPECT_EQ(actor().motion.substate, Motion::WalkForward);
}

}  // namespace
}  // namespace acreplay::test
