#include "decoders/io/text.h"

#include <gtest/gtest.h>

#include <array>

namespace acreplay {
namespace {

TEST(Text, NumbersAreWholeOrNothing) {
  EXPECT_EQ(parse_u32("0X1f"), 31U);
  EXPECT_EQ(parse_u32("010"), 10U);
  for (const char* bad : {"", "0x", "-1", "1 ", "4294967296", "1e3"})
    EXPECT_EQ(parse_u32(bad), std::nullopt) << bad;
  EXPECT_EQ(parse_float("+1.5E1"), 15.0F);
  EXPECT_EQ(parse_float("1.5f"), std::nullopt);
}

TEST(Text, PrintableKeepsLettersAndDisarmsTheRest) {
  EXPECT_EQ(printable("caf\u00E9 \U0001F600"), "caf\u00E9 \U0001F600");
  EXPECT_EQ(printable("\x1B[2J\n\xE9"), "\\x1B[2J\\x0A\\xE9");
  EXPECT_EQ(printable("\xC2\x9B"), "\\xC2\\x9B");
}

TEST(Text, SuggestsTheNearestWordOrElseAll) {
  constexpr std::array<std::string_view, 3> kWords{"speed", "style", "turn"};
  EXPECT_EQ(suggest("SPEDE", kWords), "did you mean 'speed'?");
  EXPECT_EQ(suggest("colour", kWords), "use speed, style or turn");
}

TEST(Text, CountsAndQuotes) {
  EXPECT_EQ(counted(1234567, "echo", "echoes"), "1,234,567 echoes");
  EXPECT_EQ(counted(1, "call"), "1 call");
  EXPECT_EQ(from_windows_1252("\x80\xE9"), "\u20AC\u00E9");
}

}  // namespace
}  // namespace acreplay
