#pragma once

#include <string>
#include <vector>

namespace acreplay::test::seeds {

using Seeds = std::vector<std::string>;

Seeds packets();
Seeds dereth();
Seeds holtburger();
Seeds messages();
Seeds logs();
Seeds scenarios();
Seeds rules();
Seeds dats();
Seeds motion_json();
Seeds port_output();
Seeds core();
Seeds land();
Seeds transitions();

}  // namespace acreplay::test::seeds
