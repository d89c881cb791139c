#include "tests/support/standin_dat.h"

#include <cstdlib>
#include <stdexcept>

#include "decoders/io/temp_dir.h"
#include "decoders/io/text.h"
#include "decoders/platform/shell.h"
#include "tests/support/paths.h"

namespace acreplay::test {

const std::string& standin_dat_path() {
  static const TempDir folder;
  static const std::string path = [] {
    std::string unpacked = folder / "client_portal.dat";
    const std::string command =
        "gzip -dc " + shell_word(data_path("dat/standin_portal.dat.gz")) + " > " + shell_word(unpacked);
    if (std::system(command.c_str()) != 0) throw std::runtime_error("failed: " + command);
    return unpacked;
  }();
  return path;
}

}  // namespace acreplay::test
