// Streams a capture's messages. Nothing is decoded unless the caller asks: see decode() in message.h.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "decoders/capture/capture.h"
#include "decoders/io/progress.h"
#include "decoders/wire/message.h"
#include "decoders/wire/summary.h"

namespace acreplay::wire {

class MessageSink {
 public:
  virtual ~MessageSink() = default;

  // Each whole message, in the order in which the file completes them, with duplicate and damaged
  // packets left out. `visit` is null for one that belongs to no visit, such as the character list.
  // Visits of different clients can interleave. The message lasts for the call, and the visit until the
  // capture has been read.
  virtual void message(const Message& message, const Visit* visit) = 0;

  // Once for each visit, after its last message.
  virtual void end_visit(const Visit& /*visit*/) {}
};

struct ReadOptions {
  Selection selection;
  Warn warn = ignore_warning;  // Damage: once for each kind, with a count and the first place.
  Progress progress;           // In bytes of the file.
  bool count_repeated_ids = false;
};

// Throws InputError if the file's header is unreadable, or past a limit. What comes before any later
// damage is delivered. A capture without game traffic is no error here: see require_game_traffic().
CaptureSummary read_messages(const Capture& capture, const ReadOptions& options, MessageSink& sink);

// The same with no sink, to learn who plays.
CaptureSummary survey(const Capture& capture, const ReadOptions& options = {});

inline constexpr const char* kRecordWholePackets =
    "record whole packets: with pktmon, --pkt-size 0; with tcpdump, -s 0";

// Throws InputError, with the likely cause, if the capture has no game packet.
void require_game_traffic(const CaptureSummary& summary);

}  // namespace acreplay::wire
