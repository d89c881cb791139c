#include "decoders/platform/interruption.h"

#include <mutex>
#include <utility>

namespace acreplay::inline platform {
namespace {

struct Chores {
  std::mutex mutex;
  std::list<std::function<void()>> list;  // Newest first.
};

Chores& chores() {
  static auto* const instance = new Chores;  // Never destroyed: an interrupt may come after main().
  return *instance;
}

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> tidy) {
  static std::once_flag listening;
  std::call_once(listening, listen);
  const std::lock_guard lock(chores().mutex);
  chores().list.push_front(std::move(tidy));
  entry_ = chores().list.begin();
}

OnInterrupt::~OnInterrupt() {
  const std::lock_guard lock(chores().mutex);
  chores().list.erase(entry_);
}

void OnInterrupt::tidy_all() {
  chores().mutex.lock();  // For good: nothing more may be started.
  for (const auto& chore : chores().list) chore();
}

}  // namespace acreplay::inline platform
