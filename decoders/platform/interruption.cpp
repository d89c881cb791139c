#include "decoders/platform/interruption.h"

#include <mutex>
#include <utility>

namespace acreplay::inline platform {
namespace {

struct CleanupTasks {
  std::mutex mutex;
  std::list<std::function<void()>> list;  // Newest first.
};

CleanupTasks& tasks() {
  static auto* const instance = new CleanupTasks;  // Never destroyed: an interrupt may come after main().
  return *instance;
}

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> tidy) {
  static std::once_flag listening;
  std::call_once(listening, listen);
  const std::lock_guard lock(tasks().mutex);
  tasks().list.push_front(std::move(tidy));
  entry_ = tasks().list.begin();
}

OnInterrupt::~OnInterrupt() {
  const std::lock_guard lock(tasks().mutex);
  tasks().list.erase(entry_);
}

void OnInterrupt::tidy_all() {
  tasks().mutex.lock();  // For good: nothing more may be started.
  for (const auto& chore : tasks().list) chore();
}

}  // namespace acreplay::inline platform
