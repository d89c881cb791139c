#include "decoders/io/line_reader.h"

#include <gmock/gmock.h>

#include "decoders/io/input_error.h"

namespace acreplay {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;

std::vector<std::string> lines_of(const std::string& bytes) {
  LineReader reader("test", bytes);
  std::vector<std::string> lines;
  while (const auto line = reader.next()) lines.emplace_back(*line);
  return lines;
}

std::string utf16(std::u16string_view text, bool little) {
  std::string bytes;
  for (const char16_t unit : text) {
    const std::array<char, 2> halves{static_cast<char>(unit >> 8), static_cast<char>(unit)};
    bytes += {halves[little ? 1 : 0], halves[little ? 0 : 1]};
  }
  return bytes;
}

TEST(LineReader, ReadsEveryKindOfLineEnd) {
  for (const std::string end : {"\n", "\r\n", "\r", "\r\r\n"}) {
    EXPECT_THAT(lines_of(std::string("a").append(end).append(end).append("b")), ElementsAre("a", "", "b"));
  }
}

TEST(LineReader, ReadsUtf16WithOrWithoutAMark) {
  for (const bool little : {true, false}) {
    EXPECT_THAT(lines_of(utf16(u"\uFEFFcaf\u00E9 \U0001F600\r\nb", little)),
                ElementsAre("caf\u00E9 \U0001F600", "b"));
    EXPECT_THAT(lines_of(utf16(u"tick 3\n", little) + "x"), ElementsAre("tick 3"));
  }
  EXPECT_THAT(lines_of("\xEF\xBB\xBFtick\n"), ElementsAre("tick"));
}

TEST(LineReader, ALineEndOrCharacterMayStraddleTwoBlocks) {
  for (std::size_t length = 65530; length < 65540; ++length) {
    const std::string first(length, 'x');
    EXPECT_THAT(lines_of(first + "\r\ny\r\n"), ElementsAre(first, "y"));
    const std::u16string wide(length / 2, u'x');
    EXPECT_THAT(lines_of(utf16(wide + u"\U0001F600", true)),
                ElementsAre(first.substr(0, length / 2) + "\U0001F600"));
  }
}

TEST(LineReader, NamesUtf32) { EXPECT_THROW(lines_of("\xFF\xFE\0\0a\0\0\0"s), InputError); }

}  // namespace
}  // namespace acreplay
