// The records of a capture file.
#pragma once

#include <cstdint>
#include <memory>

#include "decoders/capture/byte_source.h"
#include "decoders/capture/capture_facts.h"

namespace acreplay::inline capture {

struct CapturedFrame {
  std::int64_t time_us = 0;  // Unix time: never negative, and below 2^53.
  LinkType link{};
  Bytes bytes;  // Valid until the next frame is read.
};

class FrameReader {
 public:
  virtual ~FrameReader() = default;
  // False at the end of the file. Throws StreamDamage at a record that is cut or cannot be read.
  virtual bool next(CapturedFrame& frame) = 0;
  virtual StreamExtent extent() const = 0;
};

// Each borrows the stream, which nothing else may use meanwhile, and throws StreamDamage if the file's header
// cannot be read.
std::unique_ptr<FrameReader> read_pcap(ByteStream& stream);
std::unique_ptr<FrameReader> read_pcapng(ByteStream& stream);

// These hold no IP. Each record becomes a frame of raw IPv4 between two made-up ends.
std::unique_ptr<FrameReader> read_dereth_datagrams(ByteStream& stream);
std::unique_ptr<FrameReader> read_dereth_messages(ByteStream& stream);
std::unique_ptr<FrameReader> read_holtburger(ByteStream& stream);

}  // namespace acreplay::inline capture
