// Wrong files, damage, and layouts that the stand-in does not have.
#include <random>

#include "decoders/dat/archive.h"
#include "decoders/dat/portal_dat.h"
#include "decoders/dat/read_record.h"
#include "decoders/io/byte_writer.h"
#include "tests/support/program.h"
#include "tests/support/small_dat.h"
#include "tests/support/standin_dat.h"

namespace acreplay::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Words = std::vector<std::uint32_t>;

void put_word(std::string& bytes, std::size_t at, std::uint32_t word) {
  for (std::size_t i = 0; i < 4; ++i) bytes.at(at + i) = static_cast<char>(word >> (8 * i));
}

class DatDamage : public ProgramTest {
 protected:
  static constexpr TableId kHuman{0x09000001}, kDoor{0x09000202};
  std::string bytes = read_bytes(standin_dat_path());
  std::vector<std::string> warnings;

  PortalDat open() {
    return {as_bytes(bytes), "x.dat", [this](const std::string& warning) { warnings.push_back(warning); }};
  }
  DatEntry entry(std::uint32_t id) const { return DatArchive(as_bytes(bytes), "").find(DatId{id}).value(); }
  std::uint32_t root() const { return DatArchive(as_bytes(bytes), "").header().root; }
};

TEST_F(DatDamage, EachWrongFileIsNamed) {
  const std::vector<std::tuple<std::size_t, std::uint32_t, std::string>> changes{
      {0x14C, 2, "client_cell_1.dat"},  {0x14C, 3, "client_local_English.dat"},
      {0x14C, 9, "unknown data set 9"}, {0x150, 0x69466948, "client_highres.dat"},
      {0x144, 4, "block size"},         {0x160, 0x7FFFFC00, "directory node at byte 0x7FFFFC00"}};
  for (const auto& [at, word, message] : changes) {
    std::string changed = bytes;
    put_word(changed, at, word);
    const Outcome outcome =
        acreplay({"replay", write("s.scn", "tick"), "--data", write("wrong.dat", changed)});
    EXPECT_EQ(outcome.exit, 2);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("wrong.dat"), HasSubstr(message)));
  }
  put_word(bytes, 0x140, 0);
  put_word(bytes, 0x12C, 0x5442);
  EXPECT_THAT(acreplay({"inspect", write("old.dat", bytes)}).err, HasSubstr("before mid-2005"));
}

TEST_F(DatDamage, ABrokenChainCostsOnlyItsOwnFileAndIsToldOnce) {
  const std::uint32_t first_block = entry(raw(kHuman)).offset;
  for (const auto& [link, message] : {std::pair{0U, "ends its chain"},
                                      {0x80000400, "free block"},
                                      {0x7FFFFC00, "outside the dat"},
                                      {first_block, "byte"}}) {
    warnings.clear();
    put_word(bytes, first_block, link);
    const PortalDat dat = open();
    EXPECT_EQ(dat.table(kHuman), nullptr);
    EXPECT_EQ(dat.table(kHuman), nullptr);
    EXPECT_NE(dat.table(kDoor), nullptr);
    EXPECT_THAT(warnings,
                ElementsAre(AllOf(HasSubstr("x.dat: motion table 0x09000001"), HasSubstr(message))));
  }
}

TEST_F(DatDamage, ADirectoryThatLoopsIsRefusedAndItsOtherBranchesUsed) {
  put_word(bytes, root() + 4, root());
  const PortalDat dat = open();
  EXPECT_EQ(dat.mesh(MeshId{0x01000001}), nullptr);
  EXPECT_NE(dat.combat_table(CombatTableId{0x30000000}), nullptr);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("the directory loops")));
  const Outcome outcome = acreplay({"inspect", write("loop.dat", bytes)});
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("the directory loops"), HasSubstr("1 combat table")));
}

TEST_F(DatDamage, ACutFileSaysWhereItEnds) {
  bytes.resize(bytes.size() - 1024);
  EXPECT_NE(open().table(kDoor), nullptr);
  EXPECT_THAT(warnings.at(0), HasSubstr("byte 2779136: the dat is cut short, from 2780160 bytes"));
}

TEST_F(DatDamage, ARecordThatDoesNotFitItsLayoutIsNamed) {
  for (const auto& [file, message] : std::vector<std::pair<Words, std::string>>{
           {{0x03000001, 0, 0, 1, 1, 27, 0}, "byte 20 of 28: unknown hook type 27"},
           {{0x03000001, 0, 0, 0xFFFFFFFF}, "ends inside its poses"},
           {{0x03000001, 0, 0xFFFFFFFF, 1, 0}, "ends inside its poses"},
           {{0x03000001, 0, 0, 1, 0, 0}, "4 bytes left over"}}) {
    bytes = small_dat({packed_words(file)});
    EXPECT_EQ(open().animation(AnimId{0x03000001}), nullptr);
    EXPECT_THAT(warnings.back(), HasSubstr(message));
  }
}

TEST_F(DatDamage, ACompressedFileIsRefusedByName) {
  bytes = small_dat({packed_words({0x30000001, 0})});
  put_word(bytes, root() + 256 + 4, 1);
  EXPECT_EQ(open().combat_table(CombatTableId{0x30000001}), nullptr);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("combat table 0x30000001: it is compressed")));
}

TEST_F(DatDamage, AVeryLongChainOfBspNodesIsWalked) {
  constexpr int kDepth = 100'000;
  std::string mesh = packed_words({0x01000001, 2}) + '\0' + packed_words({1, 0, 0, 0, 0}) + '\0';
  for (int i = 0; i < kDepth; ++i) mesh += packed_words({0x42506E6E, 0, 0, 0, 0});
  mesh += packed_words({0x4C454146, 0}) + std::string(std::size_t{kDepth} * 20, '\0');
  bytes = small_dat({mesh});
  EXPECT_NE(open().mesh(MeshId{0x01000001}), nullptr) << testing::PrintToString(warnings);
}

TEST_F(DatDamage, TheNumberingIsThatWhichHoldsMoreCommands) {
  const auto with_link_to = [&](std::uint32_t motion) {
    bytes = small_dat({packed_words({0x09000001, 0x8000003D, 0, 0, 0, 1, 0x003D0003, 1, motion, 0})});
    return open().detected_numbering();
  };
  EXPECT_EQ(with_link_to(0x43000115), Numbering::Of2013);
  EXPECT_EQ(with_link_to(0x8000013B), Numbering::Late);
  EXPECT_EQ(with_link_to(0x44000007), std::nullopt);
  EXPECT_EQ(open().numbering(), Numbering::Late);
}

TEST_F(DatDamage, ScrambledRecordsAreParsedOrRefusedWithOneWarning) {
  std::mt19937 random(1);
  const std::string whole = bytes;
  const DatArchive archive(as_bytes(whole), "");
  std::size_t refused = 0;
  for (const std::uint32_t id :
       {0x01000010U, 0x01000011U, 0x02000002U, 0x0300F002U, 0x09000002U, 0x0E000007U}) {
    const std::vector<std::uint8_t> stored = archive.read(archive.find(DatId{id}).value());
    for (int round = 0; round < 200; ++round) {
      std::string file(stored.begin(), stored.end());
      for (int i = 0; i < 3; ++i) file[4 + random() % (file.size() - 4)] = static_cast<char>(random());
      bytes = small_dat({file});
      warnings.clear();
      open().verify(DatId{id});
      ASSERT_LE(warnings.size(), 1U);
      refused += warnings.size();
    }
  }
  EXPECT_GT(refused, 100U);
}

TEST_F(DatDamage, InspectDescribesAWholeDat) {
  const Outcome outcome = acreplay({"inspect", standin_dat_path()});
  EXPECT_EQ(outcome.exit, 0);
  EXPECT_THAT(outcome.out, AllOf(HasSubstr("3 tables, 148 animations"), HasSubstr("2 setups, 9 meshes"),
                                 HasSubstr("all 163 of those"), HasSubstr("none found")));
  EXPECT_THAT(acreplay({"inspect", standin_dat_path(), "--json"}).out, HasSubstr("\"files\": 2002"));
}

TEST_F(DatDamage, TheDatIsFoundInItsFolderInAnyLetterCase) {
  write("game/CLIENT_Portal.DAT", "");
  EXPECT_EQ(find_dat(path("game"), "client_portal.dat"), path("game/CLIENT_Portal.DAT"));
  EXPECT_THROW(find_dat(path(""), "client_portal.dat"), InputError);
}

}  // namespace
}  // namespace acreplay::test
