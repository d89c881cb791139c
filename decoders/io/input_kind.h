#pragma once

#include <cstdint>
#include <string_view>

#include "decoders/io/input_file.h"

namespace acreplay::inline io {

enum class InputKind : std::uint8_t {
  Capture,  // In any format that is read; or an archive, or a folder.
  Dat,
  MotionJson,
  Scenario,
  Transitions,  // A table of them.
  Log,          // A debugger log, a trace, or any other text.
};

// Told from the content; the name counts only for an .etl, or a file of nothing but comments.
// Throws InputError for an empty file or a foreign binary one.
InputKind kind_of(const InputFile& file);

// "a capture", "a scenario", ...
std::string_view describe(InputKind kind);

// Throws InputError unless the file is of that kind.
void require_kind(const InputFile& file, InputKind wanted);

}  // namespace acreplay::inline io
