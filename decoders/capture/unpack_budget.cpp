#include <fmt/format.h>

#include "decoders/capture/unpack.h"
#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay::inline capture {

UnpackBudget::UnpackBudget(std::string file, std::uint64_t packed_bytes)
    : file_(std::move(file)), bytes_left_(kFreeBytes + packed_bytes * kBytesPerPackedByte) {}

void UnpackBudget::spend(std::uint64_t bytes) {
  if (bytes > bytes_left_) {
    throw InputError(file_,
                     fmt::format("it unpacks to more than the limit of {} MiB plus {} times its size",
                                 kFreeBytes >> 20, kBytesPerPackedByte),
                     "if you trust it, unpack it yourself and name the capture");
  }
  bytes_left_ -= bytes;
}

void UnpackBudget::count_member() {
  if (++members_ <= kMostMembers) return;
  throw InputError(file_, fmt::format("it holds more than the limit of {} files", with_commas(kMostMembers)),
                   "unpack the captures that you want, and name them");
}

}  // namespace acreplay::inline capture
