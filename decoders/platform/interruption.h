// Leaves no scratch file and no child process behind when the program is cut short.
#pragma once

#include <exception>
#include <functional>
#include <list>

namespace acreplay::inline platform {

// While this lives, Ctrl+C, SIGTERM or the closing of the terminal runs `tidy` on another thread before the
// program dies of it.
class OnInterrupt {
 public:
  explicit OnInterrupt(std::function<void()> tidy);
  ~OnInterrupt();
  OnInterrupt(const OnInterrupt&) = delete;
  OnInterrupt& operator=(const OnInterrupt&) = delete;

 private:
  static void listen();  // Each system has its own.
  static void tidy_all();

  std::list<std::function<void()>>::iterator entry_;
};

// Makes a closed pipe or a limit on file size fail the write, rather than kill the program.
void survive_failed_writes();

// True if the write that has just failed did so because nobody reads the pipe.
bool wrote_to_closed_pipe();

// Whoever was reading our output has gone, as `head` does. That deserves no message.
struct ClosedPipe : std::exception {
  static constexpr int kExitStatus = 141;  // As a shell reports SIGPIPE.

  const char* what() const noexcept override { return "the output was closed"; }
};

}  // namespace acreplay::inline platform
