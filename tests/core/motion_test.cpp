#include "core/motion.h"

#include <gtest/gtest.h>

#include "core/motion_interp.h"

namespace acreplay {
namespace {

TEST(Motion, EveryCommandIsFoundByNameAndByIndex) {
  ASSERT_EQ(all_commands().size(), 412U);
  for (const Numbering numbering : {Numbering::Of2013, Numbering::Late}) {
    for (const Command& command : all_commands()) {
      const Motion motion = command.in(numbering);
      if (motion == Motion::None) continue;
      EXPECT_EQ(find_motion(command.name, numbering), motion) << command.name;
      EXPECT_EQ(motion_from_index(wire_index(motion), numbering), motion) << command.name;
      EXPECT_EQ(motion_name(motion, numbering), command.name);
    }
  }
}

TEST(Motion, TheNumberingsPartAtIndex10F) {
  EXPECT_EQ(motion_name(*motion_from_index(0x11E, Numbering::Of2013), Numbering::Of2013), "DoubleSlashHigh");
  EXPECT_EQ(motion_name(*motion_from_index(0x11E, Numbering::Late), Numbering::Late), "LogOut");
  EXPECT_EQ(motion_from_index(0x198, Numbering::Of2013), std::nullopt);
  EXPECT_EQ(find_motion("SkillHealOther", Numbering::Of2013), std::nullopt);
  EXPECT_EQ(find_motion("walkBACKWARD", Numbering::Late), Motion::WalkBackwards);
}

TEST(Motion, JumpRefusalsFollowTheNumbering) {
  const auto refuses = [](std::uint32_t motion, Numbering numbering) {
    return motion_allows_jump(Motion{motion}, numbering) == Code::CannotJumpFromHere;
  };
  for (std::uint32_t motion = 0x10000120; motion < 0x10000140; ++motion) {
    EXPECT_EQ(refuses(motion, Numbering::Of2013), motion >= 0x10000128 && motion <= 0x10000131) << motion;
    EXPECT_EQ(refuses(motion, Numbering::Late), motion >= 0x1000012B && motion <= 0x10000134) << motion;
  }
  EXPECT_FALSE(refuses(raw(Motion::Sanctuary), Numbering::Of2013));
  EXPECT_TRUE(refuses(raw(Motion::Sanctuary), Numbering::Late));
  EXPECT_TRUE(refuses(0x1000019B, Numbering::Late));
  EXPECT_FALSE(refuses(raw(Motion::Falling), Numbering::Late));
}

}  // namespace
}  // namespace acreplay
