#include "cli/check/check.h"
#include "decoders/io/input_error.h"

namespace acreplay::cli {

ExitCode check_log_with_scenario(const Trace& /*log*/, const InputFile& /*scenario*/,
                                 const CheckOptions& options) {
  throw InputError(options.evidence, "this kind of evidence cannot be checked yet", "");
}

}  // namespace acreplay::cli
