// The stages of `replay` on crowd.scn: 500 objects, 3,000 ticks and 18,000 messages.
#include <benchmark/benchmark.h>

#include "decoders/trace/trace_writer.h"
#include "harness/engine/replayer.h"
#include "harness/sources/source.h"

namespace acreplay {
namespace {

constexpr std::int64_t kObjectTicks = 500 * 3000;

Scenario load_crowd() { return sources::load_scenario(InputFile(CROWD_PATH)); }

void read_crowd(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(load_crowd());
}

void run_crowd(benchmark::State& state) {
  const Scenario crowd = load_crowd();
  while (state.KeepRunning()) {
    Replayer replayer({}, crowd.source);
    crowd.send_to(replayer);
  }
  state.SetItemsProcessed(state.iterations() * kObjectTicks);
}

void trace_crowd(benchmark::State& state) {
  const Scenario crowd = load_crowd();
  TraceWriter writer([](std::string_view text) { benchmark::DoNotOptimize(text); });
  while (state.KeepRunning()) {
    Replayer replayer({}, crowd.source, &writer);
    crowd.send_to(replayer);
  }
  state.SetItemsProcessed(static_cast<std::int64_t>(writer.calls()));
}

BENCHMARK(read_crowd)->Unit(benchmark::kMillisecond);
BENCHMARK(run_crowd)->Unit(benchmark::kMillisecond);
BENCHMARK(trace_crowd)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace acreplay
