// The one pool of worker threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace acreplay::inline platform {

// Calls `work(index)` for each index below `count`, on up to `threads` threads; 0 is one for each processor.
// Each thread gets its own `work` from `make_worker()`. What a thread throws is thrown here.
template <class MakeWorker>
void share_work(std::size_t count, unsigned threads, MakeWorker make_worker) {
  std::atomic<std::size_t> next = 0;
  const auto take_turns = [&] {
    auto work = make_worker();
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  const std::size_t wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
  std::vector<std::future<void>> others;
  while (others.size() + 1 < std::min(wanted, count))
    others.push_back(std::async(std::launch::async, take_turns));
  take_turns();
  for (std::future<void>& other : others) other.get();
}

}  // namespace acreplay::inline platform
