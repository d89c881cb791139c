// A shell command with pipes to all three of its streams. POSIX only.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "decoders/io/interruption.h"

namespace acreplay {

using Deadline = std::chrono::steady_clock::time_point;

struct ExitStatus {
  bool by_signal = false;
  int number = 0;

  bool is_success() const { return !by_signal && number == 0; }
  std::string text() const;  // "exited with status 3", "was killed by signal 11 (Segmentation fault)".
};

// The command and all that it starts form one process group, which never outlives this.
class ChildProcess {
 public:
  enum class Event : std::uint8_t { Output, Ended, TimedOut };

  explicit ChildProcess(const std::string& command);
  ~ChildProcess();
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;

  // Queued, and written while wait() waits, so that neither side can block the other.
  void send(std::string_view text) { unsent_ += text; }
  void close_input() { input_.close(); }

  // Output is appended to `output`. Ended comes after the last of it.
  Event wait(Deadline deadline, std::string& output);

  ExitStatus exit_status() const { return *status_; }  // After Ended.
  // The last few kilobytes of standard error since this was last called.
  std::string take_errors();

 private:
  struct Descriptor {
    int number = -1;

    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }
    void close();
  };

  static void open_pipe(Descriptor& read_end, Descriptor& write_end, const Descriptor& ours);
  static bool read_from(Descriptor& pipe, std::string& text);
  void read_errors();
  void write_some();
  bool has_exited();

  int pid_ = 0;
  Descriptor input_, output_, errors_;
  std::string unsent_;
  std::size_t sent_ = 0;
  std::string error_text_;
  std::optional<ExitStatus> status_;
  std::optional<OnInterrupt> on_interrupt_;
};

// `command` with each `{name}` replaced by its text, quoted to suit the quotes that it stands in.
std::string fill_in_command(std::string_view command,
                            const std::vector<std::pair<std::string_view, std::string>>& values);

}  // namespace acreplay
