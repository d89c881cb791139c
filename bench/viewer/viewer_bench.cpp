// The viewer's frame rate and its time to seek. ACREPLAY_BENCH_INPUT names a capture or scenario to seek in,
// in place of a made-up crowd of 200 objects for 16 minutes.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <array>
#include <cstdlib>

#include "harness/sources/source.h"
#include "viewer/draw/gl_context.h"
#include "viewer/draw/screen.h"

namespace acreplay::viewer {
namespace {

// All are within a few metres of the first, and keep moving.
Scenario busy_crowd(int objects, int ticks) {
  constexpr std::array kMoves{
      "forward=RunForward turn=TurnRight turn_speed=2", "style=SwordCombat forward=SlashHigh",
      "forward=WalkForward turn=TurnRight turn_speed=2", "forward=Sitting", "style=Magic forward=MagicBlast"};
  std::string text;
  for (int i = 0; i < objects; ++i) {
    text +=
        fmt::format("spawn 0x{:X} table=0x09000001 pos={},{},0\n", i + 1, (i + 2) % 5 * 1.4, i / 5 % 4 * 1.4);
  }
  for (int round = 0; round < ticks / 60; ++round) {
    for (int i = 0; i < objects; ++i) {
      text += fmt::format("update_motion 0x{:X} {}\n", i + 1,
                          kMoves[static_cast<std::size_t>(i + round) % kMoves.size()]);
    }
    text += "tick 60\n";
  }
  return sources::parse_scenario("crowd", text);
}

// The whole window, panels included, at 1280 by 720. With no objects it is the baseline.
void draw_frames(benchmark::State& state) {
  Show show = make_show(busy_crowd(static_cast<int>(state.range(0)), 600), {});
  const Poser poser(*show.clips, {});
  const std::shared_ptr<void> context = open_headless_context();
  Painter painter;
  const Canvas canvas({1280, 720}, Edges::Sharp);
  Player player(show);
  Controls controls{
      .player = player, .camera = {{3, 2, 1}, 0, 50, 25, 20}, .follows = false, .wants_framing = false};
  Screen screen(controls, poser);
  screen.draw(painter);  // The driver compiles its shaders.
  canvas.finish();
  for ([[maybe_unused]] auto iteration : state) {
    player.seek((player.tick() + 1) % show.last_tick);
    screen.draw(painter);
    canvas.finish();
  }
  state.counters["frames"] =
      benchmark::Counter(static_cast<double>(state.iterations()), benchmark::Counter::kIsRate);
}
BENCHMARK(draw_frames)
    ->Arg(0)
    ->Arg(20)
    ->MeasureProcessCPUTime()
    ->UseRealTime()
    ->Unit(benchmark::kMillisecond);

Scenario long_input() {
  const char* path = std::getenv("ACREPLAY_BENCH_INPUT");
  return path != nullptr ? sources::load_scenario(InputFile(path)) : busy_crowd(200, 16 * 60 * 30);
}

// The worst case: backwards, each time to the last tick before a checkpoint.
void seek(benchmark::State& state) {
  static Show show = make_show(long_input(), {});
  const Poser poser(*show.clips, {});
  const ObjectId chosen = show.protagonist();
  Tick tick = 0;
  for ([[maybe_unused]] auto iteration : state) {
    tick = tick > 512 ? tick - 512 : std::max<Tick>(show.last_tick / 512 * 512, 1) - 1;
    benchmark::DoNotOptimize(pose_side(show.actual(), {tick}, chosen, poser));
  }
}
BENCHMARK(seek)->Unit(benchmark::kMillisecond);

// The baseline for a seek, and the wait before the window opens: playing from the start.
void play_through(benchmark::State& state) {
  const Scenario scenario = long_input();
  for ([[maybe_unused]] auto iteration : state) benchmark::DoNotOptimize(make_show(scenario, {}).last_tick);
}
BENCHMARK(play_through)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace acreplay::viewer
