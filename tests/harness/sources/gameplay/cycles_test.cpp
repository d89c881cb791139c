#include "harness/diff/cycles.h"

#include <fmt/format.h>

#include "decoders/client_log/client_log.h"
#include "decoders/trace/call_text.h"
#include "decoders/trace/trace_reader.h"
#include "harness/diff/compare.h"
#include "harness/engine/engine.h"
#include "harness/sources/source.h"
#include "tests/support/program.h"

namespace acreplay {
namespace {

using testing::HasSubstr;

// The values are the acdream project's recording of the retail client.
constexpr std::string_view kRetailExcerpt =
    "[79] CPhysicsObj::DoInterpretedMotion: motion=45000005\n"
    "[82] CMotionTable::DoObjectMotion: motion=45000005\n"
    "[83] MotionTableManager::add_to_queue: arg1=45000005 arg2=00000001\n"
    "[89] CPhysicsObj::DoInterpretedMotion: motion=44000007\n"
    "[92] CMotionTable::DoObjectMotion: motion=44000007\n"
    "[93] MotionTableManager::add_to_queue: arg1=44000007 arg2=00000001\n"
    "[104] CMotionTable::StopObjectMotion: motion=44000007\n";
const std::string kWalkLine = "UM    ↳ SetCycle(style=0x8000003D, motion=0x45000005, speed=1.00)\n";
const std::string kRunLine = "UM    ↳ SetCycle(style=0x8000003D, motion=0x44000007, speed=2,50)\r\n";
const std::string kReadyLine = "UM    ↳ SetCycle(style=0x8000003D, motion=0x41000003, speed=1.000)\n";

// "WalkForward RunForward !Wave": the cycles, and the actions after a mark.
std::string seen_in(const Trace& trace) {
  const Trace cycles = cycles_of(trace);
  std::string text;
  for (std::size_t i = 0; i < cycles.size(); ++i) {
    text += fmt::format("{}{}{}", i == 0 ? "" : " ",
                        cycles.function(i) == Function::AnimationSequencer_PlayAction ? "!" : "",
                        motion_name(Motion{cycles[i].field("motion")->bits}, Numbering::Of2013));
  }
  return text;
}

Trace played(const std::string& text) {
  return run_on_core(sources::parse_scenario("play.scn", "spawn 1 table=0x09000001 kind=player\n" + text))
      .trace;
}

// As a debugger would have logged it: some functions, with no ticks and no speeds.
Trace as_debugger_log(const Trace& whole, FunctionSet functions) {
  Trace log;
  log.declared = functions;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    LoggedCall call = whole[i];
    if (!functions.has(call.function)) continue;
    call.counter = static_cast<std::uint32_t>(log.size() + 1);
    call.tick.reset();
    if (const auto speed = info(call.function).find_field("speed")) call.present &= ~field_bit(*speed);
    log.push_back(call);
  }
  return log;
}

Verdict at_cycles(const Trace& expected, const Trace& actual) {
  return compare(expected, actual, {.level = Level::Cycles}).verdict;
}

TEST(Cycles, AreWhatIsSeen) {
  const std::vector<std::pair<std::string, std::string>> rows{
      {"tick 5\ndespawn 1", ""},
      {"do_motion 1 WalkForward\nhold_run 1 on=1\nstop_motion 1 WalkForward", "WalkForward RunForward Ready"},
      {"update_motion 1 forward=WalkForward\nupdate_motion 1 forward=WalkForward", "WalkForward"},
      {"update_motion 1 forward=WalkForward\nupdate_motion 1 forward=WalkForward forward_speed=2",
       "WalkForward WalkForward"},
      {"update_motion 1 forward=RunForward turn=TurnRight\nupdate_motion 1", "RunForward Ready"},
      {"update_motion 1 style=SwordCombat forward=RunForward actions=Twitch1:1:1", "RunForward !Twitch1"},
      {"do_motion 1 TurnLeft\ndo_motion 1 WalkForward\nstop_motion 1 WalkForward\nstop_completely 1",
       "TurnRight WalkForward Ready TurnRight Ready"},
      {"do_motion 1 Cheer\ndo_motion 1 MagicBlast", ""},
      {"jump 1\ntick 5\ndo_motion 1 Wave\ndo_motion 1 WalkForward\ntick 40", "Falling WalkForward"},
      {"set_cycle 1 WalkBackwards\nplay_action 1 Twitch1", "WalkForward !Twitch1"},
      {"spawn 2 table=0x09000202 kind=object\ndo_motion 2 On\nstop_motion 2 On", "On Off"},
      {"spawn 2 table=0x09000002\nupdate_motion 2 style=Magic\nstop_completely 2", "Ready CastSpell"},
  };
  for (const auto& [text, seen] : rows) EXPECT_EQ(seen_in(played(text)), seen) << text;
}

TEST(Cycles, ReducingTwiceChangesNothing) {
  for (const std::string& path : test::files_under(test::source_path("traces"), ".scn")) {
    const Trace whole = run_on_core(sources::load_scenario(InputFile(path))).trace;
    const Trace printed = parse_trace("printed", canonical_text(cycles_of(whole)));
    if (!printed.empty()) {
      EXPECT_EQ(at_cycles(whole, printed), Verdict::Match) << path;
    }
  }
}

TEST(Cycles, AFewBreakpointsShowTheSame) {
  const Trace whole = played(
      "press 1 forward\ntick 9\npress 1 run\npress 1 turn_left\ntick 9\nrelease 1 turn_left\ntick 9\n"
      "release 1 forward\ntick 9\nemote 1 wave\ntick 40\ncombat_mode 1 melee\ntick 30\nattack 1\ntick "
      "30\ndie 1");
  ASSERT_EQ(seen_in(whole), "WalkForward RunForward Ready !Wave Ready !AttackMed1 Dead");
  for (const FunctionSet functions :
       {FunctionSet{Function::CPhysicsObj_DoInterpretedMotion, Function::MotionTableManager_add_to_queue},
        FunctionSet{Function::MotionTableManager_add_to_queue},
        FunctionSet{Function::CMotionInterp_add_to_queue},
        FunctionSet{Function::CMotionTable_DoObjectMotion, Function::CMotionTable_StopObjectMotion}}) {
    const Trace log = as_debugger_log(whole, functions);
    EXPECT_EQ(seen_in(log), seen_in(whole)) << functions.names().front();
    EXPECT_EQ(at_cycles(log, whole), Verdict::Match);
  }
}

TEST(Cycles, SpeedsAreComparedAsFinelyAsTheClientPrintsThem) {
  const Trace whole = played("update_motion 1 forward=RunForward forward_speed=2.9449");
  const auto client = [](const char* speed) {
    return parse_client_log("client",
                            fmt::format("SetCycle(style=0x8000003D, motion=0x44000007, speed={})\n", speed));
  };
  EXPECT_EQ(at_cycles(whole, client("2.94")), Verdict::Match);
  EXPECT_EQ(at_cycles(whole, client("2.945")), Verdict::Match);
  EXPECT_EQ(at_cycles(whole, client("2.95")), Verdict::Diverged);
}

TEST(ClientLog, ReadsAcdreamsLines) {
  const Trace log = parse_client_log(
      "client",
      "[door-anim] registered guid=0x7A9B403A entityId=0x000F4291 mtable=0x09000202 initialStyle=0x8000003D "
      "initialCycle=0x4000000B\n"
      "UM guid=0x7A9B403A mt=0x00 stance=0x003D cmd=0x000C spd=0.00 | seq now style=0x8000003D "
      "motion=0x4000000B\n"
      "[door-cycle] guid=0x7A9B403A stance=0x003D cmd=0x000C\n"
      "[UM_RAW] guid=50000002 stance=0x003D fwd=null fwdSpd=null side=null turn=null mt=0x00 isMoveTo=False "
      "seq.CurrentMotion=0x45000005\n"
      "[UM_STALE] guid=50000003 inst=1 mov=2 sc=3 dropped\n"
      "[FWD_WIRE] guid=50000003 oldCmd=0x45000005 newCmd=0x41000003 newLow=0x03 speed=1.00\n" +
          kReadyLine);
  EXPECT_EQ(seen_in(log), "On Off Ready");
  EXPECT_EQ(log[2].object, ObjectId{0x50000002});
  EXPECT_EQ(log[2].line, 7U);
}

TEST(ClientLog, TheStateOfAUmLineIsNotItsResult) {
  EXPECT_EQ(seen_in(parse_client_log("client",
                                     "UM guid=0x7A9B403A mt=0x00 stance=0x003D cmd=0x000C spd=0.00 | seq now "
                                     "style=0x8000003D motion=0x4000000B\n")),
            "On");
}

TEST(ClientLog, FollowsTheUsersPatterns) {
  const LinePatterns patterns =
      parse_line_patterns("mine",
                          "\xEF\xBB\xBF# mine\r\nskip debug\r\nObject\tentity {obj}:\r\nROUTE {\"cmd\": "
                          "{motion},{*}\"rate\": {speed}}\r\nStop halt {motion}");
  const Trace log = parse_client_log(
      "client",
      "Entity  1342177281:\n{\"cmd\":5,\"t\":9,\"rate\":-0.65}\ndebug {\"cmd\":7,\"rate\":1}\n"
      "{\"cmd\":Wave,\"rate\":1}\n{\"cmd\":0x3E,\"rate\":1}\nhalt 45000005\n",
      patterns);
  EXPECT_EQ(seen_in(log), "WalkForward !Wave Ready");
  EXPECT_EQ(log[0].object, ObjectId{0x50000001});
  EXPECT_EQ(log[0].field("speed"), FieldValue::of(-0.65F));
  EXPECT_THROW(parse_client_log("client", "halt Walkies\n", patterns), InputError);
  for (const char* bad :
       {"", "Cycle {motion}", "SetCycle now", "SetCycle {moton}", "SetCycle {motion} {motion}", "Skip"}) {
    EXPECT_THROW(parse_line_patterns("mine", bad), InputError) << bad;
  }
}

using CyclesCommand = test::ProgramTest;

TEST_F(CyclesCommand, ComparesAClientsLogWithRetail) {
  write("retail.log", kRetailExcerpt);
  write("whole.log", kWalkLine + kRunLine + kReadyLine);
  write("no-run.log", kWalkLine + kReadyLine);
  for (const std::string& expected :
       {std::string("retail.log"), test::source_path("expected/own-movement/walk-to-run.trace")}) {
    const test::Outcome whole = acreplay({"diff", expected, "whole.log", "--level", "cycles"});
    EXPECT_EQ(whole.exit, 0) << whole;
    EXPECT_THAT(whole.out, HasSubstr("3 calls compared"));
    EXPECT_EQ(acreplay({"diff", expected, "no-run.log", "--level", "cycles"}).exit, 1);
  }
  EXPECT_EQ(acreplay({"diff", "retail.log", "whole.log"}).exit, 3);
  EXPECT_EQ(acreplay({"check", "retail.log", "--input",
                      test::source_path("traces/own-movement/walk-to-run.scn"), "--level", "cycles"})
                .exit,
            0);
  EXPECT_EQ(acreplay({"diff", "retail.log", test::source_path("examples/client.log"), "--level", "cycles",
                      "--patterns", test::source_path("examples/client.patterns")})
                .exit,
            0);
}

TEST_F(CyclesCommand, ComparesALogWithACapturesReplay) {
  const std::string capture = test::data_path("captures/session.pcap");
  ASSERT_EQ(acreplay({"replay", capture, "--level", "cycles", "-o", "seen.trace"}).exit, 0);
  EXPECT_EQ(acreplay({"check", "seen.trace", "--input", capture, "--level", "cycles"}).exit, 0);
  write("other.log", "SetCycle(style=0x80000049, motion=0x41000013, speed=3.00)\n");
  EXPECT_EQ(acreplay({"check", "other.log", "--input", capture, "--level", "cycles"}).exit, 1);
}

TEST_F(CyclesCommand, ReplayPrintsTheTwoFunctions) {
  write("wave.scn",
        "spawn 50000001 table=0x09000001\ntick 2\nupdate_motion 50000001 forward=Sitting actions=Wave:1:2\n");
  EXPECT_THAT(
      acreplay({"replay", "wave.scn", "--level", "cycles"}).out,
      testing::EndsWith(
          "\n[1] AnimationSequencer::SetCycle: obj=50000001 tick=2 style=8000003d motion=41000013 speed=1\n"
          "[2] AnimationSequencer::PlayAction: obj=50000001 tick=2 motion=13000087 speed=2\n"));
}

using ShippedBugs = test::ProgramTest;

TEST_F(ShippedBugs, AreEachCaughtByACaseOfTheSuiteThatNamesItsRule) {
  const std::vector<std::array<std::string, 3>> rows{
      {"client-legs-keep-walking", "own-movement/keys-walk-run-stop", "run-key-runs"},
      {"client-no-left-or-back", "own-movement/keys-left-and-back", "left-and-back-mirror"},
      {"client-negative-speed-plays-forwards", "remote-movement/left-and-back", "negative-speed"},
      {"client-absent-forward-goes-on", "remote-movement/walk-run-stop", "absent-means-default"},
      {"client-ignores-action-list", "npc/wave-plays-once", "which-actions-play"},
      {"client-ignores-forward-action", "npc/action-on-the-wire", "action-as-forward-command"},
      {"client-noncombat-is-index-1", "door/on-the-wire", "wire-index"},
      {"client-swaps-on-and-off", "door/on-the-wire", "wire-index"},
      {"client-door-flashes", "door/swings-both-ways", "next-node-at-once"},
      {"client-keeps-2013-numbering", "emote/late-index", "two-numberings"},
      {"ready-keeps-the-move-to", "move-to/ready-ends-a-move-to", "message-ends-move-to"},
      {"creation-drops-its-move-to", "move-to/created-in-mid-move", "created-in-mid-move"},
      {"glide-prunes-one-report", "remote-movement/glide-drops-near-reports", "glide-drops-near-reports"},
      {"player-takes-the-move-tos-rate", "move-to/player-keeps-its-rate", "player-keeps-its-rate"},
      {"jump-strips-links-but-keeps-the-queue", "own-movement/jump-flushes-the-queue",
       "flush-fails-the-queue"},
  };
  test::Arguments all_cases{"run", "--port", "acreplay port"};
  for (const auto& [bug, name, rule] : rows) {
    const test::Outcome run =
        acreplay({"run", "--case", name, "--port", test::faulty_program(bug) + " port"});
    EXPECT_EQ(run.exit, 1) << bug << run;
    EXPECT_THAT(run.out, HasSubstr(rule + ':')) << bug;
    all_cases.insert(all_cases.end(), {"--case", name});
  }
  const test::Outcome sound = acreplay(all_cases);
  EXPECT_EQ(sound.exit, 0) << sound;
}

}  // namespace
}  // namespace acreplay
