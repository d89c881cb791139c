#include "core/sequence.h"

#include <gtest/gtest.h>

namespace acreplay {
namespace {

class Sequence : public testing::Test {
 protected:
  static constexpr AnimId kLink{1};
  static constexpr AnimId kCycle{2};

  Sequence() {
    const Frame step{{0, 1, 0}, {}};
    data.animations[kLink] = {kLink, 4, std::vector(4, step), {{2, HookType{1}}, {3, HookType{2}}}};
    data.animations[kCycle] = {
        kCycle, 10, std::vector(10, step), {{0, HookType{3}}, {0, HookType::AnimationDone}}};
  }

  void append(AnimData anim) { sequence.append_animation(anim, data, {journal, {}}); }

  Frame update(double seconds) {
    SequenceOutput out;
    sequence.update(seconds, out, {journal, {}});
    hooks.insert(hooks.end(), out.hooks.begin(), out.hooks.end());
    return out.offset;
  }

  MotionSet data;
  Journal journal;
  CSequence sequence;
  std::vector<FiredHook> hooks;
};

TEST_F(Sequence, CrossesFromALinkIntoItsCycle) {
  append({kLink});
  append({kCycle});
  sequence.frame_number = 2.5;
  // Frame 2 of the link, and frame 0 of the cycle twice: on entering it and on leaving it.
  EXPECT_DOUBLE_EQ(update(0.1).origin.y, 3);
  EXPECT_NEAR(sequence.frame_number, 1.5, 1e-9);
  EXPECT_EQ(sequence.nodes.size(), 1U);
  // The last frame's hook never fires, nor does a stored AnimationDone.
  ASSERT_EQ(hooks.size(), 3U);
  EXPECT_EQ(hooks[0].hook.type, HookType{1});
  EXPECT_EQ(hooks[1].hook.type, HookType::AnimationDone);
  EXPECT_EQ(hooks[2].hook.type, HookType::Attack);
}

TEST_F(Sequence, AReverseLoopUndoesEachFrameOnce) {
  append({.id = kCycle, .framerate = -10});
  EXPECT_DOUBLE_EQ(update(1).origin.y, -10);
}

TEST_F(Sequence, RepairsFramesThatLieOutsideTheAnimation) {
  append({kCycle, 99, 3});
  append({kCycle, 2, 99});
  append({kCycle, 7, 3});
  const auto range = [&](std::size_t node) {
    return std::pair(sequence.nodes[node].low_frame, sequence.nodes[node].high_frame);
  };
  EXPECT_EQ(range(0), std::pair(9, 9));
  EXPECT_EQ(range(1), std::pair(2, 9));
  EXPECT_EQ(range(2), std::pair(7, 7));
}

TEST_F(Sequence, TruncatingNothingIsAHazardAndNoCrash) {
  sequence.remove_link_animations(1, {journal, {}});
  EXPECT_EQ(journal.hazards[raw(Hazard::NoSequenceToTruncate)], 1U);
}

TEST(Frame, Subtract1UndoesCombineAboutAnyAxis) {
  Frame frame{{1, 2, 3}, level_rotation(40)};
  frame.grotate({0.3, -0.2, 0.1});
  Frame step{{0.5, -1, 2}, {}};
  step.grotate({-0.7, 0.4, 0.9});
  Frame moved = frame;
  moved.combine(step);
  ASSERT_GT(distance(moved.origin, frame.origin), 1);
  moved.subtract1(step);
  EXPECT_LT(distance(moved.origin, frame.origin), 1e-12);
  EXPECT_NEAR(moved.get_heading(), frame.get_heading(), 1e-4);
}

TEST_F(Sequence, AReversedLinkThatOutlivesItsCycleRestsOnItsLowFrame) {
  append({kLink, 1, 3, -30});
  append({kCycle});
  sequence.current = 1;
  sequence.remove_cyclic_anims({journal, {}});
  EXPECT_EQ(sequence.frame_number, 1);
}

TEST_F(Sequence, FramesPastTheRootMotionDoNotMove) {
  data.animations[kCycle].root.resize(2);
  append({kCycle});
  EXPECT_EQ(update(5.5 / 30).origin.y, 2);
}

TEST_F(Sequence, WithNoNodeThereIsNothingToScaleOrTruncate) {
  sequence.multiply_cyclic_animation_fr(2, {journal, {}});
  sequence.remove_link_animations(0, {journal, {}});
  EXPECT_EQ(sequence, CSequence{});
  EXPECT_EQ(journal.hazards[raw(Hazard::NoSequenceToTruncate)], 0U);
}

// Searches and seeks compare states, so no part may be overlooked.
TEST_F(Sequence, DiffersFromItsCopyInAnyOnePart) {
  append({kLink});
  append({kCycle});
  const auto changed = [this](void (*change)(CSequence&)) {
    CSequence copy = sequence;
    change(copy);
    return copy;
  };
  EXPECT_EQ(sequence, changed([](CSequence& /*copy*/) {}));
  EXPECT_NE(sequence, changed([](CSequence& copy) { copy.nodes[0].animation = copy.nodes[1].animation; }));
  EXPECT_NE(sequence, changed([](CSequence& copy) { ++copy.nodes[0].low_frame; }));
  EXPECT_NE(sequence, changed([](CSequence& copy) { --copy.nodes[0].high_frame; }));
  EXPECT_NE(sequence, changed([](CSequence& copy) { copy.nodes[0].framerate = 1; }));
  EXPECT_NE(sequence, changed([](CSequence& copy) { copy.current = 1; }));
  EXPECT_NE(sequence, changed([](CSequence& copy) { copy.frame_number = 2; }));
  EXPECT_NE(sequence, changed([](CSequence& copy) { copy.velocity.x = 1; }));
  EXPECT_NE(sequence, changed([](CSequence& copy) { copy.omega.z = 1; }));
}

TEST_F(Sequence, ACycleThatIsPlayingGoesOnWhenItsLinksAreDropped) {
  append({kLink});
  append({kCycle});
  sequence.current = 1;
  sequence.frame_number = 3;
  sequence.remove_all_link_animations({journal, {}});
  EXPECT_EQ(sequence.current, 0U);
  EXPECT_EQ(sequence.frame_number, 3);
}

}  // namespace
}  // namespace acreplay
