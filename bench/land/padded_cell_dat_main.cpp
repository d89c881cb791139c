// padded_cell_dat OUT: writes the invented world's cell dat, padded to the real one's count of files with
// rooms that nothing leads to.
#include <cstdio>

#include "decoders/io/output_file.h"
#include "tests/support/made_land.h"

int main(int argc, char** argv) {
  using namespace acreplay;
  constexpr std::size_t kRealCount = 805'348;
  if (argc != 2) {
    std::fputs("usage: padded_cell_dat OUT\n", stderr);
    return 2;
  }
  test::DatFiles files = test::MadeLand().cells;
  for (std::uint32_t room = 0x1000; files.size() < kRealCount; ++room) {
    for (std::uint32_t landblock = 0; landblock < 0xFEFF && files.size() < kRealCount; ++landblock)
      files[landblock << 16 | room] = test::packed_words({landblock << 16 | room});
  }
  write_file(argv[1], test::dat_of(files, DatKind::Cell));
  return 0;
}
