#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>
#include <unordered_map>

namespace acreplay::land {

// Keeps each value from when it is first asked for, and remembers those that are absent. Safe for several
// threads.
template <class Key, class Value>
class Shelf {
 public:
  // `make` gives a std::optional<Value>. It runs with no lock held, so it may use shelves itself.
  const Value* get(Key key, auto make) const {
    std::atomic<const Entry*>& recent = recent_[static_cast<std::uint32_t>(key) * 0x9E3779B1U >> 24];
    const Entry* entry = recent.load(std::memory_order_acquire);
    if (entry == nullptr || entry->first != key)
      recent.store(entry = &find_or_make(key, make), std::memory_order_release);
    return entry->second ? &*entry->second : nullptr;
  }

 private:
  using Entry = std::pair<const Key, std::optional<Value>>;

  const Entry& find_or_make(Key key, auto make) const {
    std::unique_lock lock(mutex_);
    if (const auto kept = values_.find(key); kept != values_.end()) return *kept;
    lock.unlock();
    std::optional<Value> made = make();
    lock.lock();
    return *values_.try_emplace(key, std::move(made)).first;
  }

  mutable std::array<std::atomic<const Entry*>, 256> recent_{};  // These need no lock.
  mutable std::mutex mutex_;
  mutable std::unordered_map<Key, std::optional<Value>> values_;
};

}  // namespace acreplay::land
