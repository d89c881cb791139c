#include "decoders/platform/interruption.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>
#include <utility>

namespace acreplay::inline platform {
namespace {

// A handler may do almost nothing, so it only wakes a thread that does the work.
struct Janitor {
  std::mutex mutex;
  std::list<std::function<void()>> chores;  // Newest first.
  sem_t woken{};
  std::atomic<int> signal = 0;
};

Janitor& janitor() {
  static auto* const instance = new Janitor;  // Never destroyed: its thread outlives main().
  return *instance;
}

// Unlike an ignored signal, a handled one goes back to its default in a child.
void handle_signal(int signal, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;  // As under nohup.
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

void tidy_and_die() {
  while (sem_wait(&janitor().woken) != 0) continue;
  janitor().mutex.lock();  // For good: nothing more may be started.
  for (const auto& chore : janitor().chores) chore();
  std::signal(janitor().signal, SIG_DFL);
  std::raise(janitor().signal);
}

void start_janitor() {
  sem_init(&janitor().woken, 0, 0);
  std::thread(tidy_and_die).detach();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    handle_signal(signal, [](int caught) {
      janitor().signal = caught;
      sem_post(&janitor().woken);
    });
  }
}

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> tidy) {
  static std::once_flag started;
  std::call_once(started, start_janitor);
  const std::lock_guard lock(janitor().mutex);
  janitor().chores.push_front(std::move(tidy));
  entry_ = janitor().chores.begin();
}

OnInterrupt::~OnInterrupt() {
  const std::lock_guard lock(janitor().mutex);
  janitor().chores.erase(entry_);
}

void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle_signal(signal, [](int /*caught*/) {});
}

}  // namespace acreplay::inline platform
