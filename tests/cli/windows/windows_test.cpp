// What only the Windows program does, with cmd.exe for its shell.
#include <chrono>
#include <filesystem>
#include <thread>

#include "decoders/io/input_file.h"
#include "tests/cli/suite/suite_fixture.h"
#include "tests/support/made_play.h"
#include "tests/support/start_program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class OnWindows : public SuiteTest {
 protected:
  Outcome check_with(const std::string& port, const Variables& variables = {}) const {
    return acreplay_as_users_have_it({"check", walk, "--port", port}, variables);
  }

  // odd-port holds its file for as long as it lives.
  bool has_ended(const std::string& holder) const {
    std::error_code error;
    for (int tries = 0; exists(holder) && tries < 500; ++tries) {
      if (std::filesystem::remove(path(holder), error)) return true;
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return false;
  }

  int in_console(const std::string& wish, const std::string& command, const std::string& file) const {
    const std::string nothing = path(write("nothing", ""));
    return start_program({build_path("odd-port"), "in-console", wish, command, file}, path(""),
                         {{"ComSpec", ""}}, {nothing, "NUL", "NUL"});
  }

  const std::string walk = write("walk.scn", kWalk);
};

TEST_F(OnWindows, APortGetsOddPathsThroughCmd) {
  const std::string odd = "it's a&b (\u00E5\u65E5\u672C\U0001F600) ^ !x! %OS%";
  write(odd + "/data.json", read_bytes(source_path("decoders/motion/standin.motion.json")));
  for (const char* port : {"acreplay replay {scenario} --data {data}",
                           R"(acreplay.exe replay "{scenario}" "--data={data}")", "acreplay port"}) {
    const Outcome outcome = acreplay_as_users_have_it(
        {"check", walk, "--data", odd + "/data.json", "--port", port}, {{"TMP", path(odd)}});
    EXPECT_EQ(outcome.exit, 0) << port << outcome;
  }
}

TEST_F(OnWindows, APortMayBeABatchFileNamedWithSlashes) {
  write("my tools/port.cmd", "@echo # traced: State\r\n@acreplay replay %1\r\n");
  EXPECT_EQ(check_with(R"("./my tools/port.cmd" {scenario})").exit, 0);
  write("s/tools/port.cmd", "@acreplay port\r\n");
  write("s/acreplay.ini", "port = {suite}/tools/port.cmd\r\n");
  const Outcome outcome = acreplay_as_users_have_it({"run", "s"});
  EXPECT_THAT(outcome.out, HasSubstr("3 passed")) << outcome;
}

TEST_F(OnWindows, AMissingPortIsNoVerdictAndACrashIsNamed) {
  const Outcome missing = check_with("./no-such-port");
  EXPECT_EQ(missing.exit, 2) << missing;
  EXPECT_THAT(missing.err, HasSubstr("cannot start './no-such-port'"));
  const Outcome crash = check_with("odd-port crash");
  EXPECT_EQ(crash.exit, 1) << crash;
  EXPECT_THAT(crash.out, HasSubstr("exception 0xC0000005 (access violation)"));
}

TEST_F(OnWindows, AHangingPortIsEndedWithItsChild) {
  const Outcome outcome =
      acreplay_as_users_have_it({"check", walk, "--port", "odd-port hang", "--port-timeout", "5"});
  EXPECT_THAT(outcome.out, HasSubstr("did not finish")) << outcome;
  EXPECT_TRUE(has_ended("hang"));
  EXPECT_TRUE(has_ended("child"));
}

TEST_F(OnWindows, CtrlCEndsThePortAndKeepsTheOldOutput) {
  write("out/walk.trace", "old");
  write("hang.cmd", "@odd-port hang\r\n");
  EXPECT_NE(in_console("interrupt", "acreplay replay walk.scn -o out/walk.trace --port hang.cmd", "child"),
            0);
  EXPECT_TRUE(has_ended("hang"));
  EXPECT_TRUE(has_ended("child"));
  EXPECT_EQ(files_under(path("out"), "").size(), 1U);
  EXPECT_EQ(read("out/walk.trace"), "old");
}

TEST_F(OnWindows, AConsoleShowsAnyLetters) {
  write("p\u00E5.scn", kWalk);
  EXPECT_EQ(in_console("show", "acreplay inspect p\u00E5.scn", "screen"), 0);
  EXPECT_THAT(read("screen"), testing::StartsWith("p\u00E5.scn"));
}

TEST_F(OnWindows, WildcardsAreExpandedOnlyWhereFilesGo) {
  for (const char* shard : {"1", "2"})
    run({"--shard", std::string(shard) + "/2", "--label", "b", "--db",
         std::string("shard") + shard + "/r.db"});
  EXPECT_THAT(acreplay({"report", "merge", R"(shard*\*.DB)"}).out, HasSubstr("Merged 2 runs or shards"));
  EXPECT_EQ(acreplay({"check", "s/expected/a/w*.trace", "--input", "w?lk.scn"}).exit, 0);
  EXPECT_THAT(run({"--filter", "w*"}).out, HasSubstr("1 passed")) << "though walk.scn is here";
}

TEST_F(OnWindows, AnOutputThatIsHeldOpenStaysAsItWas) {
  const FileHandle held = InputFile(path(write("out/walk.trace", "old"))).open();
  const Outcome outcome = acreplay({"replay", walk, "-o", "out/walk.trace"});
  EXPECT_THAT(outcome.err, HasSubstr("close any program that has it open")) << outcome;
  EXPECT_EQ(read("out/walk.trace"), "old");
  EXPECT_EQ(files_under(path("out"), "").size(), 1U);
  EXPECT_EQ(acreplay({"replay", walk, "-o", "NUL"}).exit, 0);
}

TEST_F(OnWindows, StandardStreamsCarryAnyBytes) {
  const std::string capture = made_up_tour().pcap();
  ASSERT_NE(capture.find('\x1A'), std::string::npos);
  write("tour.pcap", capture);
  const Outcome piped = acreplay({"decode", "-"}, capture);
  EXPECT_EQ(piped.out, acreplay({"decode", "tour.pcap"}).out);
  EXPECT_THAT(piped.out, testing::AllOf(HasSubstr("}\n"), testing::Not(HasSubstr("\r"))));
}

}  // namespace
}  // namespace acreplay::test
