// The `inspect` command for each kind of file.
#pragma once

#include <optional>
#include <string>

#include "decoders/io/input_file.h"

namespace acreplay::cli {

struct InspectOptions {
  std::string input;
  std::optional<std::string> client;
  bool json = false;
};

void inspect_capture(const InputFile& file, const InspectOptions& options);
void inspect_dat(const InputFile& file, const InspectOptions& options);
void inspect_log(const InputFile& file, const InspectOptions& options);
void inspect_motion_json(const InputFile& file, const InspectOptions& options);
void inspect_scenario(const InputFile& file, const InspectOptions& options);

}  // namespace acreplay::cli
