#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "decoders/io/line_reader.h"
#include "decoders/scenario/scenario.h"

namespace acreplay::inline scenario {

// Four days of play.
inline constexpr std::uint64_t kMostTicks = 10'000'000;

// Streams a scenario's text to `sink`. A line that begins with one of `directives` is passed on as its
// words. A BadLine, from here or from the sink, becomes an InputError with the line's place.
void read_scenario(LineReader& lines, ScenarioSink& sink, std::span<const std::string_view> directives = {});

}  // namespace acreplay::inline scenario
