#include "decoders/trace/trace_writer.h"
#include "tests/support/program.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class ReplayCommand : public ProgramTest {
 protected:
  const std::string walk =
      write("walk.scn", "spawn 1 table=0x09000001\ndo_motion 1 WalkForward\ntick 30\nprobe 1\n");
  const std::string endless =
      write("endless.scn", "spawn 1 table=0x09000001\ndo_motion 1 WalkForward speed=1e30\ntick 9000000\n");

  std::string files() const { return shell("ls -A").out; }
};

TEST(FloatText, IsThatOfCButNeverEightBareDigits) {
  EXPECT_EQ(float_text(0.65F), "0.649999976");
  EXPECT_EQ(float_text(-2.98023224e-08F), "-2.98023224e-08");
  EXPECT_EQ(float_text(-0.0F), "0");
  EXPECT_EQ(float_text(40000000.0F), "40000000.0");
}

TEST_F(ReplayCommand, WritesTheTraceAndSaysWhatDataItUsed) {
  const Outcome outcome = acreplay({"replay", "-"}, read(walk));
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, testing::StartsWith("[1] CSequence::clear_animations: obj=00000001 tick=0\n"));
  EXPECT_THAT(outcome.err, HasSubstr("stand-in"));
  EXPECT_EQ(acreplay({"replay", walk, "-o", "out.trace"}).out, "");
  EXPECT_EQ(read("out.trace"), outcome.out);
  EXPECT_EQ(acreplay({"replay", walk, "--quiet"}).out, "");
}

TEST_F(ReplayCommand, TakesDataFromAFileAFolderOrAVariable) {
  const std::string expected = acreplay({"replay", walk}).out;
  const std::string& dat = standin_dat_path();
  const std::string folder = dat.substr(0, dat.rfind('/'));
  ASSERT_EQ(acreplay({"convert", dat, "--to", "motion-json", "-o", "dat.json"}).exit, 0);
  for (const std::string& command :
       {"acreplay replay walk.scn --data " + folder, "ACREPLAY_DATA=" + dat + " acreplay replay walk.scn",
        "ACDREAM_DAT_DIR=" + folder + " acreplay replay walk.scn",
        std::string("ACREPLAY_DATA=gone acreplay replay walk.scn --data dat.json")}) {
    const Outcome outcome = shell(command);
    EXPECT_EQ(outcome.out, expected) << command;
    EXPECT_EQ(outcome.err, "") << command;
  }
  EXPECT_THAT(shell("ACDREAM_DAT_DIR=gone acreplay replay walk.scn").err,
              HasSubstr("gone (from ACDREAM_DAT_DIR): no such file"));
}

TEST_F(ReplayCommand, SaysWhereRetailWouldHaveHung) {
  const Outcome outcome = acreplay({"replay", "-", "--quiet"},
                                   "spawn 1 table=0x09000001\ndo_motion 1 WalkForward speed=1e38\ntick\n");
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.err, HasSubstr("standard input:3: an animation looped"));
}

TEST_F(ReplayCommand, RefusesWhatIsNoInput) {
  const std::vector<std::pair<std::string, std::string>> cases{{"gone.scn", "no such file"},
                                                               {write("empty.scn", ""), "the file is empty"},
                                                               {"/bin/sh", "not a capture, log"},
                                                               {write("a.json", "{}"), "nothing to replay"}};
  for (const auto& [file, complaint] : cases) {
    const Outcome outcome = acreplay({"replay", file});
    EXPECT_EQ(outcome.exit, 2) << file;
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(file), HasSubstr(complaint)));
  }
  EXPECT_THAT(acreplay({"replya"}).err, HasSubstr("did you mean 'replay'?"));
}

TEST_F(ReplayCommand, AFailureLeavesTheOldOutputAndNoScratchFile) {
  write("out.trace", "old");
  write("bad.scn", read(walk) + "probe 2\n");
  const std::string before = files();
  EXPECT_EQ(acreplay({"replay", "bad.scn", "-o", "out.trace"}).exit, 2);
  EXPECT_EQ(acreplay({"replay", walk, "-o", walk}).exit, 2);
  EXPECT_EQ(read("out.trace"), "old");
  EXPECT_EQ(files(), before);
}

TEST_F(ReplayCommand, ASignalLeavesTheOldOutputAndNoScratchFile) {
  SKIP_ON_WINDOWS(
      "there is no SIGTERM and no ulimit; OnWindows.CtrlCEndsThePortAndKeepsTheOldOutput stands for this");
  write("out.trace", "old");
  const std::string before = files();
  EXPECT_EQ(shell("ulimit -f 1; acreplay replay walk.scn -o out.trace").exit, 2);
  const Outcome stopped = shell(
      "acreplay replay endless.scn -o out.trace & until [ -s .acreplay-* ]; do sleep 0.01; done; kill $!; "
      "wait $!");
  EXPECT_EQ(stopped.exit, 128 + 15);
  EXPECT_EQ(read("out.trace"), "old");
  EXPECT_EQ(files(), before);
}

TEST_F(ReplayCommand, AFullDiskIsAnErrorAndAClosedPipeIsNot) {
  EXPECT_THAT(shell("acreplay replay walk.scn >/dev/full").err, HasSubstr("No space left"));
  EXPECT_EQ(shell("acreplay replay endless.scn | head -n 1").err, "");
}

TEST_F(ReplayCommand, InspectCountsAScenario) {
  EXPECT_THAT(acreplay({"inspect", walk}).out, HasSubstr("30 ticks, 1.00 s"));
  EXPECT_THAT(acreplay({"inspect", source_path("decoders/motion/standin.motion.json")}).out,
              HasSubstr("0x09000002  4 styles, 9 cycles, 2 modifiers, 13 links; 1 animation missing"));
}

}  // namespace
}  // namespace acreplay::test
