// The rules of an audit, on made-up senders and on a retail recording.
#include "harness/checks/audit/audit.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "decoders/io/byte_writer.h"
#include "decoders/io/text.h"
#include "harness/checks/capture/check_capture.h"
#include "tests/support/cap.h"
#include "tests/support/made_play.h"
#include "tests/support/paths.h"

namespace acreplay::test {
namespace {

// "client jump-range 66", for each rule that is broken.
std::string breaches_in(const audit::Audit& audit) {
  std::string text;
  for (const audit::RuleResult& row : audit.rows()) {
    if (row.tally->first)
      text += fmt::format("{}{} {} {}", text.empty() ? "" : ", ", name_of(row.side), row.rule->name,
                          row.tally->first->frame);
  }
  return text;
}

audit::Audit audit_of(const std::string& capture) {
  return audit::audit_capture(capture_in_memory("made-up.pcap", as_bytes(capture)));
}

TEST(Senders, EachMadeUpOneBreaksItsOwnRuleAndNoOther) {
  std::map<std::string, std::string> expected, found;
  const std::string table = read_bytes(data_path("sender/expected.tsv"));
  for (const std::string_view line : split(table, '\n')) {
    const std::vector<std::string_view> cells = split(line, '\t');
    if (cells[0].ends_with(".pcap"))
      expected[std::string(cells[0])] =
          cells[1] == "-" ? "" : fmt::format("{} {} {}", cells[1], cells[2], cells[3]);
  }
  for_each_capture(
      InputFile(data_path("sender/senders.tar.xz")), ignore_warning, [&](const Capture& capture) {
        found[capture.name.substr(capture.name.rfind('/') + 1)] = breaches_in(audit::audit_capture(capture));
      });
  EXPECT_EQ(expected.size(), 38U);
  EXPECT_THAT(found, testing::ContainerEq(expected));
}

TEST(Senders, TheCatalogueHasTheRulesInTheirOrder) {
  using enum sender::Rule;
  EXPECT_EQ(catalogue::sender_rules().size(), sender::kRuleCount);
  for (const auto& [rule, name] :
       {std::pair(Length, "length"), {JumpAxes, "jump-axes"}, {JumpRoot, "jump-root"}, {Slides, "slides"}})
    EXPECT_EQ(entry_of(rule).name, name);
}

// Frames 1 and 2 are the login.
class MadeSender : public testing::Test {
 protected:
  MadeSender() { play.log_in(); }
  std::string breaches() const { return breaches_in(audit_of(play.pcap())); }

  static constexpr ObjectId kMonster{0x80000001};
  const MadeKeys walk{.forward = {Motion::WalkForward}};
  MadePlay play;
};

TEST_F(MadeSender, ARepeatedActionCountsOnceAndAnotherWithItsOrderIsABreach) {
  play.keys(walk);
  --play.next_action_order;
  play.keys(walk);
  EXPECT_EQ(breaches(), "");
  EXPECT_EQ(audit_of(play.pcap()).tallies[0][sender::Rule::RawCommand].instances, 1U);
  --play.next_action_order;
  play.keys({.forward = {Motion::RunForward}});
  EXPECT_EQ(breaches(), "client action-order 5") << "the other rules do not see it";
}

TEST_F(MadeSender, AHoldKeyBeyondRun) {
  play.keys({.forward = {Motion::WalkForward, 1, HoldKey{3}}});
  EXPECT_EQ(breaches(), "client raw-hold-key 3");
}

TEST_F(MadeSender, ARotationWithWLast) {
  play.send(wire::op::action::AutonomousPosition,
            wire::AutonomousPosition{{{{play.cell, {10, 10, 0}}, {0, 0, 0.6F, 0.8F}}}, 1});
  EXPECT_EQ(breaches(), "client upright 3");
}

TEST_F(MadeSender, TheRunKeyAloneUnlessAJumpFollowsOrMayHaveBeenLost) {
  play.keys(walk).wait(1).keys({.run = true, .forward = {Motion::WalkForward}}).wait(1);
  EXPECT_EQ(breaches(), "client run-key-sent 4");
  MadePlay lossy = play;
  ++lossy.next_action_order;
  EXPECT_EQ(breaches_in(audit_of(lossy.keys({}).pcap())), "");
  play.jump({0, 0, 5});
  EXPECT_EQ(breaches(), "");
}

TEST_F(MadeSender, AnEchoThatIsNotAutonomous) {
  play.move(kMadePlayer, Movement{.style = Motion::HandCombat})
      .move(kMadePlayer, {.forward = {Motion::WalkForward}});
  EXPECT_EQ(breaches(), "server echo-autonomous 4");
}

TEST_F(MadeSender, TheServersPositionInNoCellIsLeftOutOfTheOtherRules) {
  play.place(kMonster, {1, 1, 0});
  play.cell = 0x01020041;
  --play.stamps[kMonster].position;
  play.place(kMonster, {2, 2, 0});
  EXPECT_EQ(breaches(), "server position-valid 4");
}

TEST_F(MadeSender, AJumpThatNoKeysChargedAndOneThatIsNoNumber) {
  play.report_position().wait(2).jump({0, 0, 3}, 0.5).wait(2).jump({0, NAN, 3});
  EXPECT_EQ(breaches(), "client jump-range 5, client jump-charge 4");
}

TEST_F(MadeSender, AStampMayBeUsedAgainAfterAMinuteOrByANewObject) {
  const auto reuse = [&](float x) {
    --play.stamps[kMonster].position;
    play.place(kMonster, {x, 1, 0});
  };
  play.place(kMonster, {1, 1, 0}).wait(61);
  reuse(2);
  reuse(2);
  play.send(wire::op::DeleteObject, wire::DeleteObject{kMonster});
  reuse(3);
  EXPECT_EQ(breaches(), "");
  reuse(4);
  EXPECT_EQ(breaches(), "server stamp-reused 8");
}

TEST_F(MadeSender, AMonsterSlidesUnlessItsNextMotionShowsThatOneWasLost) {
  play.create(kMonster, {.movement = made_movement({})})
      .place(kMonster, {10, 10, 0})
      .wait(1)
      .place(kMonster, {14, 10, 0});
  EXPECT_EQ(breaches(), "server slides 5");
  ++play.stamps[kMonster].movement;
  play.move(kMonster, Movement());
  EXPECT_EQ(breaches(), "");
}

// Limit: 10 minutes in which an audited client is silent
TEST_F(MadeSender, AClientThatFallsSilentIsStillJudged) {
  const Cap cap;
  play.keys({.forward = {Motion::RunForward}}).wait(700);
  play.client.port = 50001;
  play.log_in().keys({.forward = {Motion::RunForward}});
  const audit::Audit audit = audit_of(play.pcap());
  EXPECT_EQ(audit.visits, 2U);
  EXPECT_EQ(audit.tallies[0][sender::Rule::RawCommand].exceptions, 2U);
  EXPECT_EQ(breaches_in(audit), "client raw-command 3");
}

TEST_F(MadeSender, ABreachHoldsNoNameAndNoChat) {
  play.create(kMonster, {.movement = made_movement({.forward = {Motion::RunForward, -1}})}).keys({});
  --play.next_action_order;
  play.send(wire::op::action::Emote, wire::Emote{"my secret"});
  const audit::Audit audit = audit_of(play.pcap());
  ASSERT_EQ(audit.rows(audit::RuleStatus::Fails).size(), 2U);
  for (const audit::RuleResult& row : audit.rows(audit::RuleStatus::Fails))
    EXPECT_THAT(row.tally->first->message,
                testing::Not(testing::AnyOf(testing::HasSubstr("Madeup"), testing::HasSubstr("secret"))));
}

std::string academy_bytes() { return read_bytes(shared_path("samples/captures/retail-2017-academy.pcap")); }

TEST(AuditedAcademy, BreaksNoRuleInAllItsInstances) {
  SKIP_WITHOUT_SHARED();
  const audit::Audit audit = audit_of(academy_bytes());
  std::vector<std::uint64_t> instances;
  for (const audit::RuleResult& row : audit.rows()) instances.push_back(row.tally->instances);
  EXPECT_EQ(breaches_in(audit), "");
  EXPECT_THAT(instances, testing::ElementsAreArray<std::uint64_t>(
                             {1771, 1771, 2352, 1197, 1197, 1197, 1197, 0, 1769, 131, 1771, 4,    570,
                              2,    2,    1771, 57,   113,  1191, 18,   4, 2,    0,   3602, 2009, 4865,
                              1827, 1698, 1827, 1698, 3602, 1093, 120,  0, 2,    143, 75,   75,   2}));
}

TEST(AuditedAcademy, NoSenderIsAccusedOfLossOrDelayAndNoCoreOfDelay) {
  SKIP_WITHOUT_SHARED();
  const std::vector<KeptDatagram> clean = datagrams_of(academy_bytes());
  for (std::uint32_t seed = 0; seed < 24; ++seed) {
    std::mt19937 random(seed);
    const bool loses = seed % 3 == 0;
    std::vector<KeptDatagram> copy;
    for (KeptDatagram datagram : std::span(clean).subspan(seed % 4 == 3 ? random() % 4000 : 0)) {
      const bool is_hit = random() % 100 < 5;
      if (is_hit && seed % 3 == 1) copy.push_back(datagram);
      if (is_hit) datagram.time_us += static_cast<std::int64_t>(random() % 300'000);
      if (!is_hit || !loses) copy.push_back(datagram);
    }
    std::ranges::stable_sort(copy, {}, &KeptDatagram::time_us);
    const std::string bytes = pcap_of(copy);
    EXPECT_EQ(breaches_in(audit_of(bytes)), "") << "seed " << seed;
    if (loses) continue;
    EXPECT_EQ(capture_check::check_capture(capture_in_memory("late.pcap", as_bytes(bytes))).total.verdict(),
              Verdict::Match)
        << "seed " << seed;
  }
}

}  // namespace
}  // namespace acreplay::test
