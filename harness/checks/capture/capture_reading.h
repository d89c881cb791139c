// Reads the captures of a check or an audit, and accounts for what could not be read.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "decoders/wire/inspection.h"
#include "harness/diff/note.h"

namespace acreplay::capture_check {

struct CaptureDamage {
  std::uint64_t whole_packets = 0;
  std::uint64_t cut_packets = 0;  // By the snap length.
  std::uint64_t damaged = 0;      // Other packets and messages that could not be read.
  std::uint64_t cut_short = 0;    // Captures.

  // A snap length cuts all the longer messages, so what is left is no fair sample.
  bool snap_length_hides_much() const { return 10 * cut_packets > whole_packets; }
  void add_notes(std::vector<Note>& notes) const;
  CaptureDamage& operator+=(const CaptureDamage& other);
};

class CaptureReading {
 public:
  struct Result {
    CaptureDamage damage;
    std::string error;  // Why it could not be read, if so.
  };

  Result read(const Capture& capture, const wire::ReadOptions& options, wire::MessageSink& sink);
  // For the sink, while a capture is read.
  wire::MalformedLog& malformed() { return *malformed_; }

  // Throws InputError if not one capture could be read, and else warns of each that could not.
  void finish(const Warn& warn) const;

 private:
  std::optional<wire::MalformedLog> malformed_;
  std::vector<InputError> errors_;
  std::size_t captures_ = 0;
};

// Of a file that was passed over, or could not be read.
void note_unread(const PassedOver& file, std::vector<Note>& notes);

}  // namespace acreplay::capture_check
