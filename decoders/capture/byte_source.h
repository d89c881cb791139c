// Bytes that come from a file, from memory, or out of an archive.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>

#include "decoders/io/cursor.h"
#include "decoders/io/magic.h"

namespace acreplay::inline capture {

// Nothing more can be read, for the reason given. What was read before is good.
struct StreamDamage : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// How far into the file or folder that the user named.
struct StreamExtent {
  std::uint64_t done = 0, total = 0;
};

class ByteStream {
 public:
  virtual ~ByteStream() = default;

  // Returns how many bytes it gave: 0 only at the end. Throws StreamDamage.
  virtual std::size_t read(std::span<std::uint8_t> into) = 0;
  virtual StreamExtent extent() const = 0;

  virtual bool can_seek() const { return false; }
  // As fseek(), but returns the new position, or none.
  virtual std::optional<std::int64_t> seek(std::int64_t /*offset*/, int /*whence*/) { return std::nullopt; }

  // Fills `into` unless the end comes first.
  std::size_t read_fully(std::span<std::uint8_t> into);
};

class ByteSource {
 public:
  virtual ~ByteSource() = default;
  // A stream from the first byte. It must not outlive this source. Throws StreamDamage.
  virtual std::unique_ptr<ByteStream> open() = 0;
};

// `start` is where the file begins in all the work. `owner` is kept alive with the source.
std::shared_ptr<ByteSource> file_source(std::string path, StreamExtent start,
                                        std::shared_ptr<const void> owner);
std::shared_ptr<ByteSource> memory_source(Bytes bytes);  // Borrows them.

// Told from the first bytes. Throws StreamDamage if they cannot be read.
Magic magic_at_start_of(ByteSource& source);

}  // namespace acreplay::inline capture
