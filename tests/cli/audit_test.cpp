// `audit` as a command, as a suite's case, and behind `check`.
#include "tests/cli/suite/suite_fixture.h"
#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr, testing::Not;

// A right sender, so far: frames 1 to 6.
MadePlay walker() {
  MadePlay play;
  play.log_in().play({}, {}).play({.forward = {Motion::WalkForward}}, {.forward = {Motion::WalkForward}});
  return play;
}

class Auditing : public ProgramTest {
 protected:
  Auditing() {
    write("right.pcap", walker().pcap());
    write("axes.pcap", walker().jump({2, 2, 5}).pcap());
    write("habit.pcap", walker().move(kMadePlayer, {.forward = {Motion::WalkForward}}).pcap());
  }
};

TEST_F(Auditing, ABrokenMustFailsAndSaysAllThatIsNeededToMendIt) {
  const Outcome audit = acreplay({"audit", "axes.pcap", "--verbose"});
  EXPECT_EQ(audit.exit, 1);
  for (const char* part : {"axes.pcap: the client breaks jump-axes", "1 of 1 instance",
                           "frame 7: the jump's velocity in x is 2 m/s", "Jump: extent 1, velocity (2, 2, 5)",
                           "in the player's own axes", "a second time", "not shown client: raw-action"})
    EXPECT_THAT(audit.out, HasSubstr(part));
  const Outcome json = acreplay({"audit", "axes.pcap", "--json", "--side", "Client"});
  EXPECT_EQ(json_at(json, "/rules/14/name") + json_at(json, "/rules/14/kind") +
                json_at(json, "/rules/14/first_frame"),
            "jump-axesmust7");
  EXPECT_EQ(json_at(json, "/rules/7/standing"), "not_shown");
  EXPECT_THAT(json_column(json, "/rules", "side"), Not(HasSubstr("server")));
}

TEST_F(Auditing, AMatchSaysWhichSideSentNoMovement) {
  constexpr ObjectId kOther{0x80000002};
  MadePlay play;
  play.log_in().create(kOther).wait(1).move(kOther, Movement{.forward = {Motion::WalkForward}});
  const Outcome outcome = acreplay({"audit", write("idle.pcap", play.pcap())});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("the client sent no movement"));
  EXPECT_THAT(acreplay({"audit", "right.pcap"}).out, testing::Not(HasSubstr("sent no movement")));
}

TEST_F(Auditing, AHabitWarnsAndWhatIsPassedOverIsNamed) {
  EXPECT_EQ(acreplay({"audit", "right.pcap", "--strict"}).exit, 0);
  const Outcome warned = acreplay({"audit", "habit.pcap"});
  EXPECT_EQ(warned.exit, 0);
  EXPECT_THAT(warned.out, HasSubstr("warning   echo-autonomous"));
  EXPECT_EQ(acreplay({"audit", "habit.pcap", "--strict"}).exit, 1);
  EXPECT_EQ(acreplay({"audit", "axes.pcap", "--side", "server"}).exit, 0);

  const Outcome allowed = acreplay({"audit", "axes.pcap", "--allow", "slides,Jump-Axes"});
  EXPECT_EQ(allowed.exit, 0);
  EXPECT_THAT(allowed.out, HasSubstr("jump-axes, which is broken, but which --allow names (1 exception)"));
  const Outcome mistyped = acreplay({"audit", "axes.pcap", "--allow", "jump-axis"});
  EXPECT_EQ(mistyped.exit, 2);
  EXPECT_THAT(mistyped.err, HasSubstr("did you mean 'jump-axes'?"));
}

TEST_F(Auditing, NothingJudgedOrSomethingUnreadIsNoMatch) {
  EXPECT_EQ(acreplay({"audit", write("idle.pcap", MadePlay().log_in().pcap())}).exit, 3);
  write("all/right.pcap", read("right.pcap"));
  write("all/broken.pcap", "not a capture");
  EXPECT_EQ(acreplay({"audit", "all"}).exit, 3);
}

TEST_F(Auditing, WhatIsKnownOfAceIsSaidOnlyOfAce) {
  for (const bool is_ace : {false, true}) {
    MadePlay play;
    play.like_ace = is_ace;
    play.log_in().move(ObjectId{7}, {.forward = {*find_motion("Wave", Numbering::Late)}});
    EXPECT_EQ(
        acreplay({"audit", write("wave.pcap", play.pcap())}).out.find("ACE is known") != std::string::npos,
        is_ace);
  }
}

TEST_F(Auditing, CheckNamesAnImpossibleMessageAndDoesNotBlameTheCoreForIt) {
  const Outcome flat = acreplay({"check", write("flat.pcap", walker().jump({0, 0, 0}).pcap())});
  EXPECT_THAT(flat.out, HasSubstr("the client breaks jump-range in frame 7"));
  EXPECT_THAT(flat.out, HasSubstr("acreplay audit flat.pcap"));

  const Outcome axes = acreplay({"check", "axes.pcap"});
  EXPECT_THAT(axes.out, HasSubstr("suspect   the client, and not the built-in core: it breaks jump-axes"));
  EXPECT_THAT(axes.out, Not(HasSubstr("take-off-velocity")));
  EXPECT_THAT(acreplay({"check", "right.pcap"}).out, Not(HasSubstr("sender")));
}

TEST_F(Auditing, APortIsStillBlamedForWhatTheSenderDidNotCause) {
  const Outcome check = acreplay(
      {"check", "axes.pcap", "--port", port_edited_by("/Interp/s/forward=45000005/forward=41000003/")});
  EXPECT_EQ(check.exit, 1);
  EXPECT_THAT(check.out, HasSubstr("the client breaks jump-axes"));
  EXPECT_THAT(check.out, Not(HasSubstr("the suspect is")));
}

TEST_F(Auditing, ItIsACaseThatIsStoredFiledBaselinedAndShown) {
  write("s/acreplay.ini", "audit = yes\n");
  write("s/traces/jump.pcap", read("right.pcap"));
  write("s/traces/habit.jsonl", as_dereth_datagrams(read("habit.pcap")));
  write("s/traces/decoded.jsonl", acreplay({"decode", "right.pcap"}).out);
  const Outcome first =
      acreplay({"run", "s", "--json", "--label", "good", "--baseline", "base.txt", "--update-baseline"});
  EXPECT_EQ(json_column(first, "/cases", "name"), "habit jump") << first;
  EXPECT_EQ(json_column(first, "/cases", "origin"), "sender_rules sender_rules");

  write("s/traces/jump.pcap", read("axes.pcap"));
  write("s/traces/habit.case", "strict = yes\nside = server\n");
  const Outcome second = acreplay({"run", "s", "--json", "--label", "bad"});
  EXPECT_EQ(json_column(second, "/cases", "status"), "failed failed");
  EXPECT_THAT(acreplay({"report", "file", "jump"}).out, HasSubstr("hold no such sidestep"));
  EXPECT_THAT(acreplay({"report", "show"}).out, HasSubstr("tested    what clients and servers sent"));
  EXPECT_EQ(acreplay({"report", "html", "-o", "page.html"}).exit, 0);
  EXPECT_THAT(read("page.html"), HasSubstr("jump-axes"));

  // The mark holds for a new recording with the same fault, and not for one with another.
  write("s/traces/jump.case", "known_failure = " + json_at(second, "/cases/1/first/known_failure") + '\n');
  write("s/traces/jump.pcap", walker().report_position().jump({1, 2, 5}).pcap());
  EXPECT_EQ(acreplay({"run", "s", "--filter", "jump"}).exit, 0);
  write("s/traces/jump.pcap", walker().jump({1, 2, 5}).wait(2).jump({}).pcap());
  EXPECT_EQ(acreplay({"run", "s", "--filter", "jump"}).exit, 1);
}

}  // namespace
}  // namespace acreplay::test
