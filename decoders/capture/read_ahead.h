// Reads and unpacks a long capture on a second thread, while the first decodes.
#pragma once

#include <array>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

#include "decoders/capture/frame_reader.h"

namespace acreplay::inline capture {

// Gives the frames of `source`, and throws what that throws, in the same order. Borrows `source`, which
// nothing else may use while it lives.
class ReadAhead {
 public:
  explicit ReadAhead(FrameReader& source) : source_(source) {}

  struct Batch {
    std::vector<CapturedFrame> frames;
    StreamExtent extent;  // After the last of them.
  };
  // Valid until the next call. Null at the end.
  const Batch* next();

 private:
  struct Slot : Batch {
    std::vector<std::uint8_t> bytes;
    bool is_last = false;
    std::exception_ptr failure;
  };
  static constexpr std::size_t kSlots = 4;

  void fill(Slot& slot);
  void fill_the_rest(const std::stop_token& stop);

  FrameReader& source_;
  std::array<Slot, kSlots> slots_;
  std::size_t given_ = 0;
  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::size_t filled_ = 0, released_ = 0;  // Under the mutex.
  std::jthread reader_;                    // Last, so that it ends first.
};

}  // namespace acreplay::inline capture
