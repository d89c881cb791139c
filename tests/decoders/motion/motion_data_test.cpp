#include <gmock/gmock.h>

#include "core/world.h"
#include "decoders/io/input_error.h"
#include "decoders/motion/motion_json.h"
#include "decoders/motion/plausible_table.h"
#include "decoders/motion/stand_in.h"
#include "tests/support/paths.h"

namespace acreplay {
namespace {

TEST(MotionJson, ReadsBackWhatItWrites) {
  const std::string text = motion_json_text(fixed_stand_in(), Numbering::Of2013);
  EXPECT_EQ(motion_json_text(read_motion_json("a.json", text), Numbering::Of2013), text);
  EXPECT_THAT(text,
              testing::HasSubstr(R"({"style": "0x8000003D", "from": "0x00000000", "to": "0x40000015")"));
}

TEST(MotionJson, TheReferenceTablesAreBuiltInUnchanged) {
  SKIP_WITHOUT_SHARED();
  const MotionSet reference =
      read_motion_json("reference", test::read_bytes(test::shared_path("reference/standin.motion.json")));
  MotionSet built_in = fixed_stand_in();
  std::erase_if(built_in.tables, [&](const auto& table) { return !reference.tables.contains(table.first); });
  built_in.table_labels.clear();
  EXPECT_EQ(motion_json_text(built_in, Numbering::Of2013), motion_json_text(reference, Numbering::Of2013));
}

TEST(MotionJson, EachMistakeGetsItsPlace) {
  const auto complaint = [](const std::string& members) -> std::string {
    try {
      read_motion_json("a.json", R"({"format": "acreplay-motion-data/1", )" + members + "}");
    } catch (const InputError& error) {
      return error.what();
    }
    return "accepted";
  };
  using testing::HasSubstr;
  EXPECT_THAT(complaint("\n\n,"), HasSubstr("a.json: parse error at line 3"));
  EXPECT_THAT(complaint(R"("animations": {})"), HasSubstr("\"tables\" is missing"));
  EXPECT_THAT(complaint(R"("animations": {"0x1": {"frames": -2}})"),
              HasSubstr("at /animations/0x1/frames: this is not"));
  EXPECT_THAT(complaint(R"("animations": {"0x1": {"frames": 2, "hoks": []}})"),
              HasSubstr("did you mean 'hooks'?"));
  EXPECT_THAT(complaint(R"("animations": {"0x1": {"frames": 2, "root": [[0,0,0,1,0,0,0]]}})"),
              HasSubstr("1 root steps for 2 frames"));
  EXPECT_THAT(complaint(R"("animations": )" + std::string(100'000, '[') + std::string(100'000, ']')),
              HasSubstr("nested more than 32 deep"));
}

TEST(PlausibleTable, AcceptsEveryCommandInEveryStyleWhateverIsGoingOn) {
  struct LastResult : TraceSink {
    std::uint32_t code = 0;
    void on_call(const Call& call) override {
      code = call.function == Function::Result ? call.fields[0].bits : code;
    }
  } result;
  const PlausibleLibrary library(nullptr);
  const ObjectId id{1};
  const std::vector<Movement> doings{
      {},
      {.forward = {Motion::WalkForward, -0.65F}},
      {.turn = {Motion::TurnRight, -1}},
      {.forward = {Motion::RunForward, 2}, .sidestep = {Motion::SideStepRight}}};
  for (const Motion style : {Motion::NonCombat, Motion::Magic, Motion{0x8000013B}}) {
    for (Movement doing : doings) {
      doing.style = style;
      World busy(library, Numbering::Late, &result);
      std::ignore = busy.apply({id, verb::Spawn{.table = TableId{0x09000001}}});
      std::ignore = busy.apply({id, verb::UpdateMotion{doing}});
      for (const Command& command : all_commands()) {
        const Motion motion = command.late;
        if (motion == Motion::Invalid || is_modifier(motion) ||
            !(is_style(motion) || is_substate(motion) || is_action(motion)))
          continue;
        std::ignore = World(busy).apply({id, verb::DoInterpreted{{motion}}});
        ASSERT_EQ(result.code, 0U) << command.name;
      }
    }
  }
}

}  // namespace
}  // namespace acreplay
