// The shortcut against the plain step, bit for bit.
#include "decoders/motion/stand_in.h"
#include "harness/fuzz/generator.h"
#include "harness/sources/source.h"
#include "tests/core/stage.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

// A world, and each call that it has made as its function, object, tick and fields.
struct Recorded final : TraceSink {
  Recorded(const MotionLibrary& library, Numbering numbering, bool takes_shortcut)
      : world(library, numbering, this) {
    world.scene().shortcut.is_on = takes_shortcut;
  }
  void on_call(const Call& call) override {
    words.insert(words.end(), {raw(call.function), raw(call.object), call.tick});
    for (const FieldValue field : call.fields) words.push_back(field.bits);
  }

  std::vector<std::uint32_t> words;
  World world;
};

// All that a step of the shortcut's kind changes.
auto moving_parts(const Object& object) {
  return std::tie(object.body.frame, object.body.measured_velocity, object.body.carried_seconds,
                  object.body.contact, object.sequence);
}

void expect_the_same(const Scenario& scenario, const MotionLibrary& library) {
  Recorded quick(library, scenario.header.numbering, true), plain(library, scenario.header.numbering, false);
  for (const Step& step : scenario.steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (input == nullptr) continue;
    ASSERT_EQ(quick.world.apply(*input), plain.world.apply(*input));
    for (const Object& object : plain.world.scene().objects())
      ASSERT_TRUE(moving_parts(object) == moving_parts(*quick.world.find(object.id))) << "line " << step.line;
    ASSERT_EQ(quick.world.scene().clock, plain.world.scene().clock);
  }
  EXPECT_TRUE(quick.words == plain.words);
}

TEST(ShortcutAndPlainStep, AgreeOnRandomScenarios) {
  for (const MotionSet* data : {&fixed_stand_in(), &measured_stand_in()}) {
    const fuzzing::ScenarioGenerator generator(*data);
    for (std::uint64_t index = 0; index < 400 && !HasFailure(); ++index) {
      SCOPED_TRACE(index);
      expect_the_same(generator.make(1, index), *data);
    }
  }
}

TEST(ShortcutAndPlainStep, AgreeOnTheBuiltInSuite) {
  const GameData data;
  for (const std::string& path : files_under(source_path("traces"), ".scn")) {
    SCOPED_TRACE(path);
    const Scenario scenario = sources::parse_scenario(path, read_bytes(path), data);
    expect_the_same(scenario, data.library_for(scenario.header));
  }
}

using ShortcutStep = Stage;

// Or else the two tests above would compare the plain step with itself.
TEST_F(ShortcutStep, IsTakenInAPlainRunAndNotInAJump) {
  play("spawn 1 table=0x09000001 kind=player\ndo_motion 1 WalkForward\ntick 40");
  EXPECT_EQ(take_shortcut(world.scene(), 0, 0.001), 1U);
  play("jump 1");
  EXPECT_EQ(take_shortcut(world.scene(), 0, 0.001), 0U);
}

TEST_F(ShortcutStep, TakesManyTicksOfALoneObjectOnlyWhileItStands) {
  play("spawn 1 table=0x09000001 kind=player\ntick 40");
  EXPECT_EQ(let_idle(world.scene(), 0.001, 5), 5U);
  play("do_motion 1 WalkForward\ntick 40");
  EXPECT_EQ(let_idle(world.scene(), 0.001, 5), 0U);
}

}  // namespace
}  // namespace acreplay::test
