#include "harness/capture/capture_scenario.h"

namespace acreplay {

void stream_capture_scenario(const InputFile& file, const SourceOptions& /*options*/,
                             ScenarioSink& /*sink*/) {
  throw InputError(file.name(), "this kind of file cannot be replayed yet", "");
}

}  // namespace acreplay
