#include "harness/tools/cdb/cdb_script.h"

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/trace_reader.h"
#include "harness/checks/log/log_check.h"
#include "harness/engine/engine.h"
#include "harness/sources/source.h"
#include "tests/harness/tools/cdb/made_up_debugger.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

constexpr std::uint32_t kPlayer = 0x50000001;
constexpr std::uint32_t kMonster = 0x800003B5;
constexpr std::uint64_t kNoon = 0x01DC'7596'0123'4567;

// Between them, these call every function of the catalogue.
constexpr std::string_view kPlay = R"(
spawn 0x50000001 table=0x09000001 kind=player run_rate=2.5
spawn 0x800003B5 table=0x09000001 pos=0,9,0
do_motion 0x50000001 WalkForward
stop_motion 0x50000001 WalkForward
do_motion 0x50000001 WalkForward
tick 30
do_motion 0x50000001 WalkForward speed=1.5
hold_run 0x50000001 on=1
charge_jump 0x50000001
jump 0x50000001 extent=0.5
update_motion 0x800003B5 forward=RunForward forward_speed=2 turn=TurnRight turn_speed=-1.5
move_to_position 0x800003B5 pos=3,4,0
move_to_object 0x800003B5 target=0x50000001
turn_to_heading 0x800003B5 heading=90
turn_to_object 0x800003B5 target=0x50000001
tick 40
)";

const Trace& play() {
  static const Trace trace = run_on_core(sources::parse_scenario("play.scn", kPlay)).trace;
  return trace;
}

// The client at a function's first instruction. The offsets are written out here again, on purpose.
class MadeUpClient {
 public:
  explicit MadeUpClient(const cdb::CdbScript& script)
      : debugger(cdb::cdb_script_text(script)), script_(script) {}

  // An object of 0 makes every pointer null that can be.
  bool enter(const LoggedCall& call, std::uint32_t guid) {
    auto& memory = debugger.memory;
    memory = {
        {0x7FFE0014, static_cast<std::uint32_t>(kNoon)}, {0x7FFE0018, kNoon >> 32}, {kObject + 8, guid}};
    memory[script_.build.version == "11.4186" ? 0x00843D58 : 0x00844D68] = guid == 0 ? 0 : kPlayerObject;
    memory[kPlayerObject + 8] = kPlayer;
    debugger.esp = kStack;
    debugger.ecx = kThis;
    place_owner(call.function, guid == 0 ? 0 : kObject);
    place_arguments(call, guid != 0);
    return debugger.reach(script_.build.address_of(call.function).value_or(0));
  }

  Trace record(const Trace& calls) {
    for (std::size_t index = 0; index < calls.size(); ++index) {
      if (!enter(calls[index], raw(*calls[index].object))) break;
    }
    return parse_trace("trace.log", debugger.log());
  }

  MadeUpDebugger debugger;

 private:
  static constexpr std::uint32_t kStack = 0x0019F000, kThis = 0x91000000, kObject = 0x92000000,
                                 kPlayerObject = 0x13000000, kSequence = 0x14000000, kTable = 0x15000000,
                                 kStructs = 0x16000000;

  void place_owner(Function function, std::uint32_t object) {
    auto& memory = debugger.memory;
    const std::string_view name = info(function).name;
    const std::map<std::string_view, std::uint32_t> owner_at{{"CPartArray", 0x4},
                                                             {"MotionTableManager", 0x0},
                                                             {"CMotionInterp", 0x8},
                                                             {"MoveToManager", 0x154},
                                                             {"CSequence", 0x28}};
    if (name.starts_with("CPhysicsObj")) {
      debugger.ecx = object;
    } else if (name.starts_with("CMotionTable")) {
      const std::uint32_t argument =
          name.ends_with("Completely")                                               ? 2
          : name.ends_with("::StopObjectMotion") || name.ends_with("SequenceMotion") ? 4
                                                                                     : 3;
      memory[kStack + 4 * argument] = kSequence;
      memory[kSequence + 0x28] = object;
    } else if (const auto offset = owner_at.find(name.substr(0, name.find(':'))); offset != owner_at.end()) {
      memory[kThis + offset->second] = object;
    }
    if (function != Function::MotionTableManager_PerformMovement) return;
    memory.insert({{kThis + 0x4, object == 0 ? 0 : kTable},
                   {kTable + 0x28, 0x09000001},
                   {kThis + 0x8, raw(Motion::HandCombat)},
                   {kThis + 0xC, raw(Motion::RunForward)},
                   {kThis + 0x10, FieldValue::of(2.5F).bits}});
  }

  void place_arguments(const LoggedCall& call, bool has_structs) {
    if (info(call.function).is_pseudo()) return;
    std::size_t next = 0;
    for (const FieldInfo& field : info(call.function).fields) {
      const auto argument = static_cast<std::uint32_t>(field.place[3] - '0');
      const std::uint32_t value = call.values[next++].bits | (field.name == "flags" ? 0xABC00000 : 0);
      const std::uint32_t structure = kStructs + 0x100 * argument;
      const bool is_direct = field.place.size() == 4;
      debugger.memory[kStack + 4 * argument] = is_direct ? value : has_structs ? structure : 0;
      if (!is_direct) debugger.memory[structure + parse_u32(field.place.substr(5)).value()] = value;
    }
  }

  cdb::CdbScript script_;
};

cdb::CdbScript of_every_function() {
  return {.functions = cdb::client_builds().front().known_functions(), .most_hits = 50'000};
}

void expect_same_calls(const Trace& log, const cdb::CdbScript& script,
                       std::optional<std::uint32_t> object = {}) {
  std::size_t next = 0;
  for (std::size_t index = 0; index < play().size(); ++index) {
    const LoggedCall call = play()[index];
    if (!script.functions.has(call.function) || (object && raw(*call.object) != object)) continue;
    ASSERT_LT(next, log.size());
    const LoggedCall read = log[next++];
    ASSERT_EQ(read.function, call.function) << "line " << read.line;
    EXPECT_TRUE(read.counter == next && read.object == call.object && read.time == kNoon)
        << "line " << read.line;
    EXPECT_TRUE(read.present == call.present && read.values == call.values) << "line " << read.line;
  }
  EXPECT_EQ(next, log.size());
  EXPECT_GT(next, 50U);
}

TEST(CdbScript, RecordsEveryFieldOfEveryFunction) {
  const Trace log = MadeUpClient(of_every_function()).record(play());
  expect_same_calls(log, of_every_function());
  EXPECT_EQ(log.occurring(), of_every_function().functions);
  EXPECT_THAT(log.remarks, testing::IsEmpty());
  EXPECT_EQ(log_check::LogChecker().check(log).verdict, Verdict::Match);
}

TEST(CdbScript, TracesThePublishedSevenInEitherBuild) {
  for (const cdb::ClientBuild& build : cdb::client_builds()) {
    const cdb::CdbScript script{.build = build};
    MadeUpClient client(script);
    const Trace log = client.record(play());
    expect_same_calls(log, script);
    EXPECT_EQ(client.debugger.breakpoints(), 7U);
    EXPECT_EQ(log.declared, cdb::kPublishedFunctions);
    EXPECT_EQ(log.origin, Origin::Retail);
  }
}

TEST(CdbScript, PrintsTheStateBeforeARequest) {
  const Trace log =
      MadeUpClient({.functions = {Function::MotionTableManager_PerformMovement}}).record(play());
  EXPECT_EQ(log[0].before,
            (StateContext{0x09000001, raw(Motion::HandCombat), raw(Motion::RunForward), 2.5F}));
}

TEST(CdbScript, ReadsThroughNoNullPointer) {
  for (const bool for_player : {false, true}) {
    cdb::CdbScript script = of_every_function();
    if (for_player) script.filter = cdb::CdbScript::ThePlayer{};
    MadeUpClient client(script);
    for (const Function function : script.functions.list())
      EXPECT_TRUE(client.enter({.function = function}, 0));
    const Trace log = parse_trace("trace.log", client.debugger.log());
    ASSERT_EQ(log.size(), for_player ? 0 : script.functions.size());
    for (std::size_t index = 0; index < log.size(); ++index) EXPECT_EQ(log[index].object, ObjectId::None);
  }
}

TEST(CdbScript, CountsOnlyTheHitsThatPassTheFilter) {
  cdb::CdbScript script = of_every_function();
  script.filter = ObjectId{kMonster};
  expect_same_calls(MadeUpClient(script).record(play()), script, kMonster);
  script.filter = cdb::CdbScript::ThePlayer{};
  expect_same_calls(MadeUpClient(script).record(play()), script, kPlayer);
}

TEST(CdbScript, StopsAtTheCapAndThenDetaches) {
  const cdb::CdbScript script{.most_hits = 20};
  EXPECT_EQ(MadeUpClient(script).record(play()).size(), 20U);
  const std::string text = cdb::cdb_script_text(script);
  EXPECT_THAT(text, testing::EndsWith("\nbl\ng\nbc *\nqd\n"));
  EXPECT_TRUE(std::ranges::all_of(text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
}

class CdbScriptCommand : public ProgramTest {};

TEST_F(CdbScriptCommand, SaysThatItIsUntriedAndBreaksByAddress) {
  const Outcome outcome = acreplay({"cdb-script"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("not been tried in a live client"));
  EXPECT_THAT(outcome.out, HasSubstr("\nbp 0x0051bfe0 \""));
  EXPECT_EQ(acreplay({"cdb-script", "--build", "11.6096", "--only", "DoObjectMotion", "-o", "t.cdb"}).exit,
            0);
  EXPECT_THAT(read("t.cdb"), HasSubstr("# traced: CMotionTable::DoObjectMotion\nbp 0x00524a90 \""));
}

TEST_F(CdbScriptCommand, RefusesWhatItCannotWrite) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--build", "11.6096", "--only", "AnimationDone"}, "AnimationDone in 11.6096 is not known"},
      {{"--only", "State"}, "State is no function of the client"},
      {{"--only", "DoObjectMotion", "--ignore", "CMotionTable::*"}, "no function is left"},
      {{"--object", "me"}, "'me' is not a guid"},
      {{"--max-hits", "0"}, "--max-hits"}};
  for (auto [arguments, message] : cases) {
    arguments.insert(arguments.begin(), {"cdb-script", "-o", "t.cdb"});
    const Outcome outcome = acreplay(arguments);
    EXPECT_EQ(outcome.exit, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(message));
    EXPECT_FALSE(exists("t.cdb"));
  }
}

}  // namespace
}  // namespace acreplay::test
