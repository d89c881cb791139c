#include "harness/suite/built_in_suite.h"

#include <filesystem>

#include "decoders/io/input_error.h"
#include "decoders/platform/system.h"

namespace acreplay {

std::string built_in_suite_folder() {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path program = own_program();
  const fs::path installed = program.parent_path().parent_path() / "share" / "acreplay";
  if (!program.empty() && is_directory(installed / "traces", ignored)) return installed.string();
  if (is_directory(fs::path(ACREPLAY_CHECKOUT) / "traces", ignored)) return ACREPLAY_CHECKOUT;
  throw InputError(installed.string(), "the built-in suite is not here",
                   "install acreplay again, or name a suite's folder");
}

}  // namespace acreplay
