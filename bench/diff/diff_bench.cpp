// The two halves of `diff`, on a million calls a side: reading beside a bare search for line ends, and
// comparing.
#include <benchmark/benchmark.h>

#include "bench/diff/loop_traces.h"
#include "decoders/trace/trace_reader.h"
#include "harness/diff/compare.h"

namespace acreplay::bench {
namespace {

constexpr std::size_t kCalls = 1'000'000;

const Calls& base_calls() {
  static const Calls calls = looping_calls(kCalls, 1);
  return calls;
}

void count_lines(benchmark::State& state) {
  const std::string text = trace_text(base_calls());
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(std::ranges::count(text, '\n'));
}

void read_calls(benchmark::State& state) {
  const std::string text = trace_text(base_calls());
  for ([[maybe_unused]] auto _ : state) benchmark::DoNotOptimize(parse_trace("base", text).size());
}

void compare_calls(benchmark::State& state, const Calls& other) {
  const Trace expected = parse_trace("base", trace_text(base_calls()));
  const Trace actual = parse_trace("other", trace_text(other));
  for ([[maybe_unused]] auto _ : state) {
    const Comparison result = compare(expected, actual);
    state.counters["edits"] = static_cast<double>(result.edits);
    state.counters["minimal"] = result.after.is_minimal ? 1 : 0;
  }
}

BENCHMARK(count_lines)->Unit(benchmark::kMillisecond);
BENCHMARK(read_calls)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(compare_calls, few, edited(base_calls(), 100))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(compare_calls, many, edited(base_calls(), 10'000))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(compare_calls, cut, with_cuts(base_calls()))->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(compare_calls, unrelated, looping_calls(kCalls, 2))->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace acreplay::bench
