#include <cstdlib>
#include <new>

#include "decoders/trace/trace_writer.h"
#include "harness/fuzz/generator.h"
#include "tests/core/stage.h"

namespace {
std::size_t allocations = 0;
}  // namespace

void* operator new(std::size_t bytes) {
  ++allocations;
  if (void* memory = std::malloc(bytes)) return memory;
  throw std::bad_alloc();
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(bytes);
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace acreplay::test {
namespace {

std::string trace_of(World world, std::span<const Step> steps) {
  std::string text;
  TraceWriter writer([&](std::string_view lines) { text += lines; });
  world.set_sink(&writer);
  for (const Step& step : steps)
    EXPECT_EQ(world.apply(std::get<Input>(step.statement)), InputStatus::Applied);
  writer.flush();
  return text;
}

TEST(WorldValue, ACopyGoesOnAsTheOriginalDoes) {
  const fuzzing::ScenarioGenerator generator(fixed_stand_in());
  for (std::uint64_t index = 0; index < 100; ++index) {
    const Scenario scenario = generator.make(5, index);
    const std::span<const Step> steps = scenario.steps;
    const std::size_t half = steps.size() / 2;
    auto original = std::make_unique<World>(fixed_stand_in(), scenario.header.numbering);
    for (const Step& step : steps.first(half)) std::ignore = original->apply(std::get<Input>(step.statement));
    const World copy = *original;
    const std::string expected = trace_of(std::move(*original), steps.subspan(half));
    original.reset();
    ASSERT_FALSE(expected.empty());
    EXPECT_EQ(trace_of(copy, steps.subspan(half)), expected) << index;
  }
}

using Worlds = Stage;

TEST_F(Worlds, ATickAllocatesNothingOnceWarm) {
  world.set_sink(nullptr);
  play("spawn 1 table=0x09000001\nspawn 2 table=0x09000002 pos=0,9,0");
  std::size_t in_last_round = 0;
  for (int round = 0; round < 3; ++round) {
    play(
        "update_position 1 pos=0,0,0 teleport=1 heading=0\nupdate_position 2 pos=5,9,0 teleport=1 heading=0\n"
        "update_motion 2 forward=WalkForward turn=TurnRight\nmove_to_object 1 target=2 sticky=1");
    const std::size_t before = allocations;
    ASSERT_GT(before, 0U);
    std::ignore = world.apply({.verb = verb::Tick{600}});
    in_last_round = allocations - before;
    ASSERT_GT(position().length(), 3);
  }
  EXPECT_EQ(in_last_round, 0U);
}

TEST_F(Worlds, AnInputThatCannotBeAppliedSaysWhy) {
  EXPECT_EQ(world.apply({kActor, verb::Probe{}}), InputStatus::NoSuchObject);
  EXPECT_EQ(world.apply({kActor, verb::Spawn{.table = TableId{7}}}), InputStatus::NoSuchTable);
  play("spawn 1 table=none\ndo_motion 1 Wave");
  EXPECT_EQ(result, Code::NoMotionTable);
  EXPECT_EQ(world.apply({kActor, verb::Spawn{}}), InputStatus::ObjectExists);
}

TEST_F(Worlds, AnOracleDictatesTheTablesAnswer) {
  struct Refuser : TableOracle {
    TableAnswer answer(const TableRequest& /*request*/) override { return std::nullopt; }
  } refuser;
  play("spawn 1 table=0x09000001");
  world.scene().oracle = &refuser;
  play("do_interpreted 1 WalkForward");
  EXPECT_EQ(result, Code::NoSuchMotion);
  EXPECT_EQ(actor().motion.substate, Motion::Ready);
}

}  // namespace
}  // namespace acreplay::test
