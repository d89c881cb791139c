// Logs of functions, fields and shapes that the catalogue does not have.
#include "tests/cli/verdicts/verdict_fixture.h"

namespace acreplay::test {
namespace {

class OwnFunctions : public ProgramTest {
 protected:
  Outcome diff(const std::string& expected, const std::string& actual, Arguments options = {}) const {
    options.insert(options.begin(), {"diff", write("a.log", expected), write("b.log", actual)});
    return acreplay(options);
  }

  // A log of one call of ours, and then these lines with their counters.
  static std::string log_of(const std::vector<std::string>& lines) {
    std::string text = "[1] CMotionTable::DoObjectMotion: motion=41000003\n";
    for (std::size_t at = 0; at < lines.size(); ++at)
      text += '[' + std::to_string(at + 2) + "] " + lines[at] + '\n';
    return text;
  }

  int exit_of(const std::string& expected, const std::string& actual, Arguments options = {}) const {
    return diff(log_of({expected}), log_of({actual}), std::move(options)).exit;
  }
};

TEST_F(OwnFunctions, AreComparedAndReportedLikeAnyOther) {
  const std::string expected = log_of({"Glider::start: obj=50000002 keep=0 mode=fast", "Glider::done: ok=1"});
  const std::string actual = log_of({"Glider::start: obj=50000002 keep=1 mode=slow", "Glider::done: ok=1"});
  const Outcome same = diff(expected, expected, {"--json"});
  EXPECT_EQ(json_at(same, "/verdict") + json_at(same, "/compared") + same.err, "match3");
  const Outcome outcome = diff(expected, actual, {"--json"});
  EXPECT_EQ(json_at(outcome, "/first/expected/function"), "Glider::start");
  EXPECT_EQ(json_at(outcome, "/first/fields"), R"(["keep","mode"])");
  EXPECT_EQ(json_at(outcome, "/first/actual/text"),
            "[2] Glider::start: obj=50000002 keep=00000001 mode=slow");
  EXPECT_THAT(diff(expected, actual), Ends(1, "keep=1 mode='slow'"));
  EXPECT_THAT(diff(expected, actual, {"--unified", "--db", "r.db"}), Ends(1, "Glider::start:"));
  EXPECT_THAT(diff(expected, log_of({"Glider::done: ok=1", "Glider::start: obj=50000002 keep=0 mode=fast"})),
              Ends(1, "Glider::"));
}

TEST_F(OwnFunctions, EveryPartOfALineCounts) {
  for (const auto& [expected, actual] : std::vector<std::pair<std::string, std::string>>{
           {"A::f: obj=1", "A::f: obj=2"},
           {"A::f: x=1.5", "A::f: x=1.51"},
           {"A::f: x=12345678.5", "A::f: x=12355678.5"},
           {"A::f: n=2", "A::f: n=40000003"},
           {"A::f: n=0", "A::f: n=00000001"},
           {"A::f: x_h=3f800000", "A::f: x=2"},
           {"A::f: t=40c3880000000000", "A::f: t=40c3880000000001"},
           {"A::f: t=40c38800`00000000", "A::f: t=40c38800`00000001"},
           {"A::f: at=(1, 2, 3) z=4", "A::f: at=(1, 2, 3) z=5"},
           {"A::f: at=[1 2 3]", "A::f: at=[1 2 4]"},
           {"A::f: x=1 x=2", "A::f: x=1 x=3"},
           {"CMotionInterp::jump: extent=1 at=(1, 2) z=4", "CMotionInterp::jump: extent=1 at=(1, 2) z=5"},
           {"CMotionInterp::jump: extent=1 | z=4", "CMotionInterp::jump: extent=1 | z=5"},
           {"A::f: enter", "A::f: leave"},
           {"glide keep=0", "glide keep=1"},
           {"CMotionInterp::jump: extent=1 stamina=5", "CMotionInterp::jump: extent=1 stamina=6"},
           {"CMotionInterp::jump: extent2=1", "CMotionInterp::jump: extent2=2"}}) {
    EXPECT_EQ(exit_of(expected, expected), 0) << expected;
    EXPECT_EQ(exit_of(expected, actual), 1) << actual;
  }
}

TEST_F(OwnFunctions, OneValueMayBeSpeltInManyWays) {
  for (const auto& [expected, actual] : std::vector<std::pair<std::string, std::string>>{
           {"A::f: n=0000000a", "a__F: N=0xA"},
           {"A::f: n=ffffffff", "A::f: n=-1"},
           {"A::f: x=42b40000", "A::f: x=90.001"},
           {"A::f: x_h=42b40000", "A::f: x_h=42b40001"},
           {"A::f: x_h=0x42B40000", "f: x=90"},
           {"A::f: a=1 b=2 this=0019f860 time=1dbb5572fa9c8fc",
            "A::f: b=2 a=1 this=0a19f000 time=1dbb5572fa9c999"}}) {
    EXPECT_THAT(diff(log_of({expected}), log_of({actual})), Ends(0, "2 calls")) << actual;
  }
}

TEST_F(OwnFunctions, WhatIsNotComparedIsNamed) {
  EXPECT_THAT(diff(log_of({"A::f: a=1 b=2"}), log_of({"A::f: a=1"})),
              Ends(0, "b, which only one side shows"));
  EXPECT_THAT(diff(log_of({"A::f: this=1"}), log_of({"A::f: this=2"})),
              Ends(0, "this, which is taken for an address"));
  EXPECT_THAT(diff(log_of({"A::f: a=1", "A::f: a=1"}), log_of({"A::f: a=1", "A::f:"})),
              Ends(3, "lacks on others"));
  EXPECT_THAT(diff(log_of({"CMotionInterp::jump: arg2=1"}), log_of({"CMotionInterp::jump: arg2=2"})),
              Ends(0, "arg2, which is taken for"));
  const std::string more = log_of({"A::f: a=1", "CMotionTable::DoObjectMotion: motion=1"}),
                    fewer = log_of({"CMotionTable::DoObjectMotion: motion=1"});
  EXPECT_THAT(diff(more, fewer), Ends(0, "A::f, which the actual side is not known to have traced"));
  EXPECT_EQ(diff(more, fewer, {"--traced", "DoObjectMotion,A::f"}).exit, 1);
  EXPECT_EQ(diff(more, "# traced: DoObjectMotion A::f\n" + fewer).exit, 1);
}

TEST_F(OwnFunctions, TheFiltersKnowThem) {
  for (const char* name : {"A::f", "f", "A::*", "x", "A::f.x", "f.X"})
    EXPECT_EQ(exit_of("A::f: x=1", "A::f: x=2", {"--ignore", name}), 0) << name;
  EXPECT_EQ(exit_of("A::f: x=1 speed=1", "A::f: x=1 speed=2", {"--ignore", "speed"}), 0);
  EXPECT_EQ(exit_of("A::f: x=1", "A::f: x=2", {"--only", "DoObjectMotion"}), 0);
  EXPECT_EQ(exit_of("A::f: x=1", "A::f: x=2", {"--only", "A::f"}), 1);
  EXPECT_EQ(exit_of("A::f: obj=1 x=1", "A::f: obj=1 x=2", {"--object", "2"}), 0);
  EXPECT_THAT(diff(log_of({"A::f: x=1"}), log_of({"A::f: x=2"}), {"--ignore", "nonesuch"}),
              Ends(2, "unknown function 'nonesuch'"));
}

TEST_F(OwnFunctions, TaggedLinesAreReadWithTheirClassesAndCuts) {
  write("t.log",
        "probe armed\n[BP1] DoObjectMotion hit#1 motion=0x45000005 speed_h=0x3F800000\n"
        "[BP2] add_to_queue hit#1 motion=0x45000005 num_anims=10\n"
        "0:000> [BP1] DoObjectMotion hit#3 motion=0x44000007 speed=2.5\\n[fcl] px=155.5 n=-1\n"
        "[BP2] add_to_queue hit#4 context_id=0\n");
  EXPECT_EQ(acreplay({"convert", "t.log", "--to", "trace"}).out,
            "[1] CMotionTable::DoObjectMotion: motion=45000005 speed=3f800000\n"
            "[2] MotionTableManager::add_to_queue: motion=45000005 num_anims=0000000a\n"
            "[6] CMotionTable::DoObjectMotion: motion=44000007 speed=40200000\n"
            "[7] fcl: px=155.5 n=ffffffff\n"
            "[8] CMotionInterp::add_to_queue: context_id=00000000\n");
}

TEST_F(OwnFunctions, TaggedLinesAreComparedAloneOrAmongOurs) {
  for (const std::string& before : {std::string(), log_of({})}) {
    for (const std::string line : {"[fcl] seed=0xA9B40031 px=", "[BP4] find_collisions hit#10170 collide="}) {
      EXPECT_EQ(diff(before + line + "0\n", before + line + "0\n").exit, 0) << before << line;
      EXPECT_EQ(diff(before + line + "0\n", before + line + "1\n").exit, 1) << before << line;
      const std::string converted = acreplay({"convert", "a.log", "--to", "trace"}).out;
      EXPECT_EQ(diff(converted, before + line + "1\n").exit, 1) << converted;
    }
  }
  EXPECT_THAT(diff("[fcl] n=1\n[fcl] n=0x45", "[fcl] n=1\n[fcl] n=0x45000005\n"), Ends(0, "may be cut"));
}

TEST_F(OwnFunctions, OtherShapesSpoilAMatchUntilTheyAreDescribed) {
  const std::string expected = log_of({}) + "glide(keep=0) at 1.5\n",
                    actual = log_of({}) + "glide(keep=0) at 2.5\n";
  EXPECT_THAT(diff(expected, actual), Ends(3, "--patterns"));
  EXPECT_THAT(diff(expected, log_of({})), Ends(0, "in a shape that is not read"));
  EXPECT_EQ(diff(expected, actual, {"--patterns", write("skip", "Skip glide(\n")}).exit, 0);
  for (const char* pattern :
       {"Call Glider::glide glide(keep={keep}) at {x}\n", "call {function}(keep={keep}) AT {x}\r\n"}) {
    EXPECT_THAT(diff(expected, expected, {"--patterns", write("own", pattern)}), Ends(0, "2 calls"));
    EXPECT_THAT(diff(expected, actual, {"--patterns", "own"}), Ends(1, "should have x=1.5, not 2.5"));
  }
}

TEST_F(OwnFunctions, APatternCanGiveOneOfOurFunctions) {
  write("own", "Call MotionTableManager::add_to_queue #{hit} queued {motion} x{num_anims} {fields}\n");
  write("q.log", "no #7 queued RunForward x12 obj=0x50000001\n");
  EXPECT_EQ(acreplay({"convert", "q.log", "--to", "trace", "--patterns", "own"}).out,
            "[7] MotionTableManager::add_to_queue: obj=50000001 motion=44000007 num_anims=0000000c\n");
  EXPECT_THAT(acreplay({"check", "q.log", "--patterns", write("bad", "Call {x} queued\n")}),
              Ends(2, "bad:1: a Call names no function"));
}

}  // namespace
}  // namespace acreplay::test
