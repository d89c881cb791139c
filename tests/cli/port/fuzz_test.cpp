#include <nlohmann/json.hpp>

#include "tests/support/program.h"

namespace acreplay::test {
namespace {

class FuzzFinds : public ProgramTest, public testing::WithParamInterface<const char*> {};

TEST_P(FuzzFinds, TheFaultAndShrinksItToSixLines) {
  const std::string port = faulty_program(GetParam()) + " port";
  const Outcome outcome = acreplay({"fuzz", "--port", port, "-o", "found", "--json"});
  ASSERT_EQ(outcome.exit, 1) << outcome;
  const nlohmann::json first = nlohmann::json::parse(outcome.out)["causes"][0];
  EXPECT_LE(first["lines"], 6) << read(first["file"]);
  EXPECT_EQ(acreplay({"check", first["file"], "--port", port}).exit, 1);
  EXPECT_EQ(acreplay({"check", first["file"], "--port", "acreplay port"}).exit, 0);
}

INSTANTIATE_TEST_SUITE_P(Planted, FuzzFinds,
                         testing::Values("never-truncates", "never-demotes", "default-from-old-style",
                                         "zero-is-a-sign", "hooks-ignore-direction", "turn-waits-a-tick",
                                         "charge-flag-ignored", "raw-for-any-creature",
                                         "hold-key-run-ignored", "stale-stamps-play",
                                         "ready-keeps-the-move-to", "creation-drops-its-move-to",
                                         "glide-prunes-one-report", "player-takes-the-move-tos-rate",
                                         "jump-strips-links-but-keeps-the-queue"));

using Fuzz = ProgramTest;

TEST_F(Fuzz, AFaithfulPortIsNotAccused) {
  const Outcome outcome = acreplay({"fuzz", "--port", "acreplay port", "-o", "found"});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_EQ(shell("ls found").out, "");
}

TEST_F(Fuzz, TheSameSeedFindsTheSame) {
  const Arguments fuzz{"fuzz", "--port",  faulty_program("never-demotes") + " port",
                       "-o",   "found",   "--seed",
                       "9",    "--count", "60"};
  const Outcome first = acreplay(fuzz);
  EXPECT_EQ(first.exit, 1);
  EXPECT_EQ(acreplay(fuzz).out, first.out);
}

TEST_F(Fuzz, ADifferenceThatOnlyRoundingMakesIsDropped) {
  // Frames are 1/32 s long, and each tick ends exactly on one.
  write(
      "data.json",
      R"({"format": "acreplay-motion-data/1", "animations": {"0x3": {"frames": 8, "hooks": [{"frame": 0, "type": 1, "direction": 0}]}},
    "tables": {"0x9": {"default_style": "0x8000003D", "style_defaults": {"0x8000003D": "0x41000003"}, "cycles":
      [{"style": "0x8000003D", "motion": "0x41000003", "anims": [{"id": "0x3", "low": 0, "high": -1, "framerate": 32}]}]}}})");
  write("edge.scn", "spawn 1 table=0x9 kind=object\ntick dt=0.03125\n");
  const std::string port = faulty_program("steps-an-ulp-short") + " port";
  ASSERT_EQ(acreplay({"check", "edge.scn", "--port", port, "--data", "data.json"}).exit, 1);
  const Outcome outcome =
      acreplay({"shrink", "edge.scn", "--port", port, "--data", "data.json", "-o", "small.scn"});
  EXPECT_EQ(outcome.exit, 3);
  EXPECT_THAT(outcome.err, testing::HasSubstr("only rounding"));
  EXPECT_FALSE(exists("small.scn"));
}

TEST_F(Fuzz, SoIsWhichWayToTurnToATargetDeadAstern) {
  write("astern.scn",
        "spawn 0x50000001 table=0x09000001\n"
        "spawn 0x50000002 table=0x09000002 pos=10.49,4.32,0\n"
        "turn_to_object 0x50000001 target=0x50000001\n"
        "turn_to_heading 0x50000001\n"
        "move_to_position 0x50000002 pos=-0.33,2.87,0 speed=1.67 distance=5.12 threshold=3.06 run_rate=1.71\n"
        "tick 20 dt=0.0472\n"
        "turn_to_heading 0x50000001\n"
        "turn_to_heading 0x50000002\n"
        "turn_to_heading 0x50000001\n"
        "move_to_position 0x50000002 pos=5.19,-3.58,0 flags=0x1EB1D speed=1.76 run_rate=2.17\n"
        "tick 33\n");
  const Outcome outcome = acreplay(
      {"shrink", "astern.scn", "--port", faulty_program("computes-in-floats") + " port", "-o", "short.scn"});
  EXPECT_EQ(outcome.exit, 3) << outcome;
  EXPECT_THAT(outcome.err, testing::HasSubstr("only rounding"));
}

TEST_F(Fuzz, ShrinkKeepsToTheFirstOfTwoFaults) {
  write("two.scn",
        "spawn 1 table=0x09000001 kind=player pos=1,2,3\nspawn 2 table=0x09000002\ntick 5\n"
        "do_motion 1 Wave speed=2 hold_key=run\ntick 9\ndo_motion 1 WalkForward speed=2\nprobe 2\n");
  const std::string port =
      R"(acreplay replay {scenario} | sed -E '/DoObjectMotion.*(13000087|45000005)/s/speed=/speed=9/')";
  ASSERT_EQ(acreplay({"shrink", "two.scn", "--port", port, "-o", "small.scn"}).exit, 0);
  EXPECT_THAT(read("small.scn"),
              testing::EndsWith("\nspawn 0x00000001 table=0x09000001\ndo_motion 0x00000001 Wave\n"));
}

TEST_F(Fuzz, ACrashIsShrunkToo) {
  const std::string port = "if grep -q ^jump {scenario}; then exit 7; fi; acreplay replay {scenario}";
  ASSERT_EQ(acreplay({"fuzz", "--port", port, "-o", "found", "--count", "20"}).exit, 1);
  EXPECT_EQ(shell("cut -d' ' -f1 found/the-port-crashed.scn").out, "#\nspawn\njump\n");
}

}  // namespace
}  // namespace acreplay::test
