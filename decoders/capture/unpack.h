// Reads compressed files and archives in place: nothing is written to disk.
#pragma once

#include <functional>

#include "decoders/capture/byte_source.h"

namespace acreplay::inline capture {

// What one file may unpack to, with all that is nested in it. Captures shrink to about a quarter.
class UnpackBudget {
 public:
  static constexpr std::uint64_t kFreeBytes = std::uint64_t{64} << 20;
  static constexpr std::uint64_t kBytesPerPackedByte = 200;
  static constexpr std::uint64_t kMostMembers = 100'000;

  UnpackBudget(std::string file, std::uint64_t packed_bytes);

  // Each throws InputError past its limit.
  void spend(std::uint64_t bytes);
  void count_member();

 private:
  std::string file_;
  std::uint64_t bytes_left_;
  std::uint64_t members_ = 0;
};

std::shared_ptr<ByteSource> gunzipped(std::shared_ptr<ByteSource> packed,
                                      std::shared_ptr<UnpackBudget> budget);

// Of zstd, xz or bzip2.
std::shared_ptr<ByteSource> decompressed(std::shared_ptr<ByteSource> packed,
                                         std::shared_ptr<UnpackBudget> budget);

using VisitMember = std::function<void(const std::string& name, const std::shared_ptr<ByteSource>& member)>;

// Each file of a zip, 7z or tar, in order. Throws StreamDamage where the listing breaks off.
void for_each_member(std::shared_ptr<ByteSource> archive, const std::shared_ptr<UnpackBudget>& budget,
                     const VisitMember& visit);

// Charges a budget for one stream's bytes once, however often they are read.
class UnpackMeter {
 public:
  explicit UnpackMeter(std::shared_ptr<UnpackBudget> budget) : budget_(std::move(budget)) {}

  void reach(std::uint64_t offset) {
    if (offset > paid_) budget_->spend(offset - std::exchange(paid_, offset));
  }

 private:
  std::shared_ptr<UnpackBudget> budget_;
  std::uint64_t paid_ = 0;
};

}  // namespace acreplay::inline capture
