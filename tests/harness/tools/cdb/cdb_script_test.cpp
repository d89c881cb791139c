#include "harness/tools/cdb/cdb_script.h"

#include <algorithm>

#include "decoders/io/text.h"
#include "decoders/trace/call_text.h"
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

constexpr std::uint32_t kStampOf2013 = 0x52291F10, kLastStamp = 0x557A956C;

std::map<std::uint32_t, std::uint32_t> header_of(std::uint32_t stamp) {
  return {{0x40003C, 0x128}, {0x400130, stamp}};
}

// The client at a function's first instruction. The offsets are written out here again, on purpose.
class MadeUpClient {
 public:
  explicit MadeUpClient(const cdb::CdbScript& script)
      : debugger(cdb::cdb_script_text(script)), script_(script) {
    debugger.memory = header_of(script.build.version == "11.4186" ? kStampOf2013 : kLastStamp);
    debugger.attach();
  }

  std::optional<std::uint32_t> unreadable;  // An address that enter() leaves out.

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
    if (unreadable) memory.erase(*unreadable);
    const std::optional<cdb::ClientBuild::Address> address = script_.build.address_of(call.function);
    return !address || debugger.reach(address->value);
  }

  Trace record(const Trace& calls) {
    for (std::size_t index = 0; index < calls.size(); ++index) {
      if (!enter(calls[index], raw(*calls[index].object))) break;
    }
    return finish();
  }

  // With Ctrl+C.
  Trace finish() {
    if (!debugger.has_detached()) debugger.attach();
    return parse_trace("trace.log", debugger.log());
  }

  MadeUpDebugger debugger;

  static constexpr std::uint32_t kStack = 0x0019F000, kThis = 0x91000000, kObject = 0x92000000,
                                 kPlayerObject = 0x13000000, kSequence = 0x14000000, kTable = 0x15000000,
                                 kStructs = 0x16000000;

 private:
  void place_owner(Function function, std::uint32_t object) {
    auto& memory = debugger.memory;
    const std::string_view name = info(function).name;
    const std::map<std::string_view, std::uint32_t> owner_at{
        {"CPartArray", 0x4}, {"MotionTableManager", 0x0}, {"CMotionInterp", 0x8}, {"MoveToManager", 0x154},
        {"CSequence", 0x28}, {"CTransition", 0x0},        {"OBJECTINFO", 0x0}};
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
    if (function == Function::CPhysicsObj_FindObjCollisions ||
        function == Function::BSPTREE_find_collisions) {
      memory.insert({{kStack + 4, kStructs}, {kStructs, object}});
      debugger.ecx = kThis;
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
      const std::uint32_t value = call.values[next++].bits | (field.name == "flags" ? 0xABC00000 : 0);
      if (field.place.starts_with("this"))
        debugger.memory[debugger.ecx + parse_u32(field.place.substr(5)).value()] = value;
      if (!field.place.starts_with("arg")) continue;
      const auto argument = static_cast<std::uint32_t>(field.place[3] - '0');
      const std::uint32_t structure = kStructs + 0x1000 * argument;
      const bool is_direct = field.place.size() == 4;
      debugger.memory[kStack + 4 * argument] = is_direct ? value : has_structs ? structure : 0;
      if (!is_direct) debugger.memory[structure + parse_u32(field.place.substr(5)).value()] = value;
    }
  }

  cdb::CdbScript script_;
};

cdb::CdbScript of_every_function() { return {.functions = cdb::client_functions(), .most_hits = 50'000}; }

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

std::string remarks_of(const Trace& log) {
  std::string text;
  report_remarks(log, [&](const std::string& remark) { text += remark + '\n'; });
  return text;
}

TEST(CdbScript, RecordsEveryFieldOfEveryFunctionInEitherBuild) {
  for (const cdb::ClientBuild& build : cdb::client_builds()) {
    cdb::CdbScript script = of_every_function();
    script.build = build;
    const Trace log = MadeUpClient(script).record(play());
    expect_same_calls(log, script);
    EXPECT_EQ(log.occurring().size(), 38U);
    EXPECT_EQ(log_check::LogChecker().check(log).verdict, Verdict::Match);
    EXPECT_EQ(log.remarks.size(), build.version == "11.6096" ? 1U : 0U);
    EXPECT_EQ(remarks_of(log).find("charge_jump in 11.6096 is only predicted") != std::string::npos,
              build.version == "11.6096");
  }
}

TEST(CdbScript, SetsNoBreakpointInAnotherClientOrDebugger) {
  const cdb::ClientBuild &early = cdb::client_builds().front(), &last = cdb::client_builds().back();
  struct Case {
    const cdb::ClientBuild& build;
    std::optional<std::uint32_t> stamp;
    std::uint32_t pointer_size;
    std::string reason;
  };
  for (const Case& each : std::vector<Case>{{early, kLastStamp, 4, "--build 11.6096"},
                                            {last, kStampOf2013, 4, "--build 11.4186"},
                                            {early, 0x52291EFB, 4, "time stamp is 52291efb"},
                                            {early, 0x52291F38, 4, "is not 11.4186"},
                                            {last, 0xF57A956C, 4, "is not 11.6096"},
                                            {last, std::nullopt, 4, "time stamp is 00000000"},
                                            {last, kLastStamp, 8, "64-bit debugger"}}) {
    MadeUpDebugger debugger(cdb::cdb_script_text({.build = each.build}));
    if (each.stamp) debugger.memory = header_of(*each.stamp);
    debugger.pointer_size = each.pointer_size;
    debugger.attach();
    EXPECT_TRUE(debugger.has_detached() && debugger.most_breakpoints() == 0) << each.reason;
    EXPECT_THAT(parse_trace("trace.log", debugger.log()).remarks.back().text, HasSubstr(each.reason));
  }
}

TEST(CdbScript, GoesOnAfterAnyFirstChanceException) {
  MadeUpClient client({});
  for (const char* name : {"av", "asrt", "dm", "dz", "c000008e", "gp", "iov", "ip", "isc", "lsq", "sov",
                           "wkd", "aph", "ch", "*"})
    EXPECT_TRUE(client.debugger.raise(name, "Trouble - code c0000005")) << name;
  expect_same_calls(client.record(play()), {});
  EXPECT_EQ(remarks_of(client.finish()), "");
}

TEST(CdbScript, ABadPointerCostsOneHitAndTheCounterShowsIt) {
  const LoggedCall call{.function = Function::CPartArray_DoInterpretedMotion};
  for (const std::uint32_t address : {MadeUpClient::kObject + 8, MadeUpClient::kStructs + 0x2014}) {
    MadeUpClient client({});
    for (const bool is_bad : {false, true, false}) {
      client.unreadable = is_bad ? std::optional(address) : std::nullopt;
      EXPECT_TRUE(client.enter(call, kPlayer));
    }
    const Trace log = client.finish();
    ASSERT_EQ(log.size(), 2U);
    EXPECT_EQ(log[1].counter, 3U);
    EXPECT_THAT(remarks_of(log), HasSubstr("memory access error"));
  }
}

TEST(CdbScript, ItsLogTellsACrashOrAClosedWindowFromItsEnd) {
  MadeUpClient client({});
  client.enter({.function = Function::MotionTableManager_add_to_queue}, kPlayer);
  EXPECT_THAT(remarks_of(parse_trace("", client.debugger.log())), HasSubstr("the debugger was closed"));
  client.debugger.stop("Access violation - code c0000005 (!!! second chance !!!)");
  EXPECT_THAT(remarks_of(client.finish()),
              testing::EndsWith("the client crashed: Access violation - code c0000005\n"));
}

TEST(CdbScript, AFunctionWhoseBreakpointWasRejectedIsNotTraced) {
  const cdb::CdbScript script;
  MadeUpDebugger debugger(cdb::cdb_script_text(script));
  debugger.memory = header_of(kStampOf2013);
  debugger.unwritable = 0x0051BFE0;
  debugger.attach();
  EXPECT_EQ(parse_trace("", debugger.log()).declared,
            cdb::kPublishedFunctions - FunctionSet{Function::MotionTableManager_add_to_queue});
}

TEST(CdbScript, RecordsAddedFunctionsWithTheirArguments) {
  cdb::CdbScript script{.build = cdb::client_builds().back(), .functions = {}};
  for (const char* text :
       {"set_heading,degrees:float=arg1,arg2", "Own::glide@0x00600000,obj=this+0x4+0x8,x=arg1+0x3c",
        "0x00600010", "0x0051CB10,sequence_ptr=arg3"})
    script.added.push_back(cdb::parse_breakpoint(text, script.build));
  MadeUpClient client(script);
  MadeUpDebugger& debugger = client.debugger;
  debugger.ecx = 0x1000;
  debugger.esp = 0x2000;
  debugger.memory = {{0x1000, 0x1000},     {0x1004, 0x3000}, {0x1008, kPlayer}, {0x3008, kMonster},
                     {0x2004, 0x42B40000}, {0x2008, 1},      {0x200C, 2},       {0x42B4003C, 7},
                     {0x7FFE0014, 5},      {0x7FFE0018, 0}};
  for (const std::uint32_t address : {0x00514C60U, 0x00600000U, 0x00600010U, 0x0051CB10U})
    debugger.reach(address);
  EXPECT_THAT(
      canonical_text(client.finish()),
      testing::EndsWith(
          "[1] CPhysicsObj::set_heading: obj=50000001 degrees_h=42b40000 arg2=00000001 time=5\n"
          "[2] Own::glide: obj=800003b5 x=00000007 time=5\n"
          "[3] sub_00600010: time=5\n"
          "[4] MotionTableManager::add_to_queue: obj=50000001 motion=42b40000 num_anims=00000001 time=5\n"));
  EXPECT_THAT(debugger.log(), HasSubstr("sequence_ptr=00000002"));
  EXPECT_EQ(cdb::doubts_about(script).size(), 2U) << "two of the addresses cannot be checked";
}

TEST(CdbScript, TracesThePublishedSevenInEitherBuild) {
  for (const cdb::ClientBuild& build : cdb::client_builds()) {
    const cdb::CdbScript script{.build = build};
    MadeUpClient client(script);
    const Trace log = client.record(play());
    expect_same_calls(log, script);
    EXPECT_EQ(client.debugger.most_breakpoints(), 7U);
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
  MadeUpClient client(script);
  const Trace log = client.record(play());
  EXPECT_EQ(log.size(), 20U);
  EXPECT_EQ(remarks_of(log), "");
  EXPECT_THAT(client.debugger.log(), HasSubstr("\n# acreplay: ended after 20 of at most 20 hits"));
  EXPECT_EQ(client.debugger.breakpoints(), 0U);
  const std::string text = cdb::cdb_script_text(script);
  EXPECT_TRUE(std::ranges::all_of(text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
}

class CdbScriptCommand : public ProgramTest {};

TEST_F(CdbScriptCommand, SaysThatItIsUntriedAndBreaksByAddress) {
  const Outcome outcome = acreplay({"cdb-script"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("not been tried in a live client"));
  EXPECT_THAT(outcome.out, HasSubstr("{ bp 0x0051bfe0 \""));
  EXPECT_EQ(acreplay({"cdb-script", "--build", "11.6096", "--only", "DoObjectMotion", "-o", "t.cdb"}).exit,
            0);
  EXPECT_THAT(read("t.cdb"), HasSubstr("{ bp 0x00524a90 \""));
}

TEST_F(CdbScriptCommand, ARecordingOfTransitionsIsCheckedOnTheLand) {
  const std::string scenario = read_bytes(source_path("traces/land/down-to-the-cellar.scn"));
  const Trace walk = run_on_core(sources::parse_scenario("walk.scn", scenario)).trace;
  for (const cdb::ClientBuild& build : cdb::client_builds()) {
    cdb::CdbScript script{.functions = kCollisionFunctions, .most_hits = 50'000};
    script.build = build;
    MadeUpClient client(script);
    EXPECT_GT(client.record(walk).size(), 3000U);
    const Outcome outcome =
        acreplay({"check", write("trace.log", client.debugger.log()), "--land", "builtin"});
    EXPECT_EQ(outcome.exit, 0) << outcome;
    EXPECT_THAT(outcome.out, HasSubstr("MATCH trace.log: 199 transitions"));
    EXPECT_EQ(acreplay({"check", "trace.log"}).exit, 3) << "with no land";
  }
}

TEST_F(CdbScriptCommand, RefusesWhatItCannotWrite) {
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--add", "0x0051CB10"}, "add_to_queue in 11.6096, but the script is for 11.4186"},
      {{"--add", "Own::f@0x0051BFE0"}, "0x0051bfe0 is MotionTableManager::add_to_queue"},
      {{"--add", "InterpolateTo"}, "is several functions"},
      {{"--add", "CPhysicsObj::set_headng"}, "did you mean 'CPhysicsObj::set_heading'"},
      {{"--add", "0x12"}, "no address in acclient.exe"},
      {{"--add", "a\";qd@0x00600000"}, "no name for a function"},
      {{"--add", "set_heading,x;qd=arg1"}, "no name for a field"},
      {{"--add", "set_heading,x=esp"}, "'esp' is no place"},
      {{"--add", "set_heading", "--add", "0x00514160"}, "added twice"},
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
