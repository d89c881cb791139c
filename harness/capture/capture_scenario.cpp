#include "harness/capture/capture_scenario.h"

#include "decoders/dat/portal_dat.h"

namespace acreplay {

ConversionOptions conversion_options(const SourceOptions& options) {
  const auto size_of = [data = options.data](SetupId id) -> std::optional<BodySize> {
    const Setup* setup = data.dat() != nullptr ? data.dat()->setup(id) : nullptr;
    return setup != nullptr ? std::optional(BodySize{setup->radius, setup->height}) : std::nullopt;
  };
  return {.size_of = size_of, .warn = options.warn, .progress = options.progress};
}

void stream_capture_scenario(const InputFile& file, const SourceOptions& options, ScenarioSink& sink) {
  const wire::ChosenVisit chosen =
      wire::choose_visit(file, options.client, {.warn = options.warn, .progress = options.progress});
  report_assumptions(convert_visit(chosen, conversion_options(options), sink), chosen.capture.name,
                     options.warn);
}

}  // namespace acreplay
