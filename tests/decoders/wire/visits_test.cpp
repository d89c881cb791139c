// Several clients and visits in one file, and `--client`.
#include "decoders/wire/selection.h"
#include "tests/support/made_capture.h"
#include "tests/support/program.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

class Visits : public ProgramTest {
 protected:
  void enter(std::uint32_t player, const std::string& name) {
    made.player = ObjectId{player};
    made.send(wire::op::CreatePlayer, wire::CreatePlayer{made.player});
    made.send(wire::op::CreateObject, wire::CreateObject{.object = made.player, .weenie = {.name = name}});
  }
  void move() { made.send(wire::op::UpdateMotion, wire::UpdateMotion{}); }

  // Ann and then Bea on one client, with Cy on another in between.
  void write_three() {
    enter(0x50000001, "Ann");
    const Endpoint first = std::exchange(made.client, ipv4_endpoint(3, 50001));
    enter(0x50000003, "Cy");
    made.client = first;
    made.send(wire::op::Login_LogOffCharacter);
    enter(0x50000002, "Bea");
    write("three.pcap", made.pcap());
  }

  std::string chosen(const std::optional<std::string>& client, const std::string& file = "three.pcap") const
      try {
    return wire::choose_visit(InputFile(path(file)), client, {}).visit.player_name;
  } catch (const InputError& error) {
    return error.problem() + "; " + error.cure();
  }

  MadeCapture made;
};

TEST_F(Visits, WhatComesJustBeforeCreatePlayerBelongsToItsVisit) {
  made.send(wire::op::Login_LoginCharacterSet).send(wire::op::action::Character_RequestPing).wait(300);
  made.send(wire::op::Login_SendEnterWorld).send(wire::op::action::Allegiance_UpdateRequest);
  made.send(wire::op::event::WeenieError, wire::WeenieError{}).wait(2);
  enter(0x50000001, "Ann");
  made.send(wire::op::Login_EnterGame_ServerReady);  // Late.
  move();
  EXPECT_THAT(read_capture(made.pcap()).visits, testing::ElementsAre(0, 0, 0, 1, 1, 1, 1, 1, 1));
}

TEST_F(Visits, MidPlayIsAVisitOfItsOwn) {
  made.like_ace = true;
  made.send(wire::op::action::MoveToState, wire::MoveToState{})
      .send(wire::op::event::UseDone, wire::UseDone{});
  made.like_ace = false;
  enter(0x50000001, "Ann");
  const std::vector<wire::Visit> visits = read_capture(made.pcap()).summary.visits;
  ASSERT_EQ(visits.size(), 2U);
  EXPECT_FALSE(visits[0].saw_create_player);
  EXPECT_EQ(visits[0].player, made.player);
  EXPECT_EQ(visits[0].server, wire::ServerKind::Ace);
  EXPECT_EQ(visits[1].server, wire::ServerKind::Retail);
}

TEST_F(Visits, AStragglerAfterLoggingOffStartsNone) {
  enter(0x50000001, "Ann");
  made.send(wire::op::Login_LogOffCharacter);
  move();
  const CaptureContents read = read_capture(made.pcap());
  EXPECT_THAT(read.visits, testing::ElementsAre(1, 1, 1, 0));
  EXPECT_THAT(read.ended_visits, testing::ElementsAre(1));
}

TEST_F(Visits, EachClientIsAWorldOfItsOwn) {
  write_three();
  const CaptureContents all = read_capture(made.pcap());
  EXPECT_THAT(all.visits, testing::ElementsAre(1, 1, 2, 2, 1, 3, 3));
  EXPECT_THAT(all.ended_visits, testing::ElementsAre(1, 2, 3));
  const CaptureContents last = read_capture(made.pcap(), {made.client, 3});
  EXPECT_THAT(last.visits, testing::ElementsAre(3, 3));
  EXPECT_THAT(last.ended_visits, testing::ElementsAre(3));
}

TEST_F(Visits, AClientIsNamedInManyWays) {
  write_three();
  for (const char* word : {"2", "10.0.0.3:50001", "10.0.0.3", "50001", "50000003", "0x50000003", "CY"})
    EXPECT_EQ(chosen(word), "Cy") << word;
  EXPECT_EQ(chosen("3"), "Bea");
}

TEST_F(Visits, AChoiceThatIsNotOneListsThem) {
  write_three();
  EXPECT_EQ(chosen(std::nullopt),
            "it holds 3 visits to the world; choose with --client N: 1 (Ann at 10.0.0.2:50000), "
            "2 (Cy at 10.0.0.3:50001), 3 (Bea at 10.0.0.2:50000)");
  EXPECT_THAT(chosen("10.0.0.2"), testing::StartsWith("'10.0.0.2' names 2 visits"));
  EXPECT_THAT(chosen("4"), testing::StartsWith("it has no client '4'"));
}

TEST_F(Visits, NumbersRunOnThroughAFolder) {
  write_three();
  write("logs/a.pcap", made.pcap());
  write("logs/b.pcap", session_pcap());
  EXPECT_EQ(chosen("4", "logs"), "Thumika Velvelbex");
  EXPECT_THAT(acreplay({"inspect", "logs"}).out, testing::HasSubstr("    4  192.0.2.10:52144"));
}

TEST_F(Visits, InspectCountsAllOrOne) {
  write_three();
  EXPECT_THAT(acreplay({"inspect", "three.pcap"}).out,
              testing::HasSubstr("2, with 2 connections and 3 visits"));
  EXPECT_THAT(acreplay({"inspect", "three.pcap", "--client", "10.0.0.2"}).out,
              testing::HasSubstr("1, with 1 connection and 2 visits"));
  EXPECT_THAT(acreplay({"inspect", "three.pcap", "--client", "Bea"}).out,
              testing::HasSubstr("messages  0 from the client, 2 from the server"));
}

}  // namespace
}  // namespace acreplay::test
