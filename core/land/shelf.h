#pragma once

#include <mutex>
#include <optional>
#include <shared_mutex>
#include <unordered_map>

namespace acreplay::land {

// Keeps each value from when it is first asked for, and remembers those that are absent. Safe for several
// threads.
template <class Key, class Value>
class Shelf {
 public:
  // `make` gives a std::optional<Value>. It runs with no lock held, so it may use shelves itself.
  const Value* get(Key key, auto make) const {
    const auto address = [](const std::optional<Value>& value) { return value ? &*value : nullptr; };
    {
      const std::shared_lock lock(mutex_);
      if (const auto kept = values_.find(key); kept != values_.end()) return address(kept->second);
    }
    std::optional<Value> made = make();
    const std::scoped_lock lock(mutex_);
    return address(values_.try_emplace(key, std::move(made)).first->second);
  }

 private:
  mutable std::shared_mutex mutex_;
  mutable std::unordered_map<Key, std::optional<Value>> values_;
};

}  // namespace acreplay::land
