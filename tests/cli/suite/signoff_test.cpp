#include "reports/store/signoffs.h"
#include "tests/cli/suite/suite_fixture.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class SigningOff : public SuiteTest {
 protected:
  void SetUp() override {
    SuiteTest::SetUp();
    write("s/traces/a/walk.case", "signoff = yes\n");
  }
  Outcome run_walk(Arguments arguments = {}) const {
    arguments.insert(arguments.end(), {"--case", "a/walk"});
    return run(arguments);
  }
  std::string state(const std::string& port = "acreplay port") const {
    const Outcome outcome = run_walk({"--require-signoff", "--json", "--port", port});
    return json_at(outcome, "/cases/0/signoff") + ' ' + std::to_string(outcome.exit);
  }
  // Of what that port shows now.
  void sign(store::SignOff signoff, const std::string& port = "acreplay port") const {
    signoff.case_name = "a/walk";
    signoff.trace_hash = json_at(run_walk({"--json", "--port", port}), "/cases/0/trace_hash");
    signoff.poses_hash = sql("SELECT poses_hash FROM signoff_cases ORDER BY run DESC");
    store::add_signoff(store::Store::open_or_create(path(store::kDefaultStorePath)), signoff);
  }

  // The scenario's only probe is at tick 30.
  const std::string twitching_ = port_edited_by("/State.* tick=12 /s/ frame=[^ ]*/ frame=0/");
};

TEST_F(SigningOff, IsRequiredAndGoesStaleWithTheTrace) {
  EXPECT_EQ(run_walk().exit, 0);
  EXPECT_EQ(state(), "missing 1");
  sign({.approved = false});
  EXPECT_EQ(state(), "rejected 1");
  sign({.approved = true});
  EXPECT_EQ(state(), "approved 0");
  add_case("a/walk", kRun);
  EXPECT_EQ(state(), "stale 1");
}

TEST_F(SigningOff, GoesStaleWhenWhatIsShownChangesBetweenTheProbes) {
  sign({.approved = true, .who = "ann"});
  EXPECT_EQ(state(twitching_), "stale 1");
  EXPECT_THAT(acreplay({"report", "show", "latest", "walk"}).out,
              HasSubstr("ann approved it, but it looks different"));
  sign({.approved = true}, twitching_);
  EXPECT_EQ(state(twitching_), "approved 0");
  EXPECT_EQ(state(), "stale 1");
}

TEST_F(SigningOff, GoesStaleWithAnObjectThatNoTraceShows) {
  write("s/traces/a/walk.scn", "spawn 2 table=none pos=1,0,0\n" + kWalk);
  sign({.approved = true});
  write("s/traces/a/walk.scn", "# A comment is not shown.\nspawn 2 table=none pos=1,0,0\n" + kWalk);
  EXPECT_EQ(state(), "approved 0");
  write("s/traces/a/walk.scn", "spawn 2 table=none pos=5,0,0\n" + kWalk);
  EXPECT_EQ(state(), "stale 1");
}

TEST_F(SigningOff, AnApprovalOfAnEarlierReleaseCoversWhatLooksLikeTheCore) {
  const std::string hash = json_at(run_walk({"--json", "--no-db"}), "/cases/0/trace_hash");
  write(store::kDefaultStorePath, read_bytes(data_path("store/version-4.db")));
  sql("INSERT INTO signoffs VALUES (NULL, 'a/walk', 1, 1, 'fine', 'ann', 'good', '" + hash + "', 'abc', '')");
  ASSERT_EQ(sql("PRAGMA user_version"), "4");
  EXPECT_EQ(state(), "approved 0");
  EXPECT_EQ(state(twitching_), "stale 1");
  EXPECT_EQ(sql("SELECT who || note || build || shown_hash FROM signoffs"), "annfinegoodabc");
}

TEST_F(SigningOff, ARejectionsReviewerAndNoteAreInEveryReportAsText) {
  sign({.note = "legs <b>|twitch\n::error::\x1B[2J", .who = "ann"});
  const std::string failing = port_edited_by("/State/s/ y=[^ ]*/ y=9/");
  for (const Arguments& how : {Arguments{}, {"--require-signoff"}, {"--port", failing}}) {
    Arguments arguments{"--junit", "j.xml", "--markdown", "m.md", "--github"};
    arguments.insert(arguments.end(), how.begin(), how.end());
    const std::string out = run_walk(arguments).out;
    for (const std::string& text :
         {out, acreplay({"report", "show"}).out, acreplay({"report", "show", "latest", "walk"}).out}) {
      EXPECT_THAT(text, HoldsPattern("sign-off +(a/walk +)?rejected by ann: legs <b>"));
      EXPECT_THAT(text, Not(testing::AnyOf(HasSubstr("\x1B"), HasSubstr("\n::error::"))));
    }
    EXPECT_THAT(out, HoldsPattern("::warning [^\n]*rejected by ann: legs"));
    EXPECT_THAT(read("j.xml"), HasSubstr("rejected by ann: legs &lt;b&gt;"));
    EXPECT_THAT(read("m.md"), HasSubstr("rejected by ann: legs &lt;b&gt;\\|twitch"));
  }
  const Outcome json = acreplay({"report", "show", "--json"});
  EXPECT_EQ(json_at(json, "/cases/0/signoff_who"), "ann");
  EXPECT_THAT(json_at(json, "/cases/0/signoff_note"), testing::StartsWith("legs <b>|twitch"));
}

}  // namespace
}  // namespace acreplay::test
