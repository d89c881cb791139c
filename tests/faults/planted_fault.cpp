#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace {

constexpr auto kFaultNames = std::to_array<std::string_view>({
#include "fault_names.inc"
});

int chosen_fault() {
  const char* name = std::getenv("ACREPLAY_FAULT");
  if (name == nullptr || *name == '\0') return -1;
  const auto* found = std::ranges::find(kFaultNames, name);
  if (found != kFaultNames.end()) return static_cast<int>(found - kFaultNames.begin());
  // A test with a mistyped name would otherwise run a sound program.
  std::fprintf(stderr, "there is no fault named '%s'\n", name);
  std::_Exit(99);
}

const int kChosenFault = chosen_fault();

}  // namespace

int planted_fault() { return kChosenFault; }
