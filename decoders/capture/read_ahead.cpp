#include "decoders/capture/read_ahead.h"

namespace acreplay::inline capture {
namespace {

constexpr std::size_t kBatchBytes = 1 << 18, kBatchFrames = 1 << 12;

}  // namespace

// The first batch is read on the caller's thread, so that a short capture starts no other.
const ReadAhead::Batch* ReadAhead::next() {
  if (given_ == 0) {
    fill(slots_[filled_++]);
    if (!slots_[0].is_last)
      reader_ = std::jthread([this](const std::stop_token& stop) { fill_the_rest(stop); });
    return &slots_[given_++];
  }
  const Slot& before = slots_[(given_ - 1) % kSlots];
  if (before.failure) std::rethrow_exception(before.failure);
  if (before.is_last) return nullptr;

  std::unique_lock lock(mutex_);
  released_ = given_;
  changed_.notify_all();
  changed_.wait(lock, [this] { return filled_ > given_; });
  return &slots_[given_++ % kSlots];
}

void ReadAhead::fill_the_rest(const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [this] { return filled_ < released_ + kSlots; })) {
    Slot& slot = slots_[filled_ % kSlots];
    lock.unlock();
    fill(slot);
    lock.lock();
    ++filled_;
    changed_.notify_all();
    if (slot.is_last) return;
  }
}

void ReadAhead::fill(Slot& slot) {
  slot.frames.clear();
  slot.bytes.clear();
  try {
    for (CapturedFrame frame; slot.bytes.size() < kBatchBytes && slot.frames.size() < kBatchFrames;) {
      slot.is_last = !source_.next(frame);
      if (slot.is_last) break;
      slot.bytes.insert(slot.bytes.end(), frame.bytes.begin(), frame.bytes.end());
      slot.frames.push_back(frame);
    }
  } catch (...) {
    slot.failure = std::current_exception();
    slot.is_last = true;
  }
  slot.extent = source_.extent();

  Cursor copies(slot.bytes);
  for (CapturedFrame& frame : slot.frames) frame.bytes = copies.take(frame.bytes.size(), "frame");
}

}  // namespace acreplay::inline capture
