// libFuzzer's entry points, for search.py. ACREPLAY_FUZZ names the target. If ACREPLAY_FUZZ_SEEDS names a
// folder, the seeds are written into it and the dictionary beside it. The search ends after
// ACREPLAY_FUZZ_SECONDS of processor time.
#include <fmt/format.h>
#include <sys/time.h>

#include <csignal>
#include <cstdlib>
#include <ctime>

#include "decoders/io/byte_writer.h"
#include "decoders/io/output_file.h"
#include "tests/fuzz/mutator.h"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

namespace {

using namespace acreplay;

// All are processor time, so that a busy machine changes no result. An input that takes longer than the
// second is not kept, since its offspring would use up the search.
constexpr int kSecondsOfAHang = 20;
constexpr double kSecondsOfASlowInput = 0.15;

std::optional<double> search_start;  // Once the corpus has been read.

double processor_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

// Without a name that it knows, it lists those that it does.
const test::FuzzTarget& named_target() {
  const char* name = std::getenv("ACREPLAY_FUZZ");
  for (const auto& target : test::fuzz_targets()) {
    if (name != nullptr && target.name == name) return target;
  }
  for (const auto& target : test::fuzz_targets()) fmt::print("{}\n", target.name);
  std::exit(name == nullptr ? 0 : 2);
}

void write_seeds_and_dictionary(const test::FuzzTarget& target, const std::string& folder) {
  constexpr std::size_t kLongestWord = 64;  // That libFuzzer takes.
  for (int number = 0; const std::string& seed : target.seeds())
    write_file(fmt::format("{}/seed-{}", folder, ++number), seed);
  std::string text;
  for (const std::string& word : target.dictionary()) {
    if (word.size() <= kLongestWord) text += fmt::format("\"\\x{:02x}\"\n", fmt::join(as_bytes(word), "\\x"));
  }
  write_file(folder + ".dict", text);
}

void change_as_libfuzzer_does(std::string& bytes) {
  constexpr std::size_t kRoom = 80;
  const std::size_t size = bytes.size();
  bytes.resize(size + kRoom);
  bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

test::Mutator& mutator_at(unsigned seed) {
  static test::Mutator mutator(named_target(), change_as_libfuzzer_does);
  if (!search_start) search_start = processor_seconds();
  mutator.seed(seed);
  return mutator;
}

// libFuzzer takes this signal as the request to finish.
void stop_if_time_is_up(double now) {
  static const char* const seconds = std::getenv("ACREPLAY_FUZZ_SECONDS");
  if (seconds != nullptr && search_start && now - *search_start > std::atof(seconds)) std::raise(SIGUSR1);
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const test::FuzzTarget& target = named_target();
  if (const char* folder = std::getenv("ACREPLAY_FUZZ_SEEDS")) write_seeds_and_dictionary(target, folder);
  std::signal(SIGPROF, [](int /*signal*/) { std::abort(); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const test::FuzzTarget& target = named_target();
  const itimerval hang{.it_value = {.tv_sec = kSecondsOfAHang}};
  const double start = processor_seconds();
  setitimer(ITIMER_PROF, &hang, nullptr);
  target.run(as_text({data, size}));
  const double end = processor_seconds();
  stop_if_time_is_up(end);
  return search_start && end - start > kSecondsOfASlowInput ? -1 : 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  return mutator_at(seed).changed(as_text({data, size})).copy(reinterpret_cast<char*>(data), room);
}

// libFuzzer asks for this as often as for a change, which is too often; after 0 it asks again.
extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* other, std::size_t other_size,
                                                 std::uint8_t* out, std::size_t room, unsigned seed) {
  if (seed % 5 != 0) return 0;
  const std::string crossed = mutator_at(seed).crossed(as_text({data, size}), as_text({other, other_size}));
  return crossed.copy(reinterpret_cast<char*>(out), room);
}
