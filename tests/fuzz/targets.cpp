#include "tests/fuzz/targets.h"

#include "decoders/io/input_error.h"

namespace acreplay::test {

bool FuzzTarget::run(std::string_view bytes) const try {
  consume(bytes);
  return true;
} catch (const InputError&) {
  return false;
}

const FuzzTargets& fuzz_targets() {
  static const FuzzTargets all = [] {
    FuzzTargets targets;
    for (const auto part : {capture_targets, log_targets, scenario_targets, data_targets, suite_targets}) {
      for (const FuzzTarget& target : part()) targets.push_back(target);
    }
    return targets;
  }();
  return all;
}

}  // namespace acreplay::test
