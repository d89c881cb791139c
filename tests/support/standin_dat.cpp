#include "tests/support/standin_dat.h"

#include <zlib.h>

#include <array>

#include "decoders/io/output_file.h"
#include "decoders/io/temp_dir.h"
#include "tests/support/paths.h"

namespace acreplay::test {

const std::string& standin_dat_path() {
  static const TempDir folder;
  static const std::string path = [] {
    std::string unpacked = folder / "client_portal.dat";
    OutputFile out(unpacked);
    gzFile packed = gzopen(data_path("dat/standin_portal.dat.gz").c_str(), "rb");
    std::array<char, 1 << 16> block{};
    for (int count = 0; (count = gzread(packed, block.data(), block.size())) > 0;)
      out.write({block.data(), static_cast<std::size_t>(count)});
    gzclose(packed);
    out.commit();
    return unpacked;
  }();
  return path;
}

}  // namespace acreplay::test
