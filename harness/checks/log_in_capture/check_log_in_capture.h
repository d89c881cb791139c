// `check LOG --input CAPTURE`: replays a capture, finds a debugger log in it, and compares the two
// object by object. What a replay cannot be expected to get right is kept apart, and fails nothing.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "decoders/io/input_file.h"
#include "harness/checks/log_in_capture/call_groups.h"
#include "harness/diff/compare.h"
#include "harness/sources/source.h"

namespace acreplay::log_in_capture {

struct CannotTellCount {
  std::size_t calls = 0;
  std::size_t places = 0;
  std::uint32_t first_line = 0;   // Of the log.
  std::uint32_t first_frame = 0;  // Of the capture.
};

struct LogInCapture {
  struct Place {
    std::uint32_t first_frame = 0, last_frame = 0;
    double first_second = 0, last_second = 0;  // Of the replay.
    std::size_t equal_places = 1;              // This one is the earliest.
  };

  Comparison comparison;  // Of the real differences alone. It has no alignment.
  Explanation explanation;
  std::string capture;
  std::optional<Place> place;
  bool has_guids = false;
  std::vector<ObjectId> objects;
  ObjectId player{};
  std::array<CannotTellCount, kCannotTellCallCount> cannot_tell{};
  std::optional<PortFailure> port_failure;
  Selection unsupported;
};

inline constexpr std::int64_t kSearchSteps = 600'000'000;  // Enough for about a million calls.

// `port` is borrowed; with none, the built-in core runs. The level is always that of calls.
LogInCapture check_log_in_capture(const Trace& log, const InputFile& capture,
                                  const sources::SourceOptions& source, CompareOptions options,
                                  Engine* port = nullptr, std::int64_t steps = kSearchSteps);

}  // namespace acreplay::log_in_capture
