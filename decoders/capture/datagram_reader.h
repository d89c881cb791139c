// The UDP datagrams of a capture, whatever its container and link layer.
#pragma once

#include <functional>

#include "decoders/capture/capture.h"
#include "decoders/capture/capture_facts.h"
#include "decoders/capture/endpoint.h"
#include "decoders/io/progress.h"

namespace acreplay::inline capture {

struct Datagram {
  std::uint32_t frame = 0;  // From 1. Of the last fragment, if IP split it.
  std::int64_t time_us = 0;
  Endpoint from, to;
  Bytes payload;         // Borrowed.
  std::size_t size = 0;  // As sent: more than `payload` has if the snap length cut it.

  bool is_cut() const { return payload.size() < size; }
};

// In file order. Where the file breaks off, it warns and returns. Throws UnreadableCapture.
CaptureFacts read_datagrams(const Capture& capture, const Warn& warn, const Progress& progress,
                            const std::function<void(const Datagram&)>& visit);

}  // namespace acreplay::inline capture
