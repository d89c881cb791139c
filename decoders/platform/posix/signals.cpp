#include <semaphore.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <thread>

#include "decoders/platform/interruption.h"

namespace acreplay::inline platform {
namespace {

// Unlike an ignored signal, a handled one goes back to its default in a child.
void handle_signal(int signal, void (*handler)(int)) {
  struct sigaction action{};
  sigaction(signal, nullptr, &action);
  if (action.sa_handler == SIG_IGN) return;  // As under nohup.
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART;
  sigaction(signal, &action, nullptr);
}

}  // namespace

// A handler may do almost nothing, so it only wakes a thread that does the work.
void OnInterrupt::listen() {
  static sem_t woken;
  static std::atomic<int> fatal_signal = 0;
  sem_init(&woken, 0, 0);
  std::thread([] {
    while (sem_wait(&woken) != 0) continue;
    tidy_all();
    std::signal(fatal_signal, SIG_DFL);
    std::raise(fatal_signal);
  }).detach();
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    handle_signal(signal, [](int caught) {
      fatal_signal = caught;
      sem_post(&woken);
    });
  }
}

void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) handle_signal(signal, [](int /*caught*/) {});
}

bool wrote_to_closed_pipe() { return errno == EPIPE; }

}  // namespace acreplay::inline platform
