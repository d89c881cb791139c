#include <algorithm>
#include <array>
#include <bitset>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string_view>

namespace {

constexpr auto kFaultNames = std::to_array<std::string_view>({
#include "fault_names.inc"
});

using Faults = std::bitset<kFaultNames.size()>;

Faults chosen_faults() {
  const char* variable = std::getenv("ACREPLAY_FAULT");
  std::istringstream names(variable != nullptr ? variable : "");
  Faults chosen;
  for (std::string name; std::getline(names, name, ',');) {
    const auto* found = std::ranges::find(kFaultNames, name);
    if (found == kFaultNames.end()) {
      // A test with a mistyped name would otherwise run a sound program.
      std::fprintf(stderr, "there is no fault named '%s'\n", name.c_str());
      std::_Exit(99);
    }
    chosen.set(static_cast<std::size_t>(found - kFaultNames.begin()));
  }
  return chosen;
}

const Faults kChosenFaults = chosen_faults();

}  // namespace

bool is_planted(int fault) { return kChosenFaults[static_cast<std::size_t>(fault)]; }
bool is_any_planted() { return kChosenFaults.any(); }
