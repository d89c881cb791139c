#pragma once

#include "decoders/io/input_file.h"
#include "decoders/scenario/scenario.h"
#include "harness/capture/visit_scenario.h"
#include "harness/replay/source_options.h"

namespace acreplay {

// Streams the inputs that a capture gave the client's motion system, and warns of what it assumes.
// Throws InputError, which lists the choices, if it has several visits and `options` picks none.
void stream_capture_scenario(const InputFile& file, const SourceOptions& options, ScenarioSink& sink);

// Bodies take their sizes from the dat, if `options` has one.
ConversionOptions conversion_options(const SourceOptions& options);

}  // namespace acreplay
