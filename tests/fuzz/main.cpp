// libFuzzer's entry points. ACREPLAY_FUZZ names the target; its seeds are written to ACREPLAY_FUZZ_SEEDS.
#include <cstdio>
#include <cstdlib>

#include "decoders/io/byte_writer.h"
#include "decoders/io/output_file.h"
#include "tests/fuzz/targets.h"

namespace {

// Without a name that it knows, it lists those that it does.
const acreplay::test::FuzzTarget& chosen_target() {
  const char* name = std::getenv("ACREPLAY_FUZZ");
  for (const auto& target : acreplay::test::fuzz_targets()) {
    if (name != nullptr && target.name == name) return target;
  }
  for (const auto& target : acreplay::test::fuzz_targets()) std::puts(std::string(target.name).c_str());
  std::exit(name == nullptr ? 0 : 2);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const auto& target = chosen_target();
  if (const char* folder = std::getenv("ACREPLAY_FUZZ_SEEDS")) {
    int number = 0;
    for (const std::string& seed : target.seeds())
      acreplay::write_file(folder + ("/seed-" + std::to_string(++number)), seed);
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const auto& target = chosen_target();
  target.run(acreplay::as_text({data, size}));
  return 0;
}
