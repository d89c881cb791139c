#include "tests/cli/suite/suite_fixture.h"

namespace acreplay::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Running = SuiteTest;
using Blessing = SuiteTest;

TEST_F(Running, TheBuiltInSuiteIsFoundFromAnyFolderAndAfterAnInstall) {
  SKIP_ON_WINDOWS("the zip has another layout, which zip_test.py tries");
  const Outcome built = acreplay({"run", "--filter", "door"});
  EXPECT_EQ(built.exit, 0) << built;
  const Outcome installed = shell(
      "mkdir -p usr/bin usr/share && cp $(command -v acreplay) usr/bin && cp -r s usr/share/acreplay && "
      "usr/bin/acreplay run --list");
  EXPECT_EQ(installed.out, "a/run\na/walk\nb/run-too\n") << installed;
}

TEST_F(Running, InitMakesASuiteThatPassesAndOverwritesNothing) {
  EXPECT_EQ(acreplay({"init", "new one"}).exit, 0);
  EXPECT_THAT(acreplay({"run", "new one"}).out, HasSubstr("1 case: 1 passed"));
  EXPECT_THAT(read("new one/.github/workflows/acreplay.yml"), HasSubstr("acreplay run 'new one'"));
  write("new one/acreplay.ini", "jobs = 1\n");
  EXPECT_THAT(acreplay({"init", "new one"}).out, Not(HasSubstr("wrote")));
  EXPECT_EQ(read("new one/acreplay.ini"), "jobs = 1\n");
}

TEST_F(Running, GroupsFailuresByCauseInAnOrderThatJobsDoNotChange) {
  const Outcome one = run_broken({"--json", "--jobs", "1"}), many = run_broken({"--json", "--jobs", "3"});
  EXPECT_EQ(one.exit, 1) << one;
  EXPECT_EQ(json_column(one, "/cases", "status"), "failed passed failed");
  EXPECT_EQ(json_column(one, "/causes", "cases"), R"(["a/run","b/run-too"])");
  for (const char* key : {"name", "first", "trace_hash"})
    EXPECT_EQ(json_column(one, "/cases", key), json_column(many, "/cases", key));
}

TEST_F(Running, CountsCasesByOrigin) {
  add_case("c/reference", kWalk, "reference");
  write("s/traces/c/window.scn", kRun);
  write("s/expected/c/window.trace",
        "# origin: retail\n# traced: CMotionInterp::set_hold_run\n[7] CMotionInterp::set_hold_run: "
        "on=00000001\n");
  write("s/traces/c/stated.scn", kWalk + "expect State 0x50000001 substate=WalkForward\n");
  const Outcome outcome = run();
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("1 retail, 1 reference, 3 blessed, 1 with only expect lines"));
}

TEST_F(Running, AnExpectLineMustHoldAsWellAsTheTrace) {
  add_case("a/walk", kWalk + "expect State 0x50000001 substate=RunForward\n");
  const Outcome outcome = run({"--github"});
  EXPECT_EQ(outcome.exit, 1) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("::error file=s/traces/a/walk.scn,line=5,title=a/walk::"));
}

TEST_F(Running, CapturesAndLogsAreCases) {
  write("s/traces/c/session.pcap", read_bytes(data_path("captures/session.pcap")));
  ASSERT_EQ(shell("grep -E 'PartArray::Do|Obj::DoInt' s/expected/a/run.trace | sed -E 's/^[^ ]* //; s/ "
                  "tick=[0-9]*//; s/ speed=.*//' "
                  "| awk '{print \"[\" NR \"] \" $0}' > s/traces/c/alone.log")
                .exit,
            0);
  write("s/traces/c/paired.case", "input = ../a/run.scn\nevidence = ../c/copy.log\n");
  write("s/traces/c/copy.log", read("s/traces/c/alone.log"));
  const Outcome outcome = run({"--filter", "c/", "--json"});
  EXPECT_EQ(json_column(outcome, "/cases", "name"), "c/alone c/paired c/session");
  EXPECT_EQ(json_column(outcome, "/cases", "status"), "passed passed failed") << outcome;
  EXPECT_EQ(run({"--case", "c/alone", "--port", "acreplay port"}).exit, 0);
  EXPECT_EQ(
      run({"--case", "c/alone", "--port", port_edited_by("/PartArray/s/motion=[^ ]*/motion=41000012/")}).exit,
      1);
  // The made-up capture's echoes are not all what retail would send.
  EXPECT_EQ(json_at(outcome, "/cases/2/compared"),
            json_at(acreplay({"check", "s/traces/c/session.pcap", "--json"}), "/compared"));
  write("s/traces/c/session.log", acreplay({"replay", "s/traces/c/session.pcap"}).out);
  EXPECT_EQ(json_at(run({"--case", "c/session", "--json"}), "/cases/0/status"), "passed")
      << "a log in its capture";
  EXPECT_EQ(json_column(outcome, "/cases", "origin"), "retail retail other_server");
}

TEST_F(Running, ChoosesCasesByNameAndTag) {
  write("s/traces/a/walk.case", "tags = Slow, legs\n");
  EXPECT_EQ(run({"--list", "--filter", "RUN"}).out, "a/run\nb/run-too\n");
  EXPECT_EQ(run({"--list", "--filter", "*n"}).out, "a/run\n");
  EXPECT_EQ(run({"--list", "--tag", "slow"}).out, "a/walk\n");
  EXPECT_EQ(run({"--list", "--skip-tag", "legs", "--filter", "a/"}).out, "a/run\n");
  EXPECT_THAT(run({"--case", "a/wlak"}).err, HasSubstr("did you mean 'a/walk'"));
}

TEST_F(Running, TheCommandLineWinsOverTheCaseAndThatOverTheSuite) {
  write("s/acreplay.ini", "level = behaviour\nport = " + port_edited_by(kRunsAsWalk) + '\n');
  EXPECT_EQ(run().exit, 0);
  write("s/traces/a/run.case", "level = calls\n");
  EXPECT_EQ(json_column(run({"--json"}), "/cases", "status"), "failed passed passed");
  EXPECT_EQ(run({"--level", "behaviour"}).exit, 0);
  EXPECT_EQ(run({"--core"}).exit, 0);
}

TEST_F(Running, AKnownFailureIsTiedToItsDivergence) {
  const Arguments one{"--case", "a/run", "--json"};
  write("s/traces/a/run.case",
        "known_failure = " + json_at(run_broken(one), "/cases/0/first/fingerprint") + '\n');
  const auto status_with = [&](const std::string& script) {
    const Outcome outcome = run({"--case", "a/run", "--json", "--port", port_edited_by(script)});
    return json_at(outcome, "/cases/0/status") + ' ' + std::to_string(outcome.exit);
  };
  EXPECT_EQ(status_with(kRunsAsWalk), "known_failure 0");
  EXPECT_EQ(status_with(""), "unexpected_pass 1");
  EXPECT_EQ(status_with("/Manager::add_to_queue/s/motion=44000007/motion=45000006/"), "failed 1")
      << "another value";
  EXPECT_EQ(status_with(kRunsAsWalk + ";/Interp::StopMotion/d"), "failed 1") << "a second bug behind it";
}

TEST_F(Running, NothingComparedIsNeverAPass) {
  EXPECT_EQ(run({"--filter", "no such case"}).exit, 3);
  write("s/traces/a/fresh.scn", kWalk);
  write("s/expected/a/gone.trace", "");
  const Outcome outcome = run();
  EXPECT_EQ(outcome.exit, 3);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("acreplay bless"), HasSubstr("s/expected/a/gone.trace")));
}

TEST_F(Running, ABadScenarioOrACrashSpoilsOnlyItsOwnCase) {
  const Outcome crashed = run(
      {"--json", "--port", "if grep -q hold_run {scenario}; then exit 1; fi; acreplay replay {scenario}"});
  EXPECT_EQ(json_column(crashed, "/cases", "status"), "failed passed failed");
  write("s/traces/a/walk.scn", kWalk + "tock 3\n");
  const Outcome outcome = run({"--json"});
  EXPECT_EQ(outcome.exit, 2);
  EXPECT_EQ(json_column(outcome, "/cases", "status"), "passed error passed");
  EXPECT_THAT(json_at(outcome, "/cases/1/message"), HasSubstr("walk.scn:5"));
}

TEST_F(Running, TestsTracesThatWereRecordedEarlier) {
  ASSERT_EQ(shell("cp -r s/expected out").exit, 0);
  EXPECT_EQ(run({"--recorded", "out"}).exit, 0);
  ASSERT_EQ(shell("rm out/a/walk.trace && sed -i '$d' out/a/run.trace").exit, 0);
  EXPECT_EQ(json_column(run({"--recorded", "out", "--json"}), "/cases", "status"), "failed failed passed");
}

TEST_F(Running, BisectTellsBadFromUntestable) {
  EXPECT_EQ(run({"--bisect"}).exit, 0);
  EXPECT_EQ(run_broken({"--bisect"}).exit, 1);
  EXPECT_EQ(run({"--bisect", "--port", "./not-built"}).exit, 125);
  EXPECT_EQ(acreplay({"run", "not-yet-there", "--bisect"}).exit, 125);
}

TEST_F(Running, WritesWhatCiReads) {
  const Outcome outcome = run_broken({"--junit", "out/j.xml", "--markdown", "out/s.md", "--github"});
  EXPECT_THAT(outcome.out, HasSubstr("::error file=s/traces/a/run.scn,line=5,"));
  EXPECT_THAT(read("out/s.md"), HasSubstr("**1 passed, 2 failed**"));
  EXPECT_EQ(shell("python3 -c \"import xml.etree.ElementTree as E\n"
                  "for c in E.parse('out/j.xml').iter('testcase'): print(c.get('classname'), c.get('name'), "
                  "*[e.tag for e in c])\"")
                .out,
            "a run failure\na walk\nb run-too failure\n");
}

TEST_F(Running, HostileNamesStayTextInEveryOutput) {
  SKIP_ON_WINDOWS("no file can have such a name");
  const std::string name = "<script>'\"]]>|`\x1B[31m\xFF\n::error::&";
  add_case("x|<b>/" + name, kRun);
  std::string all;
  const auto gather = [&](const Outcome& outcome) {
    EXPECT_LE(outcome.exit, 1) << outcome;
    all += outcome.out + outcome.err;
    return outcome.out;
  };
  gather(run({"--label", name + "1", "--all"}));
  gather(run_broken(
      {"--label", name, "--junit", "j.xml", "--markdown", "s.md", "--json-file", "r.json", "--github"}));
  for (const char* command : {"list", "show", "compare"}) gather(acreplay({"report", command}));
  gather(acreplay({"report", "history", name}));
  gather(acreplay({"report", "show", name, name}));
  const std::string filed = gather(acreplay({"report", "file", name, "--title", name}));
  const std::string page = gather(acreplay({"report", "html"}));
  all += read("j.xml") + read("s.md") + read("r.json");
  EXPECT_EQ(all.find_first_of("\x1B\xFF"), std::string::npos);
  EXPECT_THAT(all, Not(HasSubstr("\n::error::")));
  EXPECT_THAT(page, Not(HasSubstr("<script>'")));
  EXPECT_THAT(filed, testing::StartsWith(R"(# &lt;script&gt;'"\]\]&gt;\|\`)"));
  EXPECT_THAT(read("s.md"), HasSubstr(R"(| x\|&lt;b&gt;/&lt;script&gt;)"));
  EXPECT_THAT(shell("python3 -c \"import json, xml.etree.ElementTree as E; json.load(open('r.json'))\n"
                    "print(list(E.parse('j.xml').iter('testcase'))[-1].get('name'))\"")
                  .out,
              testing::StartsWith("<script>'\"]]>|`\\x1"));
}

TEST_F(Blessing, AcceptsOrRejectsEachByKey) {
  write("s/traces/c/one.scn", kWalk);
  write("s/traces/c/two.scn", kWalk);
  const Outcome outcome = acreplay({"bless", "s"}, "r\na\n");
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("NEW c/one"), HasSubstr("1 accepted, 1 rejected, 0 refused, 3 unchanged")));
  EXPECT_FALSE(exists("s/expected/c/one.trace"));
  EXPECT_EQ(read("s/expected/c/two.trace"), read("s/expected/a/walk.trace"));
  EXPECT_EQ(acreplay({"bless", "s"}).exit, 1) << "the end of the input accepts nothing";
  EXPECT_EQ(acreplay({"bless", "s", "--all"}).exit, 0);
  EXPECT_EQ(run().exit, 0);
}

TEST_F(Blessing, OverwritesOnlyWhatWasBlessed) {
  for (const std::string origin : {"retail", "reference", "", "blessed"}) {
    add_case("a/walk", kWalk, origin);
    const std::string before = read("s/expected/a/walk.trace");
    write("s/traces/a/walk.scn", kRun);
    const Outcome outcome = acreplay({"bless", "s", "--all"});
    EXPECT_EQ(read("s/expected/a/walk.trace") != before, origin == "blessed") << origin << outcome;
    EXPECT_THAT(outcome.out, HasSubstr(origin == "blessed" ? "CHANGED a/walk" : "REFUSED a/walk"));
  }
}

TEST_F(Blessing, RefusesInCiAndWhatDoesNotRepeatOrHold) {
  write("s/traces/c/new.scn", kWalk);
  EXPECT_EQ(shell("CI=true acreplay bless s --all").exit, 2);
  const std::string fickle = "echo . >> runs; acreplay replay {scenario} | head -n $(wc -l < runs)";
  EXPECT_THAT(acreplay({"bless", "s", "--all", "--case", "c/new", "--port", fickle}).out,
              HasSubstr("two runs gave different"));
  write("s/traces/c/new.scn", kWalk + "expect State 0x50000001 substate=RunForward\n");
  EXPECT_THAT(acreplay({"bless", "s", "--all", "--expect-too"}).out, HasSubstr("does not hold"));
  EXPECT_FALSE(exists("s/expected/c/new.trace"));
}

}  // namespace
}  // namespace acreplay::test
