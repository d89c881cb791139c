// The one way in which other programs are started. Each throws std::system_error if it cannot start one.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace acreplay::inline platform {

using Deadline = std::chrono::steady_clock::time_point;

struct ExitStatus {
  bool by_signal = false;  // On Windows: by an exception, whose code is the number.
  int number = 0;
  bool is_refusal = false;  // The shell or the system could not find or run the program.

  bool is_success() const { return !by_signal && number == 0; }
  // The signal or exception that killed it or, as a shell reports that, its child; or 0.
  int signal() const;
  std::string text() const;  // "exited with status 3", "was killed by signal 11 (Segmentation fault)".
};

// A command for the system's shell, with pipes to all three of its streams. It and all that it starts never
// outlive this.
class ChildProcess {
 public:
  enum class Event : std::uint8_t { Output, Ended, TimedOut };

  explicit ChildProcess(const std::string& command);
  ~ChildProcess();

  // Queued, and written while wait() waits, so that neither side can block the other.
  void send(std::string_view text);
  void close_input();

  // Output is appended to `output`. Ended comes after the last of it.
  Event wait(Deadline deadline, std::string& output);
  ExitStatus exit_status() const;  // After Ended.

  // The last few kilobytes of standard error since this was last called.
  std::string take_errors();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

// Runs a program on this one's own streams, and waits for it.
ExitStatus run_program(const std::string& path, const std::vector<std::string>& arguments);

// In the folder of this program, or else on the PATH. Empty if it is in neither.
std::string find_program(const std::string& name);

}  // namespace acreplay::inline platform
