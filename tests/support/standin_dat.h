// The stand-in portal dat of tests/data/dat, which is kept compressed.
#pragma once

#include <string>

namespace acreplay::test {

// Its unpacked copy, named client_portal.dat, alone in a folder that lasts as long as the test program.
const std::string& standin_dat_path();

}  // namespace acreplay::test
