// Whole captures as scenarios.
#include <nlohmann/json.hpp>

#include <map>

#include "decoders/io/text.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/engine/engine.h"
#include "tests/harness/sources/capture/converted.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

nlohmann::json call_as_row(const LoggedCall& call, std::uint32_t frame) {
  nlohmann::json row{frame};
  for (std::size_t field = 0; field < info(call.function).fields.size(); ++field)
    row.push_back(call.values[field].bits);
  return row;
}

nlohmann::json with_bits(nlohmann::json row) {
  for (std::size_t column = 1; column < row.size(); ++column) {
    row[column] = row[column].is_string() ? *parse_u32(row[column].get<std::string>())
                                          : FieldValue::of(row[column].get<float>()).bits;
  }
  return row;
}

class AcademyReplay : public testing::Test {
 protected:
  void SetUp() override { SKIP_WITHOUT_SHARED(); }

  static const Converted& converted() {
    static const Converted kOnce = convert_file(shared_path("samples/captures/retail-2017-academy.pcap"));
    return kOnce;
  }
  static nlohmann::json expected() {
    return nlohmann::json::parse(read_bytes(shared_path("samples/captures/retail-2017-academy.calls.json")));
  }
};

TEST_F(AcademyReplay, MakesTheKnownCallsInEachObject) {
  const Replay replay = run_on_core(converted().scenario);
  std::map<ObjectId, nlohmann::json> made, wanted;
  for (std::size_t index = 0; index < replay.trace.size(); ++index) {
    if (replay.trace.function(index) != Function::CMotionInterp_move_to_interpreted_state) continue;
    const LoggedCall call = replay.trace[index];
    made[*call.object].push_back(
        call_as_row(call, converted().scenario.steps[*replay.step_of_call(index)].line));
  }
  const nlohmann::json calls = expected()["calls"];
  for (const auto& [guid, rows] : calls.items()) {
    for (const nlohmann::json& row : rows) wanted[ObjectId{*parse_u32(guid)}].push_back(with_bits(row));
  }
  EXPECT_EQ(wanted.size(), 192U);
  EXPECT_EQ(made, wanted);
}

TEST_F(AcademyReplay, GivesTheKnownTotals) {
  const from_capture::GateCounts& counts = converted().conversion.gates;
  const auto common = [](const from_capture::MessageFates& fates, nlohmann::json more) {
    more.update({{"messages", fates.messages},
                 {"dropped_stale", fates.dropped_stale},
                 {"held", fates.held},
                 {"still_held", fates.still_held}});
    return more;
  };
  const nlohmann::json totals = expected()["totals"];
  EXPECT_EQ(
      totals["update_motion"],
      common(counts.update_motion, {{"applied", counts.update_motion.applied},
                                    {"applied_type_0", counts.update_motion.applied - counts.applied_move_to},
                                    {"applied_move_to", counts.applied_move_to},
                                    {"ignored_echo", counts.ignored_echo}}));
  EXPECT_EQ(
      totals["create_object"],
      common(counts.create_object, {{"created", counts.create_object.applied},
                                    {"created_with_motion_table", counts.created_with_motion_table},
                                    {"same_instance", counts.same_instance},
                                    {"same_instance_movement_applied", counts.same_instance_movement_applied},
                                    {"same_instance_movement_stale", counts.same_instance_movement_stale}}));
  EXPECT_EQ(totals["delete_object"],
            common(counts.delete_object, {{"applied", counts.delete_object.applied}}));
  EXPECT_THAT(converted().conversion.assumptions, testing::IsEmpty());
}

TEST_F(AcademyReplay, TheStandInDropsNoActionAndRefusesNoKey) {
  const Trace trace = run_on_core(converted().scenario).trace;
  std::size_t asked = 0, queued = 0, refused = 0;
  for (std::size_t index = 0; index < trace.size(); ++index) {
    const LoggedCall call = trace[index];
    const bool of_action = is_action(Motion{call.values[0].bits});
    if (call.function == Function::CMotionTable_DoObjectMotion && of_action) ++asked;
    if (call.function == Function::MotionTableManager_add_to_queue && of_action) ++queued;
    // Taking control stops turns and sidesteps that are not there, which retail refuses too.
    if (call.function == Function::Result && call.values[0].bits != 0 &&
        call.values[0].bits != raw(Code::NoSuchMotion))
      ++refused;
  }
  EXPECT_GE(asked, 66U);
  EXPECT_EQ(queued, asked);
  EXPECT_EQ(refused, 0U);
}

TEST_F(AcademyReplay, ForwardIsHeldThroughTwoMotionsOfTheServerAndThePlayerRunsAgain) {
  const Replay replay = run_on_core(converted().scenario);
  for (const auto& [pressed, next_keys] : {std::pair(3406U, 3417U), {4594, 4608}}) {
    bool runs_again = false;
    for (std::size_t index = 0; index < replay.trace.size(); ++index) {
      if (replay.trace.function(index) != Function::CMotionInterp_DoMotion) continue;
      const std::uint32_t frame = converted().scenario.steps[*replay.step_of_call(index)].line;
      runs_again |= frame > pressed && frame < next_keys &&
                    replay.trace[index].field("motion")->bits == raw(Motion::WalkForward);
    }
    EXPECT_TRUE(runs_again) << "after frame " << pressed;
  }
}

TEST(IdleReplay, AssumesTwoObjectsAndAppliesEveryMotion) {
  SKIP_WITHOUT_SHARED();
  const from_capture::GateCounts counts =
      convert_file(shared_path("samples/captures/ace-2025-idle.pcap")).conversion.gates;
  EXPECT_EQ(counts.assumed, 2U);
  EXPECT_EQ(counts.update_motion.applied, 12U);
}

TEST(SessionReplay, HoldsNoPrivateText) {
  const std::string text = scenario_text(convert_file(data_path("captures/session.pcap")).scenario);
  const auto secrets =
      nlohmann::json::parse(read_bytes(data_path("captures/session.expected.json")))["private"];
  ASSERT_FALSE(secrets.empty());
  for (const auto& of_a_kind : secrets) {
    for (const auto& secret : of_a_kind)
      EXPECT_THAT(text, testing::Not(testing::HasSubstr(secret.get<std::string>())));
  }
}

using ReplayCapture = ProgramTest;

TEST_F(ReplayCapture, GivesTheTraceOfItsConvertedScenarioAndNotesTheDrift) {
  const std::string capture = data_path("captures/session.pcap");
  const Outcome direct = acreplay({"replay", capture});
  ASSERT_EQ(acreplay({"convert", capture, "--to", "scenario", "-o", "session.scn"}).exit, 0);
  EXPECT_THAT(direct.out, testing::HasSubstr("MoveToManager::MoveToObject"));
  EXPECT_TRUE(acreplay({"replay", "session.scn"}).out == direct.out);
  EXPECT_THAT(direct.err, testing::HasSubstr("drift at the player's"));
}

TEST_F(ReplayCapture, AsksWhichClient) {
  MadePlay play;
  play.log_in().client.port += 1;
  play.player = ObjectId{0x50000002};
  write("two.pcap", play.log_in().pcap());
  const Outcome unsure = acreplay({"replay", "two.pcap"});
  EXPECT_EQ(unsure.exit, 2);
  EXPECT_THAT(unsure.err, testing::HasSubstr("--client"));
  EXPECT_THAT(
      acreplay({"replay", "two.pcap", "--client", "2"}).out,
      testing::AllOf(testing::HasSubstr("obj=50000002"), testing::Not(testing::HasSubstr("obj=50000001"))));
}

}  // namespace
}  // namespace acreplay::test
