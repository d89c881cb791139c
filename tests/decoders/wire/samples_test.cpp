// The sample captures, against what other people's decoders found in them.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "decoders/io/byte_writer.h"
#include "decoders/io/text.h"
#include "tests/support/made_capture.h"
#include "tests/support/program.h"
#include "tests/support/read_capture.h"
#include "tests/support/sha256.h"

namespace acreplay::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

std::string sha256_hex(std::string_view bytes) {
  std::string hex;
  for (const unsigned char byte : sha256(as_bytes(bytes))) hex += fmt::format("{:02x}", byte);
  return hex;
}

std::string digest_of(const std::string& path) {
  std::vector<std::string> lines;
  for (const std::string& message : read_capture(read_bytes(path)).messages)
    lines.push_back(sha256_hex(message) + '\n');
  std::ranges::sort(lines);
  std::string text;
  for (const std::string& line : lines) text += line;
  return sha256_hex(text);
}

class SampleCaptures : public ProgramTest {
 protected:
  void expect_as_published(const std::string& stem) {
    const json expected = json::parse(read_bytes(stem + ".expected.json"));
    const Outcome inspected = acreplay({"inspect", "--json", stem + ".pcap"});
    ASSERT_EQ(inspected.err, "");
    json found = json::parse(inspected.out);
    found["messages"]["digest"] = digest_of(stem + ".pcap");
    for (const char* key : {"frames", "connections", "packets", "checksums", "messages", "opcodes"}) {
      EXPECT_EQ(found[key], expected[key]) << key;
    }
    EXPECT_EQ(found["visits"].size(), 1U);

    const std::string decoded = acreplay({"decode", stem + ".pcap"}).out;
    const std::vector<std::string_view> lines = split(decoded, '\n');
    ASSERT_EQ(lines.size(), expected["decoded"].size() + 1);
    for (std::size_t i = 0; i + 1 < lines.size(); ++i)
      ASSERT_EQ(json::parse(lines[i]), expected["decoded"][i]);
  }
};

TEST_F(SampleCaptures, Session) { expect_as_published(data_path("captures/session")); }

TEST_F(SampleCaptures, Retail) {
  SKIP_WITHOUT_SHARED();
  expect_as_published(shared_path("samples/captures/retail-2017-academy"));
}

TEST_F(SampleCaptures, Ace) {
  SKIP_WITHOUT_SHARED();
  expect_as_published(shared_path("samples/captures/ace-2025-idle"));
}

TEST_F(SampleCaptures, EveryVariantGivesItsRow) {
  const std::string table = read_bytes(data_path("captures/variants/expected.tsv"));
  const std::vector<std::string_view> rows = split(table, '\n');
  ASSERT_GE(rows.size(), 8U);
  constexpr std::array kColumns{"/frames",
                                "/connections",
                                "/packets/c2s",
                                "/packets/s2c",
                                "/packets/duplicate",
                                "/checksums/keyed_ok",
                                "/checksums/keyed_unverifiable",
                                "/checksums/bad",
                                "/messages/c2s",
                                "/messages/s2c",
                                "/messages/incomplete",
                                "/first_packet_us",
                                "/last_packet_us"};
  for (const std::string_view row : std::span(rows).subspan(1, rows.size() - 2)) {
    const std::vector<std::string_view> cells = split(row, '\t');
    SCOPED_TRACE(cells[0]);
    const std::string file = data_path("captures/variants/" + std::string(cells[0]));
    const Outcome outcome = acreplay({"inspect", "--json", file});
    const json found = json::parse(outcome.out);
    for (std::size_t i = 0; i < kColumns.size(); ++i)
      EXPECT_EQ(found[json::json_pointer(kColumns[i])].dump(), cells[i + 1]) << kColumns[i];
    EXPECT_EQ(digest_of(file), cells[14]);
    EXPECT_TRUE(cells[15] == "-" ? outcome.err.empty() : outcome.err.find(cells[15]) != std::string::npos)
        << outcome;
  }
}

TEST_F(SampleCaptures, InspectReadsAsText) {
  write("play.pcap", session_pcap());
  EXPECT_THAT(acreplay({"inspect", "play.pcap"}).out,
              testing::StartsWith(R"(play.pcap: pcap, Ethernet, 465 frames

  time      2026-05-13 08:20:00 UTC, for 67 s
  clients   1, with 1 connection and 1 visit to the world
  packets   77 from the client, 388 from the server; 2 sent again, 2 duplicates, 1 missing
  checksums 465 good
  messages  38 from the client, 365 from the server; 4 in several fragments
  skipped   1 message that lacks a fragment

Visits, as --client numbers them
    1  192.0.2.10:52144  5000E66B Thumika Velvelbex, ACE server, frames 11 to 461, 63 s, logs off

Commonest messages
        192  s2c         0xF74C  UpdateMotion
)"));
}

TEST_F(SampleCaptures, DecodeNarrowsAndWidens) {
  const auto lines = [&](const Arguments& arguments) {
    return std::ranges::count(acreplay(arguments).out, '\n');
  };
  EXPECT_EQ(lines({"decode", session_path(), "--only", "jump,VectorUpdate"}), 3);
  EXPECT_EQ(lines({"decode", session_path(), "--all"}), 403);
  const Outcome misspelt = acreplay({"decode", session_path(), "--only", "UpdateMoton"});
  EXPECT_EQ(misspelt.exit, 2);
  EXPECT_THAT(misspelt.err, HasSubstr("did you mean 'UpdateMotion'"));
}

TEST_F(SampleCaptures, AMalformedMessageIsCountedAndTheRestIsUsed) {
  MadeCapture made;
  made.send_bytes(wire::Direction::ToClient, ByteWriter().u32(0xF74C).u32(7).u16(1).bytes);
  made.send(wire::op::PlayScriptType, wire::PlayScriptType{ObjectId{7}, 1, NAN});
  write("play.pcap", made.pcap());
  const Outcome decoded = acreplay({"decode", "play.pcap"});
  EXPECT_EQ(decoded.exit, 0);
  EXPECT_THAT(decoded.err,
              HasSubstr("play.pcap: frame 1: UpdateMotion ends inside 'movement_seq', at byte 10"));
  EXPECT_TRUE(json::parse(decoded.out)["fields"]["intensity"].is_null());
  EXPECT_EQ(json::parse(acreplay({"inspect", "--json", "play.pcap"}).out)["skipped"]["malformed_messages"],
            1);
}

TEST_F(SampleCaptures, ANameCannotSteerTheTerminal) {
  MadeCapture made;
  made.send(wire::op::CreatePlayer, wire::CreatePlayer{made.player});
  made.send(wire::op::CreateObject,
            wire::CreateObject{.object = made.player, .weenie = {.name = "\x1B[2J\"Eve"}});
  write("play.pcap", made.pcap());
  EXPECT_THAT(acreplay({"inspect", "play.pcap"}).out, HasSubstr("\\x1B[2J\"Eve"));
  EXPECT_EQ(json::parse(
                acreplay({"decode", "play.pcap", "--only", "CreateObject"}).out)["fields"]["weenie"]["name"],
            "\x1B[2J\"Eve");
}

TEST_F(SampleCaptures, ACaptureWithoutTheGameSaysSo) {
  write("other.pcap",
        MadeCapture().send_datagram(wire::Direction::ToServer, "a question for a name server").pcap());
  const Outcome decoded = acreplay({"decode", "other.pcap"});
  EXPECT_EQ(decoded.exit, 2);
  EXPECT_THAT(decoded.err, HasSubstr("no packet of the game is among its 1 frame"));
  EXPECT_THAT(acreplay({"inspect", "other.pcap"}).out, HasSubstr("1 frame of other traffic"));
}

}  // namespace
}  // namespace acreplay::test
