#include "harness/suite/settings.h"

#include "decoders/io/input_error.h"
#include "tests/cli/suite/suite_fixture.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;
using SettingsFiles = SuiteTest;

std::string complaint_about_case(const std::string& text) {
  try {
    suite::parse_case_settings("x.case", text);
  } catch (const InputError& error) {
    return error.what();
  }
  return "none";
}

TEST_F(SettingsFiles, AMistakeGetsItsLineAndACure) {
  EXPECT_EQ(complaint_about_case("# Slow.\n\nlevle = calls\n"),
            "x.case:3: unknown key 'levle'; did you mean 'level'?");
  for (const auto& [text, complaint] :
       {std::pair("level = behavior", "did you mean 'behaviour'"),
        std::pair("signoff = maybe", "write yes or no"), std::pair("signoff", "write key = value"),
        std::pair("rules = absent.rules", "there is no file absent.rules"),
        std::pair("known_failure = yes", "not the mark"), std::pair("only = add_to_quue", "add_to_queue"),
        std::pair("reason = again", "already set on line 1"), std::pair("tags = a\x1B", "control character"),
        std::pair("tags =", "has no value")}) {
    EXPECT_THAT(complaint_about_case(std::string("reason = one\n") + text),
                testing::AllOf(testing::StartsWith("x.case:2: "), HasSubstr(complaint)));
  }
  write("s/acreplay.ini", "jobs = 2\nprot = x\n");
  EXPECT_THAT(run().err, HasSubstr("s/acreplay.ini:2: unknown key 'prot'; did you mean 'port'?"));
}

TEST_F(SettingsFiles, ReadTheSameHoweverTheyWereSaved) {
  const std::string clean = "level = cycles\ntags = a\ntags = b\nknown_failure = 0123abcd\nsignoff = yes\n";
  std::string utf16 = "\xFF\xFE";
  for (const char c : clean) utf16 += {c, '\0'};
  for (const std::string& text :
       {utf16,
        std::string("\xEF\xBB\xBFLEVEL\xC2\xA0=\tCYCLES\r\n\r\n; Note.\r\nTAGS=A, B # Two.\r\nKnown-Failure "
                    "= \"0123ABCD\"\r\nSIGNOFF = TRUE")}) {
    EXPECT_EQ(suite::write_case_settings(suite::parse_case_settings("x.case", text)), clean);
  }
}

TEST_F(SettingsFiles, APathMayHoldSpacesAndHashes) {
  write("C# port/my #rules", "");
  const suite::CaseSettings settings = suite::parse_case_settings(
      path("x.case"), "rules = \"c# port\\my #rules\" # Ours.\nreason = see #12\n");
  EXPECT_TRUE(std::filesystem::equivalent(settings.compare.rules.value(), path("C# port/my #rules")));
  EXPECT_EQ(settings.reason, "see #12");
  EXPECT_EQ(suite::parse_suite_settings("my suite/acreplay.ini", "port = {suite}/p --x").compare.port,
            kOnWindows ? R"("my suite"/p --x)" : "'my suite'/p --x");
}

}  // namespace
}  // namespace acreplay::test
