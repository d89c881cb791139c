// The one pool of worker threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <deque>
#include <functional>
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

// Does a few jobs at a time on other threads, while the caller finds more. Each job returns a sequel, and the
// sequels are run on the caller's thread, in the order of the jobs. What a job throws is thrown there.
class JobsInOrder {
 public:
  using Sequel = std::function<void()>;

  // With 1 thread, each job is done at once. 0 is one for each processor.
  explicit JobsInOrder(unsigned threads = 0) {
    const unsigned wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
    most_waiting_ = wanted > 1 ? std::min(wanted, kMostThreads) : 0;
  }

  // A short job is not worth a thread.
  template <class Job>
  void add(bool is_long, Job job) {
    const std::launch how = is_long && most_waiting_ > 0 ? std::launch::async : std::launch::deferred;
    waiting_.push_back(std::async(how, std::move(job)));
    finish_all_but(most_waiting_);
  }

  void finish() { finish_all_but(0); }

 private:
  static constexpr unsigned kMostThreads = 8;  // Each job holds memory, and one caller feeds no more.

  void finish_all_but(std::size_t count) {
    while (waiting_.size() > count) {
      std::future<Sequel> oldest = std::move(waiting_.front());
      waiting_.pop_front();
      oldest.get()();
    }
  }

  std::size_t most_waiting_;
  std::deque<std::future<Sequel>> waiting_;
};

}  // namespace acreplay::inline platform
