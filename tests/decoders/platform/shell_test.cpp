#include "decoders/platform/shell.h"

#include <gtest/gtest.h>

namespace acreplay {
namespace {

TEST(ShellWords, AreQuotedOnlyIfTheyMustBe) {
  EXPECT_EQ(shell_word("a/b.scn", Shell::Sh), "a/b.scn");
  EXPECT_EQ(shell_word("it's $HOME", Shell::Sh), R"('it'\''s $HOME')");
  EXPECT_EQ(shell_word(R"(C:\logs\a.log)", Shell::Cmd), R"(C:\logs\a.log)");
  EXPECT_EQ(shell_word("it's a&b", Shell::Cmd), R"("it's a&b")");
  EXPECT_EQ(shell_word("", Shell::Cmd), R"("")");
}

TEST(ShellWords, KeepFromCmdWhatItsQuotesDoNot) {
  EXPECT_EQ(shell_word("%PATH% x", Shell::Cmd), R"("%%cd:~,%PATH%%cd:~,% x")");
  EXPECT_EQ(shell_word("100%", Shell::Cmd), R"("100%")");
  EXPECT_EQ(shell_word(R"(say "a&b")", Shell::Cmd), R"("say "\^""a&b"\^")");
  EXPECT_EQ(shell_word(R"(my folder\)", Shell::Cmd), R"("my folder\\")");
}

TEST(ShellWords, SuitTheQuotesThatTheyStandIn) {
  const auto filled = [](std::string_view command) {
    return fill_in_command(command, {{"{x}", "a b"}}, Shell::Cmd);
  };
  EXPECT_EQ(filled("port {x}"), R"(port "a b")");
  EXPECT_EQ(filled(R"(port "--in={x}")"), R"(port "--in=a b")");
  EXPECT_EQ(filled(R"("C:\it's\port" ^" {x})"), R"("C:\it's\port" ^" "a b")");
}

TEST(ShellWords, AWindowsProgramGetsItsArgumentAsItWas) {
  EXPECT_EQ(windows_argument(R"(a\b "c\" d\)"), R"("a\b \"c\\\" d\\")");
}

TEST(ShellWords, OnlyTheProgramsSlashesAreTurnedForCmd) {
  EXPECT_EQ(with_program_for_cmd(" ./bin/port /q a/b"), R"( .\bin\port /q a/b)");
  EXPECT_EQ(with_program_for_cmd(R"("my suite"/port|more /c)"), R"("my suite"\port|more /c)");
}

}  // namespace
}  // namespace acreplay
