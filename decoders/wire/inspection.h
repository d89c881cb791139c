// What `inspect` says of a capture, or of all those in an archive or folder.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "decoders/wire/reader.h"

namespace acreplay::wire {

// A game action or event counts twice: under its own opcode, and under its envelope's.
using OpcodeCounts = std::array<std::map<Opcode, std::uint64_t>, 2>;  // Indexed by Direction.

struct CaptureCensus : CaptureSummary {
  OpcodeCounts opcodes;
  std::uint64_t malformed_messages = 0;  // Of a kind that is decoded, but ending too soon.
};

struct Inspection {
  std::vector<CaptureCensus> captures;
  CaptureCensus total;  // Its visits are numbered on from one capture to the next.
};

Inspection inspect_captures(const InputFile& file, const std::optional<std::string>& client,
                            ReadOptions options);

// Warns of a capture's first few malformed messages, and counts them all.
class MalformedLog {
 public:
  MalformedLog(std::string capture, Warn warn) : capture_(std::move(capture)), warn_(std::move(warn)) {}

  // Returns whether `body` is malformed.
  bool note(const Message& message, const Body& body) {
    const auto* fault = std::get_if<Malformed>(&body);
    if (fault != nullptr) add(message, *fault);
    return fault != nullptr;
  }
  std::uint64_t count() const { return count_; }

 private:
  void add(const Message& message, const Malformed& fault);

  std::string capture_;
  Warn warn_;
  std::uint64_t count_ = 0;
};

}  // namespace acreplay::wire
