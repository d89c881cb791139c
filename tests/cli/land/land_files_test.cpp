// The two dats of the land: whole, changed and damaged.
#include "tests/support/cap.h"
#include "tests/support/made_land.h"
#include "tests/support/program.h"

namespace acreplay::test {
namespace {

using testing::HasSubstr;

class LandFilesOnDisk : public ProgramTest {
 protected:
  Outcome on_land(Arguments arguments) const {
    arguments.insert(arguments.end(), {"--land", write("cell.dat", land.cell_dat()), "--data",
                                       write("portal.dat", land.portal_dat())});
    return acreplay(arguments);
  }
  Outcome check_house() const { return on_land({"check", source_path("traces/collision/door-through.tsv")}); }
  void expect_refusal(const Outcome& outcome, const char* words) const {
    EXPECT_EQ(outcome.exit, 2) << outcome;
    EXPECT_THAT(outcome.err, HasSubstr(words));
  }

  // A mesh with no polygons, whose physics tree is a chain of that many levels.
  static std::string chain_mesh(int levels, std::uint32_t node_tag = 0) {
    constexpr std::uint32_t kBothChildren = 0x42506E4E, kLeaf = 0x4C454146;
    const std::string sphere = ByteWriter().zeros(12).number(100.0F).bytes;
    const std::string leaf = packed_words({kLeaf, 0, 0}) + sphere + packed_words({0});
    ByteWriter mesh;
    mesh.u32(kHouse).u32(1).u8(0).u32(1).u32(0).u8(0);
    for (int level = 1; level < levels; ++level) mesh.u32(node_tag != 0 ? node_tag : kBothChildren).zeros(16);
    mesh.text(leaf);
    for (int level = 1; level < levels; ++level) mesh.text(node_tag != 0 ? "" : leaf).text(sphere);
    return mesh.zeros(12).bytes;
  }

  static constexpr std::uint32_t kHouse = 0x01000120, kHall = 0x40500101;
  MadeLand land;
};

TEST_F(LandFilesOnDisk, GiveTheReferencesResults) {
  const Outcome outcome = on_land({"check", source_path("traces/collision/random.tsv"), "--objects",
                                   source_path("decoders/land/land_objects.tsv")});
  EXPECT_EQ(outcome.exit, 0) << outcome;
  EXPECT_THAT(outcome.out, HasSubstr("400 transitions compared"));
}

TEST_F(LandFilesOnDisk, OnlyWhatIsNeededIsRead) {
  for (std::uint32_t room = 0x100; room < 0x2100; ++room) land.cells[0x90900000 | room] = "garbage";
  land.portal[0x02000103] = "garbage";
  EXPECT_EQ(check_house().exit, 0);
}

TEST_F(LandFilesOnDisk, InspectSaysWhatTheCellDatHoldsAndWhatIsDamaged) {
  const Outcome whole = acreplay({"inspect", write("cell.dat", land.cell_dat())});
  EXPECT_EQ(whole.exit, 0) << whole;
  EXPECT_THAT(whole.out, testing::AllOf(HasSubstr("6 landblocks"), HasSubstr("7 rooms"),
                                        HasSubstr("31 static objects")));
  land.cells[kHall].resize(30);
  EXPECT_THAT(acreplay({"inspect", write("cell.dat", land.cell_dat())}).out, HasSubstr("room 0x40500101"));
}

TEST_F(LandFilesOnDisk, EachInTheOthersPlaceIsNamed) {
  const std::string table = source_path("traces/collision/ball.tsv");
  write("cell.dat", land.cell_dat());
  write("portal.dat", land.portal_dat());
  expect_refusal(acreplay({"check", table, "--land", "portal.dat"}), "this one is for --data");
  expect_refusal(acreplay({"check", table, "--land", "cell.dat", "--data", "cell.dat"}),
                 "this one is for --land");
  expect_refusal(acreplay({"check", table, "--land", table}), "this is not a dat file");
}

TEST_F(LandFilesOnDisk, ARoomThatIsCutShortOrAShapeThatIsMissingIsRefused) {
  land.cells[kHall].resize(30);
  expect_refusal(check_house(), "cell.dat: room 0x40500101");
  land = {};
  land.portal.erase(kHouse);
  expect_refusal(check_house(), "0x01000120, which portal.dat lacks");
  land = {};
  land.portal.erase(0x13000000);
  expect_refusal(check_house(), "it lacks the region");
}

TEST_F(LandFilesOnDisk, ANumberThatIsNoneIsRefused) {
  land.cells[0x4050FFFE].replace(16, 4, packed_words({0x7FC00000}));
  expect_refusal(check_house(), "a frame has a number that is none");
}

// Limit: a shape's collision tree 4,096 levels deep
TEST_F(LandFilesOnDisk, ATreeMayBe4096LevelsDeepAndMustHaveItsChildren) {
  const Cap cap;
  land.portal[kHouse] = chain_mesh(4096);
  EXPECT_LT(check_house().exit, 2);
  for (const int levels : {4097, 150'000}) {
    land.portal[kHouse] = chain_mesh(levels);
    expect_refusal(check_house(), "more than 4,096 levels deep");
  }
  constexpr std::uint32_t kOneChild = 0x42506E6E;
  land.portal[kHouse] = chain_mesh(2, kOneChild);
  expect_refusal(check_house(), "lacks a child");
}

TEST_F(LandFilesOnDisk, ADirectoryThatLoopsIsRefused) {
  std::string dat = land.cell_dat();
  const std::uint32_t root = DatArchive(as_bytes(dat), "", DatKind::Cell).header().root;
  dat.replace(root + 4, 62 * 4, packed_words(std::vector(62, root)));
  write("loop.dat", dat);
  expect_refusal(acreplay({"check", source_path("traces/collision/ball.tsv"), "--land", "loop.dat"}),
                 "the directory loops");
  EXPECT_THAT(acreplay({"inspect", "loop.dat"}).out, HasSubstr("the directory loops"));
}

TEST_F(LandFilesOnDisk, AHouseKeepsOutAPlayerWhomItDoesNotAdmit) {
  land.cells[kHall][4] |= 8;
  land.cells[kHall] += packed_words({0x70000009});
  const auto ends_in = [&](const std::string& house, const char* cell) {
    write("in.scn",
          house +
              "spawn 1 table=0x09000001 kind=player cell=0x4050000A pos=33.2,29.95,20.005 heading=30\n"
              "do_motion 1 WalkForward\ntick 60\nexpect Land::Position 1 cell=" +
              cell);
    return on_land({"check", "in.scn"}).exit == 0;
  };
  EXPECT_TRUE(ends_in("spawn 0x70000009 table=none kind=object admits=1\n", "0x40500101"));
  EXPECT_TRUE(ends_in("spawn 0x70000009 table=none kind=object admits=0\n", "0x4050000A"));
  EXPECT_TRUE(ends_in("", "0x4050000A")) << "a house that is not known";
}

}  // namespace
}  // namespace acreplay::test
