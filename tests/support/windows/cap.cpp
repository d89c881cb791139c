#include "tests/support/cap.h"

namespace acreplay::test {

Cap::Cap(Amounts /*amounts*/) {}
Cap::~Cap() = default;

}  // namespace acreplay::test
