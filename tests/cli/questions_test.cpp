// Asking a capture a question, with `decode`, `timeline` and `convert`.
#include "decoders/io/byte_writer.h"
#include "decoders/io/text.h"
#include "tests/cli/suite/suite_fixture.h"
#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr, testing::Not;

constexpr ObjectId kGolem{0xDCBE0001}, kBystander{0xDCBE0002};

wire::Action swing(std::uint16_t stamp) {
  return {wire_index(*find_motion("AttackHigh1", Numbering::Late)), stamp};
}

class Questions : public ProgramTest {
 protected:
  // The player runs from 1 s to 6 s. The golem swings at 1 s and 5 s, walks from 3 s, and is sent to the
  // player at 7 s.
  Questions() {
    MadePlay play;
    const Movement fights{Motion::HandCombat}, walks{Motion::HandCombat, {Motion::WalkForward}};
    play.log_in()
        .create(kGolem, {.at = {20, 10, 0}})
        .create(kBystander)
        .move(kGolem, made_movement(fights, {swing(0x5000)}));
    play.play({.run = true, .forward = {Motion::WalkForward}}, {.forward = {Motion::RunForward, 2}}, 1.95);
    play.move(kGolem, walks)
        .wait(2)
        .move(kGolem, made_movement(walks, {swing(0x5000), swing(0x5001)}))
        .wait(1);
    play.play({.run = true}, {}, 0.45).throw_up(kBystander, 4).wait(0.5);
    play.move(kGolem, wire::Movement{.type = wire::MovementKind::MoveToObject,
                                     .style = wire_index(Motion::HandCombat),
                                     .target = kMadePlayer,
                                     .destination = {play.cell, {10, 10, 0}},
                                     .move = {0xEE0F}});
    write("play.pcap", play.wait(1).jump({0, 0, 5}).pcap());
  }

  std::string answer(const std::string& command, Arguments more) const {
    more.insert(more.begin(), {command, "play.pcap"});
    const Outcome outcome = acreplay(more);
    EXPECT_EQ(outcome.exit, 0) << outcome;
    return outcome.out;
  }
  static std::ptrdiff_t lines_in(const std::string& text) { return std::ranges::count(text, '\n'); }
};

TEST_F(Questions, DecodeTellsOfASpanOfTimeSomeObjectsOrAKindInWords) {
  const std::string golem =
      answer("decode", {"--text", "--object", "dcbe0001", "--from", "4", "--to", "0:07"});
  EXPECT_EQ(lines_in(golem), 3);
  EXPECT_THAT(
      golem,
      HasSubstr("5.000       9  server  UpdateMotion DCBE0001: HandCombat, WalkForward, action AttackHigh1"));
  EXPECT_THAT(golem, HasSubstr("MoveToObject 50000001"));
  EXPECT_THAT(golem, HasSubstr("flags 0xEE0F (CanWalk CanRun"));
  EXPECT_THAT(answer("decode", {"--text", "--object", "50000001,7"}),
              HasSubstr("client  MoveToState: WalkForward, current hold key Run"));
  EXPECT_EQ(lines_in(answer("decode", {"--only", "movetoobject,Jump"})), 2);
  EXPECT_THAT(acreplay({"decode", "play.pcap", "--object", "7"}).err, HasSubstr("no message fits"));
}

TEST_F(Questions, TheTimelineTellsWhoWalksRunsAndJumps) {
  EXPECT_EQ(json_column(acreplay({"timeline", "play.pcap", "--json", "--from", "2"}), "/events", "text"),
            "walks swings AttackHigh1 jumps moves to Madeup Name 50000001 jumps");
  EXPECT_THAT(answer("timeline", {"--object", "50000001"}),
              HoldsPattern(R"(move +runs[[:space:]]+.10. stops)"));
  write("keys.scn",
        "spawn 1 table=0x09000001 kind=player\ndo_motion 1 WalkForward\nhold_run 1 on=1\ndo_motion 1 "
        "SideStepLeft\n"
        "stop_motion 1 WalkForward\njump 1\n");
  EXPECT_EQ(json_column(acreplay({"timeline", "keys.scn", "--json"}), "/events", "text"),
            "walks runs runs and sidesteps left sidesteps left jumps");
}

TEST_F(Questions, TheTimelineTiesNothingToAStaleRequest) {
  const auto told_after = [&](double seconds, bool approaches, bool drops) {
    MadePlay play;
    const auto ask = [&](wire::Opcode opcode) {
      play.send_bytes(wire::Direction::ToServer,
                      wire::encode({opcode, play.next_action_order++}, {}) + ByteWriter().u32(7).bytes);
    };
    play.log_in();
    ask(wire::op::action::Inventory_PutItemInContainer);
    if (approaches)
      play.move(kMadePlayer, wire::Movement{.type = wire::MovementKind::MoveToObject, .target = ObjectId{7}});
    play.wait(seconds);
    if (drops) ask(wire::op::action::Inventory_DropItem);
    play.move(kMadePlayer, {.forward = {*find_motion("Pickup", Numbering::Late)}});
    return acreplay({"timeline", write("take.pcap", play.pcap())}).out;
  };
  EXPECT_THAT(told_after(1, false, false), HasSubstr("asks to take"));
  EXPECT_THAT(told_after(11, true, false), HasSubstr("asks to take"));
  EXPECT_THAT(told_after(11, false, false), Not(HasSubstr("asks to")));
  EXPECT_THAT(told_after(11, true, true),
              testing::AllOf(HasSubstr("asks to drop"), Not(HasSubstr("asks to take"))));
}

TEST_F(Questions, ACutBeginsInTheStateOfTheWholeAndPlaysNoActionTwice) {
  const std::string both = "50000001,DCBE0001", probes = "probe_interp 0x50000001\nprobe_interp 0xDCBE0001\n";
  const auto state_at_end = [&](const std::string& scenario) {
    const std::string trace = acreplay({"replay", write("probed.scn", scenario + probes)}).out;
    std::vector<std::string> states;
    for (const std::string_view line : split(trace, '\n')) {
      if (line.find(" Interp:") != std::string_view::npos)
        states.emplace_back(line.substr(line.find("style="), line.find(" vx=") - line.find("style=")));
    }
    return states;
  };
  const std::string opening =
      answer("convert", {"--to", "scenario", "--from", "4", "--to", "4.5", "--object", both});
  EXPECT_THAT(opening, Not(HasSubstr("DCBE0002")));
  EXPECT_THAT(state_at_end(opening),
              testing::AllOf(testing::SizeIs(2),
                             state_at_end(answer("convert", {"--to", "4.5", "--to", "scenario"}))));
  EXPECT_THAT(state_at_end(opening).at(0), HasSubstr("forward=44000007"));

  write("cut.scn", answer("convert", {"--to", "scenario", "--from", "4", "--object", "DCBE0001"}));
  const std::string cycles = acreplay({"replay", "cut.scn", "--level", "cycles"}).out;
  EXPECT_EQ(cycles.find("PlayAction"), cycles.rfind("PlayAction"));
  EXPECT_THAT(read("cut.scn"), HasSubstr("spawn 0x50000001 table=0x00000000 kind=object"))
      << "it is only a target";
  EXPECT_THAT(answer("convert", {"--to", "scenario", "--only", "MoveToObject"}),
              testing::AllOf(HasSubstr("move_to_object"), Not(HasSubstr("update_motion"))));
}

TEST_F(Questions, AnAnonymousCutHasNoGuidOrPlaceAndPlaysAlike) {
  const std::string real = answer("convert", {"--to", "scenario", "--from", "2"});
  const std::string made_up = answer("convert", {"--to", "scenario", "--from", "2", "--anonymous"});
  for (const char* secret : {"50000001", "DCBE", "=202,", "=212,"}) {
    EXPECT_THAT(real, HasSubstr(secret));
    EXPECT_THAT(made_up, Not(HasSubstr(secret)));
  }
  const auto calls = [&](const std::string& scenario) {
    return lines_in(acreplay({"replay", write("it.scn", scenario)}).out);
  };
  EXPECT_EQ(calls(made_up), calls(real));
}

TEST_F(Questions, ACutThatCannotBeMadeIsRefused) {
  for (const auto& [more, problem] : std::vector<std::pair<Arguments, std::string>>{
           {{"--to", "5"}, "does not say what to write"},
           {{"--to", "senario"}, "did you mean 'scenario'?"},
           {{"--to", "trace", "--anonymous"}, "only a scenario"},
           {{"--to", "scenario", "--from", "99"}, "lasts only 8.0 s"},
           {{"--to", "scenario", "--object", "7"}, "no object 00000007"}}) {
    Arguments arguments{"convert", "play.pcap"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Outcome outcome = acreplay(arguments);
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_THAT(outcome.err, HasSubstr(problem));
  }
}

}  // namespace
}  // namespace acreplay::test
