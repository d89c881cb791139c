// Reads a whole capture in memory, for tests to look at.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "decoders/wire/reader.h"

namespace acreplay::test {

struct CaptureContents {
  wire::CaptureSummary summary;
  std::vector<std::string> messages;  // Their bytes.
  std::vector<std::int64_t> times_us;
  std::vector<std::uint32_t> visits;  // Of each message; 0 for none.
  std::vector<std::uint32_t> ended_visits;
  std::string warnings;  // One a line.
};

CaptureContents read_capture(std::string_view bytes, const wire::Selection& selection = {});

// The made-up capture of tests/data/captures.
std::string session_path();
const std::string& session_pcap();

}  // namespace acreplay::test
