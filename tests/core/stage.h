// A world on the built-in data that a test drives with lines of a scenario.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "core/world.h"
#include "decoders/motion/stand_in.h"
#include "harness/sources/source.h"

namespace acreplay::test {

inline constexpr ObjectId kActor{1};

class Stage : public testing::Test, public TraceSink {
 protected:
  void play(const std::string& lines) {
    for (const Step& step : sources::parse_scenario("test", lines).steps) {
      ASSERT_EQ(world.apply(std::get<Input>(step.statement)), InputStatus::Applied) << "line " << step.line;
    }
  }

  void on_call(const Call& call) override {
    calls.push_back(call.function);
    if (call.function == Function::Result) result = Code{static_cast<std::uint8_t>(call.fields[0].bits)};
  }

  const Object& actor() const { return *world.find(kActor); }
  Vec3 position() const { return actor().body.frame.origin; }
  float heading() const { return actor().body.frame.get_heading(); }
  std::uint64_t met(Hazard hazard) const { return world.scene().journal.hazards[raw(hazard)]; }
  MotionTable& humanoid() { return data.tables.at(TableId{0x09000001}); }

  MotionSet data = fixed_stand_in();
  World world{data, Numbering::Of2013, this};
  std::vector<Function> calls;
  Code result{};
};

}  // namespace acreplay::test
