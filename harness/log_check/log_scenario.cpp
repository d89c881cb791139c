#include "harness/log_check/log_scenario.h"

namespace acreplay {

void stream_log_scenario(const InputFile& file, const SourceOptions& /*options*/, ScenarioSink& /*sink*/) {
  throw InputError(file.name(), "this kind of file cannot be replayed yet", "");
}

}  // namespace acreplay
