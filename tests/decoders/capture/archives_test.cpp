// Compressed files, archives and folders, through the real program.
#include <filesystem>

#include "tests/support/made_archive.h"
#include "tests/support/program.h"
#include "tests/support/read_capture.h"

namespace acreplay::test {
namespace {

class Archives : public ProgramTest {
 protected:
  Outcome inspect(const std::string& bytes) const { return acreplay({"inspect", write("input", bytes)}); }

  void expect_session_in(const std::string& bytes) const {
    const Outcome outcome = acreplay({"decode", write("input", bytes)});
    EXPECT_EQ(outcome.err, "");
    EXPECT_GT(outcome.out.size(), 100'000U);
    EXPECT_TRUE(outcome.out == acreplay({"decode", session_path()}).out);
  }

  static void expect_refusal(const Outcome& outcome, const std::string& cause) {
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause));
  }
};

TEST_F(Archives, Gzip) {
  expect_session_in(gzipped(session_pcap()));
  expect_session_in(gzipped(read_bytes(data_path("captures/variants/pcapng.pcapng"))));
  expect_session_in(gzipped(session_pcap().substr(0, 999)) + gzipped(session_pcap().substr(999)) +
                    std::string(512, '\0'));
}

TEST_F(Archives, ACaptureInAnyFolderBesideOtherFiles) {
  const Members members{
      {"read me.txt", "hello"}, {"empty", ""}, {"day one/play.bin", session_pcap()}, {"z.pcap", "not one"}};
  expect_session_in(packed("zip", members));
  expect_session_in(packed("7zip", members));
  expect_session_in(gzipped(packed("ustar", members)));
}

TEST_F(Archives, OneInsideAnother) {
  expect_session_in(
      packed("7zip", {{"inner.zip", packed("zip", {{"play.pcap.gz", gzipped(session_pcap())}})}}));
}

TEST_F(Archives, OnStandardInput) {
  EXPECT_THAT(acreplay({"inspect", "-"}, packed("7zip", {{"a", session_pcap()}})).out,
              testing::HasSubstr("465 frames"));
}

TEST_F(Archives, SeveralCapturesHaveALineEachAndAreSummed) {
  for (const char* format : {"zip", "7zip"}) {
    const Outcome outcome =
        inspect(packed(format, {{"a.pcap", session_pcap()}, {"café.pcap", session_pcap()}}));
    EXPECT_THAT(outcome.out, testing::HasSubstr("input: 2 captures, Ethernet, 930 frames"));
    EXPECT_THAT(outcome.out, testing::HasSubstr("  input/café.pcap: 465 frames, 403 messages"));
    EXPECT_THAT(acreplay({"decode", "input"}).out,
                testing::StartsWith(R"({"capture":"input/a.pcap","frame":11,)"));
    expect_refusal(acreplay({"scrub", "input", "-o", "out.pcap"}), "it holds 2 captures");
  }
}

TEST_F(Archives, WhatPrecedesACutIsUsed) {
  for (const std::string& whole : {gzipped(session_pcap()), packed("zip", {{"a.pcap", session_pcap()}})}) {
    const Outcome outcome = inspect(whole.substr(0, whole.size() * 3 / 4));
    EXPECT_EQ(outcome.exit, 0);
    EXPECT_THAT(outcome.err, HoldsPattern("input.*: frame 3[0-9][0-9]: .*truncated")) << outcome;
  }
}

TEST_F(Archives, AWrongCrcIsReported) {
  std::string bytes = gzipped(session_pcap());
  bytes[bytes.size() - 6] ^= 1;
  EXPECT_THAT(inspect(bytes).err, testing::HasSubstr("the gzip data is damaged"));
}

TEST_F(Archives, OneThatGivesNothingSaysWhy) {
  expect_refusal(inspect(packed("zip", {{"notes.txt", "hello"}})), "it holds no capture");
  expect_refusal(inspect(packed("zip", {{"a.pcap", session_pcap()}}, "secret")), "needs a password");
  expect_refusal(inspect(packed("7zip", {{"a.pcap", session_pcap()}}).substr(0, 5000)),
                 "truncated or damaged");
}

TEST_F(Archives, AFolderIsReadPastBadFilesAndLoops) {
  SKIP_ON_WINDOWS("MinGW cannot make the symbolic link");
  write("logs/a.pcap", session_pcap());
  write("logs/b.pcap", session_pcap().substr(0, 9));
  write("logs/deep/c.gz", gzipped(session_pcap()));
  write("logs/notes.txt", "hello");
  std::filesystem::create_directory_symlink("..", path("logs/deep/up"));
  const Outcome outcome = acreplay({"inspect", "logs"});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, testing::HasSubstr("logs: 2 captures"));
  EXPECT_THAT(outcome.err, testing::HasSubstr("logs/b.pcap: its header cannot be read"));
  EXPECT_THAT(outcome.err, testing::HasSubstr("logs/deep/up: this leads in a loop"));
}

}  // namespace
}  // namespace acreplay::test
