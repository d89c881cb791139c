#include "harness/tools/timeline/timeline.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "harness/sources/source.h"
#include "reports/inspect/timeline_report.h"
#include "tests/support/made_capture.h"
#include "tests/support/program.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

// "PLACE sentence [PLACE OF EACH DETAIL]...".
std::vector<std::string> told(const timeline::Timeline& timeline) {
  std::vector<std::string> lines;
  for (const timeline::Episode& episode : timeline.episodes) {
    std::string& line = lines.emplace_back(fmt::format(
        "{} {}", episode.at.place, inspect_report::episode_sentence(episode, timeline.numbering)));
    for (const timeline::EpisodeDetail& detail : episode.details)
      line += fmt::format(" [{}]", detail.at.place);
  }
  return lines;
}

timeline::Timeline timeline_at(const std::string& path) {
  return timeline::read_timelines(InputFile(path), {}).at(0);
}

TEST(AcademyTimeline, HasWhatTheServersRecipesWereReadFrom) {
  SKIP_WITHOUT_SHARED();
  const timeline::Timeline timeline = timeline_at(shared_path("samples/captures/retail-2017-academy.pcap"));
  EXPECT_THAT(
      told(timeline),
      IsSupersetOf(
          {"148 changes to HandCombat [147]", "158 changes to NonCombat [157]",
           "350 uses Door 77303033: done [351] [351] [357]", "351 opens (On) [350]", "586 closes (Off)",
           "474 uses Restoring the Training Academies DCBE5859 with Pickup [473] [479]",
           "722 uses Leather Cap DCBE5894 with Pickup5 [712] [714] [730]",
           "1557 swings AttackHigh2 (speed 1.2) at Sparring Golem DCBE58B1: hit [1550] [1552] [1558] [1558] "
           "[1568]",
           "1558 changes to HandCombat",
           "1567 swings AttackHigh1 (speed 1.03) at Denreth 501417CA: evaded [1565] [1573]",
           "1608 swings AttackMed2 (speed 1.2) at Sparring Golem DCBE58B1: killed [1607] [1611] [1611] "
           "[1617]",
           "1611 dies [1611] [1629] [1629]", "2023 opens (On) [2018]", "2103 closes (Off) [2100]",
           "2448 teleports [2448] [2497]",
           "3859 uses Training Handwraps DCB92F57 with ClapHands: done [3859] [3860] [3865]",
           "4952 uses Life Stone 77303008 with Sanctuary: done [4955] [4956] [4988]", "7191 plays Nod"}));
  EXPECT_EQ(std::ranges::count(timeline.episodes, timeline::EpisodeKind::Melee, &timeline::Episode::kind),
            49);
  EXPECT_EQ(std::ranges::count(timeline.episodes, timeline::EpisodeKind::Death, &timeline::Episode::kind), 9);
  EXPECT_EQ(std::ranges::count(timeline.episodes, timeline::EpisodeKind::Blow, &timeline::Episode::kind), 0);
  EXPECT_EQ(timeline.client->move_to_states, 1197U);
  EXPECT_NEAR(timeline.client->gap_at(0.95), 1, 0.1);
}

TEST(SessionTimeline, HasEveryKindOfPlay) {
  EXPECT_THAT(
      told(timeline_at(session_path())),
      IsSupersetOf(
          {"132 uses Door 7A9B4028: done [134] [136] [137]", "183 emotes in words [183]",
           "192 plays Wave [194]", "205 changes to SwordCombat [203]",
           "231 swings SlashHigh (speed 1.3) at Brigand Captain 80044229: evaded [228] [234] [245]",
           "300 shoots with AimLevel, Reload at Town Crier 8004422C: released [294] [296] [302] [310]",
           "339 casts with MagicSelfHeart (speed 2): fizzled [336] [345] [345] [346]",
           "370 uses Thumika Velvelbex 5000E66B with SkillHealSelf: failed [370] [371] [379]",
           "59 holds Crouch [87]", "413 dies [412] [425]", "425 teleports [425] [434]",
           "425 gets up again"}));
}

class MadeTimeline : public ProgramTest {
 protected:
  static constexpr ObjectId kMonster{0x80000001};

  void create(ObjectId id, const std::string& name, std::uint32_t behavior = 0) {
    made.send(
        wire::op::CreateObject,
        wire::CreateObject{.object = id, .weenie = {.name = name, .item_type = 0x10, .behavior = behavior}});
  }
  void SetUp() override {
    made.send(wire::op::CreatePlayer, wire::CreatePlayer{made.player});
    create(made.player, "Ann");
    create(kMonster, "Rat");
  }

  void pose(ObjectId id, Motion forward, const std::vector<wire::Action>& actions = {},
            bool autonomous = false) {
    wire::UpdateMotion update;
    update.object = id;
    update.movement_seq = ++movement_seq;
    update.autonomous = autonomous ? 1 : 0;
    update.movement.state = {.flags = 2 | static_cast<std::uint32_t>(actions.size()) << 7,
                             .forward_command = wire_index(forward),
                             .actions = actions};
    made.send(wire::op::UpdateMotion, update);
  }
  void keys(Motion forward) {
    wire::MoveToState message;
    message.state = {.flags = 4, .forward_command = raw(forward)};
    message.position.cell = ++movement_seq;
    made.send(wire::op::action::MoveToState, message);
  }
  void report_after(double seconds) {
    made.wait(seconds).send(wire::op::action::AutonomousPosition, wire::AutonomousPosition{});
  }
  timeline::Timeline timeline() const { return timeline_at(path(write("play.pcap", made.pcap()))); }

  MadeCapture made;
  std::uint16_t movement_seq = 0;
};

TEST_F(MadeTimeline, AnActionCountsOnceByItsStampButEachTimeAsTheForwardCommand) {
  const wire::Action swing{wire_index(Motion::AttackHigh1), 1};
  pose(kMonster, Motion::Ready, {swing});
  pose(kMonster, Motion::Ready, {swing});
  pose(kMonster, Motion::SlashLow);
  pose(kMonster, Motion::SlashLow);
  EXPECT_THAT(told(timeline()),
              ElementsAre("4 swings AttackHigh1", "6 swings SlashLow", "7 swings SlashLow"));
}

TEST_F(MadeTimeline, AStaleMessageTellsNothing) {
  pose(kMonster, Motion::Ready);
  --movement_seq;
  pose(kMonster, Motion::Dead);
  EXPECT_THAT(told(timeline()), ElementsAre());
}

TEST_F(MadeTimeline, AnEchoIsNeverAnEvent) {
  keys(Motion::Sitting);
  pose(made.player, Motion::Sitting, {{wire_index(Motion::Wave), 1, true}}, true);
  keys(Motion::WalkForward);
  EXPECT_THAT(told(timeline()), ElementsAre("4 holds Sitting [6]", "6 walks"));
  EXPECT_EQ(timeline().client->echoes, 1U);
}

TEST_F(MadeTimeline, ACorpseDoesNotDie) {
  pose(kMonster, Motion::Dead);
  made.wait(1);
  create(ObjectId{9}, "Corpse of Rat", 0x2000);
  pose(ObjectId{9}, Motion::Dead);
  EXPECT_THAT(told(timeline()), ElementsAre("4 dies [5]"));
}

TEST_F(MadeTimeline, AnOnlookerSeesCastsAndFizzles) {
  for (std::uint16_t stamp = 1; stamp <= 2; ++stamp) {
    pose(kMonster, Motion::Ready, {{wire_index(Motion::MagicPowerUp02), stamp}});
    pose(kMonster, Motion::MagicBlast);
    if (stamp == 2) made.send(wire::op::PlayScriptType, wire::PlayScriptType{kMonster, 0x51, 0.5F});
    pose(kMonster, Motion::Ready);
  }
  EXPECT_THAT(told(timeline()), ElementsAre("4 casts with MagicPowerUp02, MagicBlast [6]",
                                            "7 casts with MagicPowerUp02, MagicBlast: fizzled [9] [10]"));
}

TEST_F(MadeTimeline, ARefusedCastAndAStrayBlowAreTold) {
  made.send(wire::op::action::CastUntargetedSpell, wire::CastUntargetedSpell{5});
  made.send(wire::op::event::UseDone, wire::UseDone{{0x400}});
  made.send(wire::op::event::EvasionDefenderNotification, wire::EvasionDefenderNotification{{"Ghost"}});
  EXPECT_THAT(told(timeline()), ElementsAre("5 casts: failed [4] [5]", "6 is attacked: evaded [6] [6]"));
}

TEST_F(MadeTimeline, SumsUpRepeatsAndGapsWhileMoving) {
  keys(Motion::WalkForward);
  keys(Motion::WalkForward);
  for (const double seconds : {0.5, 1.0, 3.0}) report_after(seconds);
  keys(Motion::Ready);
  report_after(60);
  const timeline::ClientReport report = *timeline().client;
  EXPECT_EQ(report.move_to_states, 3U);
  EXPECT_EQ(report.repeated_states, 1U);
  EXPECT_THAT(report.moving_gaps, ElementsAre(0.5, 1.0, 3.0));
}

TEST_F(MadeTimeline, IsNarrowedByObjectAndTime) {
  for (int i = 0; i < 3; ++i) {
    made.wait(40);
    pose(kMonster, Motion::Twitch1);
    pose(made.player, Motion::Twitch2);
  }
  write("play.pcap", made.pcap());
  const json found = json::parse(
      acreplay({"timeline", "play.pcap", "--json", "--object", "0x80000001", "--from", "50", "--to", "1:30"})
          .out);
  ASSERT_EQ(found["events"].size(), 1U);
  EXPECT_EQ(found["events"][0]["frame"], 6);
  EXPECT_EQ(found["events"][0]["text"], "plays Twitch1");
  EXPECT_FALSE(found["visits"][0].contains("sent"));
  EXPECT_THAT(acreplay({"timeline", "play.pcap"}).out,
              HasSubstr("Rat 80000001\n     40.00       4  action    plays Twitch1\n"));
  EXPECT_THAT(acreplay({"timeline", "play.pcap", "--object", "123"}).err,
              HasSubstr("it has no object 00000123"));
  EXPECT_EQ(acreplay({"timeline", "play.pcap", "--from", "soon"}).exit, 2);
}

TEST_F(MadeTimeline, TellsEachVisitApart) {
  pose(kMonster, Motion::Dead);
  made.client.port = 50001;
  SetUp();
  pose(kMonster, Motion::Dead);
  const std::vector<timeline::Timeline> both =
      timeline::read_timelines(InputFile(path(write("two.pcap", made.pcap()))), {});
  ASSERT_EQ(both.size(), 2U);
  EXPECT_THAT(told(both[1]), ElementsAre("8 dies"));
}

TEST(ScenarioTimeline, ReadsTheBasicVerbs) {
  const timeline::Timeline timeline =
      timeline::timeline_of(sources::parse_scenario("made.scn",
                                                    "spawn 0x50000001 table=0x09000001 kind=player\n"
                                                    "do_motion 0x50000001 Wave\n"
                                                    "tick 30\n"
                                                    "update_motion 0x50000001 style=HandCombat\n"
                                                    "update_motion 0x50000001 forward=Dead\n"));
  EXPECT_THAT(told(timeline), ElementsAre("2 plays Wave", "4 changes to HandCombat", "5 dies"));
  EXPECT_NEAR(timeline.episodes.at(1).at.seconds, 1, 1e-6);
}

}  // namespace
}  // namespace acreplay::test
