#include "cli/inspect/inspect.h"
#include "decoders/io/input_error.h"

namespace acreplay::cli {

void inspect_scenario(const InputFile& file, const InspectOptions& /*options*/) {
  throw InputError(file.name(), "this kind of file cannot be inspected yet", "");
}

}  // namespace acreplay::cli
