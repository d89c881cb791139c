// The limits of game data, and of tables of transitions.
#include "decoders/io/text.h"
#include "tests/cli/limits/limit_fixture.h"
#include "tests/support/made_land.h"

namespace acreplay::test {
namespace {

class DataLimits : public Limits {
 protected:
  static constexpr std::uint32_t kHall = 0x40500101;

  Outcome inspect(const std::string& file) const { return acreplay({"inspect", file}); }

  Outcome check_on(const std::string& cell_dat) const {
    const std::string table = source_path("traces/collision/door-through.tsv");
    return acreplay({"check", table, "--land", write("cell.dat", cell_dat), "--data",
                     write("portal.dat", MadeLand().portal_dat())});
  }

  // With nodes that hold no entry above its root.
  static std::string deepened(std::string dat, int levels) {
    constexpr std::size_t kRootAt = 0x160, kBlock = 256, kBlocksOfANode = 7;
    for (; levels > 1; --levels) {
      const auto start = static_cast<std::uint32_t>(dat.size());
      dat.resize(start + kBlocksOfANode * kBlock);
      for (std::uint32_t at = start; at + kBlock < dat.size(); at += kBlock)
        dat.replace(at, 4, ByteWriter().u32(at + kBlock).bytes);
      dat.replace(start + 4, 4, dat.substr(kRootAt, 4)).replace(kRootAt, 4, packed_words({start}));
    }
    return dat;
  }

  // One of the built-in tables, with other values in its first row.
  std::string table_with(const std::string& name,
                         const std::map<std::string_view, std::string>& changes) const {
    const std::string text = read_bytes(source_path("traces/collision/" + name + ".tsv"));
    const std::vector<std::string_view> lines = split(text, '\n'), values = split(lines[2], '\t');
    std::string table = std::string(lines[1]) + '\n';
    for (std::size_t at = 0; const std::string_view column : split(lines[1], '\t')) {
      table += (changes.contains(column) ? changes.at(column) : std::string(values[at])) + '\t';
      ++at;
    }
    table.back() = '\n';
    return write("t.tsv", table);
  }

  const std::string json_start = R"({"format": "acreplay-motion-data/1", "tables": )";
};

// Limit: a motion JSON of 128 MiB
TEST_F(DataLimits, TheSizeOfAMotionJson) {
  expect_refusal(inspect(padded(json_start + '\n', (128 << 20) + 1)), "input: larger than 134,217,728 bytes");
}

// Limit: 8,000,000 values in a motion JSON
// Limit: values nested 32 deep in a motion JSON
TEST_F(DataLimits, ValuesInAMotionJson) {
  expect_refusal(inspect(write("input", json_start + repeated("[\n", 99))),
                 "input:32: values are nested more than 32");
  expect_refusal(inspect(write("input", json_start + '[' + repeated(repeated("0,", 1000) + '\n', 8001))),
                 "input:8000: it has more than 8,000,000 values");
}

// Limit: 100,000 frames in an animation of a motion JSON
TEST_F(DataLimits, FramesOfAnAnimation) {
  const std::string start = json_start + R"({}, "animations": {"0x03000001": {"frames": )";
  expect_taken(inspect(write("input", start + "100000}}}")));
  expect_refusal(inspect(write("input", start + "100001}}}")), "frames");
}

// Limit: 16 MiB for one file inside a dat
TEST_F(DataLimits, AFileInADat) {
  const auto with_large = [](std::string dat, std::uint32_t id) {
    const std::size_t entry = dat.rfind(packed_words({0, id}));
    dat.replace(entry + 12, 4, packed_words({(16 << 20) + 1})).resize(17 << 20);
    return dat;
  };
  const std::string dat =
      small_dat({packed_words({0x03000001, 0, 0, 0}), packed_words({0x03000002, 0, 0, 0})});
  const Outcome outcome = inspect(write("input", with_large(dat, 0x03000002)));
  expect_taken(outcome);
  EXPECT_THAT(outcome.out + outcome.err, HoldsPattern("0x03000002.*16777217 bytes"));
  EXPECT_THAT(outcome.out + outcome.err, testing::Not(testing::HasSubstr("0x03000001")));
  expect_refusal(check_on(with_large(MadeLand().cell_dat(), kHall)), "cell.dat: room 0x40500101");
}

// Limit: a dat's directory 8 levels deep
TEST_F(DataLimits, TheDirectoryOfADat) {
  EXPECT_EQ(check_on(deepened(MadeLand().cell_dat(), 8)).exit, 0);
  expect_refusal(check_on(deepened(MadeLand().cell_dat(), 9)), "more than 8 levels deep");
  const Outcome outcome =
      inspect(write("input", deepened(small_dat({packed_words({0x03000001, 0, 0, 0})}), 9)));
  expect_taken(outcome);
  EXPECT_THAT(outcome.out + outcome.err, testing::HasSubstr("the directory is more than 8 levels deep"));
}

// Limit: a coordinate in the land's dats from -100,000 to 100,000
TEST_F(DataLimits, ACoordinateOfTheLand) {
  const auto with_object_at = [&](float y) {
    MadeLand land;
    land.cells[0x4050FFFE].replace(16, 4, ByteWriter().number(y).bytes);
    return check_on(land.cell_dat());
  };
  expect_taken(with_object_at(-100'000));
  expect_refusal(with_object_at(-100'001), "a frame has a number that is none, or is over 100,000");
}

// Limit: 500,000 rows in a table of transitions
TEST_F(DataLimits, RowsOfATable) {
  SKIP_UNLESS_CAPPED();
  cap.emplace(Cap::Amounts{.mebibytes = 1536, .seconds = 20});
  table_with("ball", {});
  expect_refusal(inspect(made_by(R"sh(head -n 1 t.tsv; yes "$(tail -n 1 t.tsv)" | head -n 500001)sh")),
                 "input:500002: the table has over 500,000 rows");
}

// Limit: 1,000 columns in a table
TEST_F(DataLimits, ColumnsOfATable) {
  const std::string table = read(table_with("ball", {}));
  const std::size_t row = table.find('\n') + 1, own = split(table.substr(0, row), '\t').size();
  const auto with_columns = [&](std::size_t count) {
    std::string names;
    for (std::size_t column = own; column < count; ++column) names += 'c' + std::to_string(column) + '\t';
    return inspect(write("input", names + table.substr(0, row) + names + table.substr(row)));
  };
  expect_taken(with_columns(1000));
  expect_refusal(with_columns(1001), "input:1: the table has over 1,000 columns");
}

// Limit: 10,000 rows in a table of objects
TEST_F(DataLimits, RowsOfObjects) {
  made_by(R"sh(printf 'id\tsetup\tscale\tstate\tcreature\tcell\tx\ty\tz\theading\n'
               seq 10001 | sed 's/$/\t02000100\t1\t400\t1\t40500019\t84\t12\t20\t0/')sh");
  expect_refusal(acreplay({"check", table_with("ball", {}), "--objects", "input"}),
                 "input:10002: the table has over 10,000 objects");
}

// Limit: a number in a table from -100,000 to 100,000
// Limit: a scale from 0.01 to 100
TEST_F(DataLimits, NumbersInATable) {
  expect_taken(inspect(table_with("ball", {{"dx", "-100000"}, {"dy", "100000"}, {"scale", "100"}})));
  expect_taken(inspect(table_with("ball", {{"scale", "0.01"}})));
  for (const auto& [column, value] :
       {std::pair{"dx", "-100001"}, {"dy", "100001"}, {"scale", "0.009"}, {"scale", "101"}})
    expect_refusal(inspect(table_with("ball", {{column, value}})), "t.tsv:2: ");
}

// Limit: 10,000 slices in one move, which is 4.8 km for a human
// Limit: 50 rings in one placing
TEST_F(DataLimits, SlicesAndRings) {
  const auto expect_too_many = [&](const std::string& table) {
    expect_refusal(acreplay({"check", table}), "t.tsv:2: this is too long: it needs over 10,000 slices");
    const Outcome replayed =
        shell("acreplay convert t.tsv --to scenario -o t.scn && acreplay replay t.scn --quiet");
    EXPECT_EQ(replayed.exit, 0) << replayed;
    EXPECT_THAT(replayed.err, HoldsPattern("warning: t.scn:.*transition"));
  };
  expect_taken(acreplay({"check", table_with("acute-corner", {{"dx", "0"}, {"dy", "4790"}})}));
  expect_too_many(table_with("acute-corner", {{"dx", "0"}, {"dy", "4810"}}));
  // A human's radius is 0.48 m, and the rings of a small object reach 2 m.
  expect_taken(acreplay({"check", table_with("place-in-wall", {{"y", "10"}, {"scale", "0.084"}})}));
  expect_too_many(table_with("place-in-wall", {{"y", "10"}, {"scale", "0.083"}}));
}

}  // namespace
}  // namespace acreplay::test
