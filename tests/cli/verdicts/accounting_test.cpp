#include <nlohmann/json.hpp>

#include "tests/cli/verdicts/verdict_fixture.h"
#include "tests/support/made_play.h"

namespace acreplay::test {
namespace {

using PortOutputs = VerdictTest;

TEST_F(PortOutputs, AMalformedLineFailsWithItsPlaceAndCure) {
  for (const auto& [script, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"s/ (speed=)/, \\1/", "'speed' of CMotionInterp::DoInterpretedMotion is not read"},
           {"s/ substate=/ sub_state=/", "did you mean 'substate'?"},
           {"/State/s/$/ mood=1/", "State has no field 'mood'"},
           {"/DoMotion/s/$/ arg7=1/", "has no field 'arg7'"},
           {"s/ tick=[0-9]+//; s/=44000007/=RunForward/", "cannot read 'motion=RunForward'"},
           {"s/=44000007/=1140850695/", "over eight digits"},
           {"/Result/s/$/ (ok)/", "follows the fields of Result"},
           {"/=44000007/s/ motion=[^ ]*//", "lacks motion"},
           {"1s/^/# fields: State.substate State.x\\n/; s/ substate=[^ ]*//", "lacks substate"},
           {"/State/s/State:/State/", "no colon"},
           {"3s/$/ (ok)/; s/$/\\r\\r/", "the port:3:"},
           {"/State/s/^[^ ]* //; s/ tick=[0-9]+//", "on every line or on none"},
           {"s/^[^ ]* //; /State/s/^/info /", "other text stands before it"},
           {"s/ substate=[^ ]*/ substate=/", "print each field once"},
           {"s/ substate=/&\\x1b[1m/", "without colour"},
           {"s/State/\\x1b[1m&\\x1b[0m/", "colour codes"}}) {
    EXPECT_THAT(acreplay({"check", "run.scn", "--port", port_through(script)}),
                testing::AllOf(Ends(1, words), Ends(1, "the port:")))
        << script;
  }
}

TEST_F(PortOutputs, ChatterLineEndsCountersAndDeclaredFieldsAreHarmless) {
  for (const char* script :
       {"s/$/\\r/", ":a;N;$!ba;s/\\n/\\r/g", "s/^[^ ]* //",
        "1s/^/State: loading\\nloaded 5 tables, speed=1\\n[1] ready\\n/; /Result/s/$/\\nResult: ok\\n42/",
        "1s/^/# fields: State.x\\n/; /State/s/ style=.* x=/ x=/; /State/s/ y=.*//", "s/^/12:00:01 /"}) {
    EXPECT_THAT(acreplay({"check", "run.scn", "--port", port_through(script)}), Ends(0, "MATCH")) << script;
  }
}

TEST_F(PortOutputs, AFunctionOfThePortsOwnIsLeftOutByName) {
  EXPECT_THAT(acreplay({"check", "run.scn", "--port", port_through("/State/{p;s/State/Pose/}")}),
              Ends(0, "Pose, which acreplay does not know (1 hit)"));
}

TEST_F(PortOutputs, AFieldThatIsNeverPrintedIsNamedUnlessAnotherCasePrintsIt) {
  const std::string port = port_through("/State/s/ frame=[^ ]*//");
  EXPECT_THAT(acreplay({"check", "run.scn", "--port", port}),
              Ends(0, "frame, which the actual side never shows (1 call)"));
  add_case("a/stand", "spawn 0x1 table=0x09000001\nprobe 0x1\n");
  const Outcome outcome = run({"--json", "--port", port_through("/substate=41000003/s/ frame=[^ ]*//")});
  EXPECT_EQ(json_column(outcome, "/cases", "status"), "passed failed passed passed");
}

TEST_F(PortOutputs, EchoesAndRecordedTracesAreReadAsStrictly) {
  write("play.pcap", made_up_tour().pcap());
  EXPECT_THAT(acreplay({"check", "play.pcap", "--port", "acreplay port | sed -u 's/ turn=/ turn_cmd=/'"}),
              Ends(1, "did you mean 'turn'?"));
  shell(
      "cp -r s/expected got; sed -i '/Result/s/$/;/' got/a/run.trace; sed -i '0,/ speed=1/s///' "
      "got/a/walk.trace");
  EXPECT_EQ(json_column(run({"--recorded", "got", "--json"}), "/cases", "status"), "error failed passed");
}

TEST_F(PortOutputs, EachFieldOfAnEchoOrJumpIsCompared) {
  write("play.pcap", made_up_tour().pcap());
  for (const std::string field : {"style", "forward", "forward_speed", "sidestep", "sidestep_speed", "turn",
                                  "turn_speed", "long_jump", "airborne", "vx", "vy", "vz"}) {
    const std::string port = "acreplay port | sed -u 's/ " + field + "=[^ ]*/ " + field + "=77/'";
    EXPECT_THAT(acreplay({"check", "play.pcap", "--port", port}), Ends(1, field + "="));
  }
}

TEST_F(PortOutputs, SilenceSatisfiesNoForbid) {
  write("f.scn", kWalk + "do_motion 0x50000001 TurnRight\nforbid truncate_animation_list\n");
  write("s/traces/f.scn", read("f.scn"));
  for (const std::string& port :
       {std::string("true {scenario}"), port_through("/::/d"), port_through("/tick=30/d")})
    EXPECT_THAT(acreplay({"check", "f.scn", "--port", port}), Ends(3, "the port prints nothing where"))
        << port;
  EXPECT_THAT(run({"--port", port_through("/tick=30/d")}).out, HasSubstr("1 inconclusive"));
  EXPECT_EQ(
      acreplay({"check", "f.scn", "--port", "echo '# traced: truncate_animation_list' # {scenario}"}).exit,
      3);
  EXPECT_EQ(acreplay({"check", "f.scn", "--port", port_through("/append_animation/d")}).exit, 0);
  write("ghost.scn", kWalk + "forbid DoObjectMotion 0x50000009\n");
  EXPECT_THAT(acreplay({"check", "ghost.scn"}), Ends(2, "ghost.scn:5: no object 0x50000009"));
}

using Recordings = VerdictTest;

TEST_F(Recordings, ACallThatCannotBeReadWholeIsRefusedByItsLine) {
  for (const auto& [recipe, words] : std::initializer_list<std::pair<const char*, const char*>>{
           {"fold -w 80 run.log", "bad.log:3: this line is the rest of the call above"},
           {"fold -s -w 100 run.log", "rest of the call above"},
           {"head -50 run.log; tail -n +51 run.log | iconv -t UTF-16LE",
            "bad.log:51: a call that cannot be read, as it holds zero bytes"},
           {"head -50 run.log | iconv -t UTF-16; tail -n +51 run.log", "bad.log:51: from here on"},
           {"sed -E '9s/ (C[^ ]*):/ \\x1b[1m\\1\\x1b[0m:/' run.log",
            "bad.log:9: a call that cannot be read, as it holds colour"},
           {"sed '8s/motion=/motoin=/' run.log",
            "bad.log:8: CMotionInterp::DoInterpretedMotion has no field 'motoin'"},
           {"sed '8s/motion=/motion: /' run.log", "bad.log:8: 'motion' of"},
           {"sed '8s/=8000003d/=NonCombat/' run.log", "bad.log:8: cannot read"},
           {"sed '8s/^[^ ]* //' run.log", "bad.log:8: not read as a call"},
           {"sed '8s/Interpreted/Inter\\n/' run.log", "bad.log:8: this line has the next hit's counter"}}) {
    shell(std::string("(") + recipe + ") > bad.log");
    EXPECT_THAT(acreplay({"check", "bad.log", "--input", "run.scn"}), Ends(2, words)) << recipe;
    EXPECT_EQ(acreplay({"convert", "bad.log", "--to", "trace"}).exit, 0) << "what can be read is not lost";
  }
}

TEST_F(Recordings, WhatADebuggerCannotHelpIsExcusedByName) {
  shell(
      "sed '8s/=8000003d/=\?\?\?\?\?\?\?\?/; 9s/$/ this=0019f860/; 10s/$/  <- the jump/' run.log > odd.log");
  const Outcome outcome = acreplay({"check", "odd.log", "--input", "run.scn"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, testing::AllOf(HasSubstr("DoInterpretedMotion (1 line)"),
                                          HasSubstr("no field 'this' (1 line)")));
  shell("sed '8s/motion=/motoin=/' run.log > bad.log");
  EXPECT_EQ(acreplay({"check", "bad.log", "--input", "run.scn", "--ignore", "DoInterpretedMotion"}).exit, 0);
  EXPECT_THAT(acreplay({"check", "run.log"}).out,
              HoldsPattern("jump_error.*, which a log alone cannot check"));
}

TEST_F(Recordings, AKnownFunctionInAnotherDialectIsNotCalledUnknown) {
  shell("sed '8s/$/\\n[BP1] CMotionTable::DoObjectMotion motion=0x45000005/' run.log > mixed.log");
  EXPECT_THAT(acreplay({"check", "mixed.log", "--input", "run.scn"}),
              Ends(0, "DoObjectMotion, written in another dialect than the rest (1 hit)"));
  write("mixed.trace",
        acreplay({"replay", "run.scn"}).out + "[BP1] CMotionTable::DoObjectMotion motion=0x45000005\n");
  EXPECT_THAT(acreplay({"check", "mixed.trace", "--input", "run.scn"}).out,
              HoldsPattern("left out .*DoObjectMotion"));
}

TEST_F(Recordings, AClientsOwnLineIsNotDroppedEither) {
  const std::string walk = "SetCycle(style=NonCombat, motion=WalkForward, speed=1.00)\n";
  for (const std::string& broken :
       {walk.substr(0, 40) + '\n' + walk.substr(40), "\x1B[1mSetCycle\x1B[0m" + walk.substr(8)})
    EXPECT_THAT(acreplay({"check", write("c.log", walk + broken), "--input", "run.scn", "--level", "cycles"}),
                Ends(2, "c.log:2:"));
}

TEST_F(Recordings, OnlyRetailIsCalledRetail) {
  const auto origin_of = [&](const std::string& log) {
    return json_at(acreplay({"check", log, "--input", "run.scn", "--json"}), "/origin");
  };
  EXPECT_EQ(origin_of("run.log"), "unstated") << "a debugger prints no decimal floats";
  EXPECT_EQ(origin_of(write("said.log", "# origin: retail\n" + read("run.log"))), "retail");
  EXPECT_EQ(origin_of(write("cdb.log", "0:011> g\n" + read("run.log"))), "retail");
  EXPECT_EQ(json_at(acreplay({"check", data_path("captures/session.pcap"), "--json"}), "/origin"),
            "other_server");
}

TEST_F(Recordings, AMoveToIsComparedWithinItsLandblock) {
  write("to.scn", "spawn 0x1 table=0x09000001 pos=200,10,0\nmove_to_position 0x1 pos=202,20,0\n");
  const auto check = [&](const std::string& x) {
    return acreplay({"check", write("to.log", "[1] MoveToManager::MoveToPosition: x=" + x + " y=20\n"),
                     "--input", "to.scn"});
  };
  EXPECT_THAT(check("10"), Ends(0, "the landblock of a move-to's destination (1 call)"));
  EXPECT_EQ(check("11").exit, 1);
}

using Folders = VerdictTest;

TEST_F(Folders, ATraceWithNoPartnerIsNoPass) {
  shell("cp -r s/expected got");
  EXPECT_THAT(acreplay({"diff", "s/expected", "got"}), Ends(0, "3 passed"));
  shell("cp run.trace got/more.trace");
  EXPECT_THAT(acreplay({"diff", "s/expected", "got"}), Ends(3, "no expected trace has its name"));
  shell("rm got/more.trace got/a/walk.trace");
  const Outcome outcome = acreplay({"diff", "s/expected", "got", "--json"});
  EXPECT_EQ(outcome.exit, 1);
  EXPECT_EQ(json_at(outcome, "/only_expected"), R"(["a/walk"])");
}

TEST_F(Folders, ClientLogsAreReadByTheirPatternsAndStoredAsShown) {
  for (const char* side : {"left/x.log", "right/x.log"}) write(side, "now playing WalkForward\n");
  write("p", "SetCycle now playing {motion}\n");
  EXPECT_EQ(acreplay({"diff", "left", "right", "--level", "cycles", "--patterns", "p", "--db", "d.db"}).exit,
            0);
  EXPECT_EQ(sql("SELECT status FROM results", "d.db"), "passed");
}

TEST_F(Folders, ACaptureThatCannotBeReadIsNoPass) {
  const std::string capture = made_up_tour().pcap();
  write("all/a.pcap", capture);
  write("all/notes.txt", "Recorded at night.\n");
  EXPECT_THAT(acreplay({"check", "all"}), Ends(0, "files that are no capture (1 file)"));
  for (const std::string& bytes : {capture.substr(0, 10), std::string("<html>Not found"), std::string()}) {
    write("all/b.pcap", bytes);
    EXPECT_THAT(acreplay({"check", "all"}), Ends(3, "unchecked all/b.pcap"));
  }
  write("all/b.pcap", read_bytes(data_path("captures/session.pcap")));
  ASSERT_EQ(shell("python3 -c \"import lzma; open('all/b.xz', 'wb').write(lzma.compress(open('all/b.pcap', "
                  "'rb').read()))\" && rm all/b.pcap")
                .exit,
            0);
  EXPECT_EQ(acreplay({"check", "all"}).exit, 1);
}

using Renderings = VerdictTest;

TEST_F(Renderings, EachListsWhatWasExcusedWithItsCount) {
  const Outcome ran =
      run({"--ignore", "State", "--junit", "j.xml", "--markdown", "m.md", "--json-file", "r.json"});
  EXPECT_THAT(ran.out, HasSubstr("State (--ignore) (3 calls)"));
  EXPECT_THAT(acreplay({"report", "show"}).out, HasSubstr("State (--ignore) (3 calls)"));
  EXPECT_THAT(acreplay({"report", "show", "latest", "walk"}).out, HasSubstr("State (--ignore) (1 call)"));
  EXPECT_THAT(acreplay({"report", "html"}).out, HasSubstr("left out: State (--ignore) (3 calls)"));
  EXPECT_THAT(read("j.xml"), HasSubstr("<system-out>left out: State (--ignore) (1 call)"));
  EXPECT_THAT(read("m.md"), HoldsPattern("Not compared.*left out.*State.*3 calls"));
  EXPECT_EQ(nlohmann::json::parse(read("r.json"))["excused"][0]["count"], 3);
}

TEST_F(Renderings, CiIsToldOfARunThatComparedNothing) {
  EXPECT_EQ(run({"--filter", "nothing", "--junit", "j.xml"}).exit, 3);
  EXPECT_THAT(read("j.xml"), HasSubstr(R"(tests="1" failures="0" errors="1")"));
  EXPECT_THAT(run({"--shard", "4/4", "--junit", "j.xml"}), Ends(0, "EMPTY SHARD"));
  EXPECT_THAT(read("j.xml"), HasSubstr(R"(errors="0")"));
}

TEST_F(Renderings, FilesAreWrittenWhateverBecomesOfTheOutput) {
  shell("mkfifo gone; (: < gone) & exec > gone; wait; rm gone; acreplay run --no-db --all --junit j.xml");
  EXPECT_TRUE(exists("j.xml"));
  write("summary.md", "An earlier step\n");
  shell("GITHUB_STEP_SUMMARY=$PWD/summary.md acreplay run s --markdown summary.md");
  EXPECT_THAT(read("summary.md"), testing::StartsWith("An earlier step\n\n## acreplay: match"));
  EXPECT_THAT(run({"--db", "x.db", "--junit", "./x.db"}), Ends(2, "both --db and --junit"));
  EXPECT_THAT(acreplay({"report", "show", "--markdown", ".acreplay/reports.db"}),
              Ends(2, "both --db and --markdown"));
}

TEST_F(Renderings, GitHubGetsOneErrorACauseAndTenAtMost) {
  const auto errors = [&](const Outcome& outcome) { return shell("grep -c ^::error", outcome.out).out; };
  EXPECT_EQ(errors(run_broken({"--github"})), "1\n");
  for (int i = 0; i < 12; ++i) write("s/traces/c/" + std::to_string(i) + ".scn", kWalk);
  EXPECT_EQ(errors(run({"--github"})), "10\n");
}

TEST_F(Renderings, AMissingSignOffIsNoDivergence) {
  write("s/traces/a/walk.case", "signoff = yes\n");
  EXPECT_THAT(run({"--require-signoff"}), Ends(1, "NOT SIGNED OFF 3 cases: 3 passed"));
}

}  // namespace

}  // namespace acreplay::test
