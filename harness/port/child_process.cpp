#include "harness/port/child_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <thread>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay {
namespace {

constexpr std::size_t kKeptErrorBytes = 8192;

[[noreturn]] void refuse_to_start(int cause) {
  throw InputError("--port", std::string("cannot start a process: ") + std::strerror(cause),
                   "try fewer --jobs");
}

std::string quoted_within(char quote, std::string_view text) {
  if (quote == 0) return shell_word(text);
  return quote + shell_word(text) + quote;  // Step out of the quotes, and back in.
}

}  // namespace

std::string ExitStatus::text() const {
  // A shell reports the signal that killed its child as a status.
  const int signal = by_signal ? number : number > 128 && number < 128 + NSIG ? number - 128 : 0;
  if (signal == 0) return fmt::format("exited with status {}", number);
  return fmt::format("was killed by signal {} ({})", signal, strsignal(signal));
}

void ChildProcess::Descriptor::close() {
  if (number >= 0) ::close(std::exchange(number, -1));
}

void ChildProcess::open_pipe(Descriptor& read_end, Descriptor& write_end, const Descriptor& ours) {
  std::array<int, 2> ends{};
  // Closed on exec, or a port that another thread starts would hold this one's pipes open.
  if (pipe2(ends.data(), O_CLOEXEC) != 0) refuse_to_start(errno);
  read_end.number = ends[0];
  write_end.number = ends[1];
  fcntl(ours.number, F_SETFL, O_NONBLOCK);
}

ChildProcess::ChildProcess(const std::string& command) {
  survive_failed_writes();
  std::array<Descriptor, 3> theirs;
  open_pipe(theirs[0], input_, input_);
  open_pipe(output_, theirs[1], output_);
  open_pipe(errors_, theirs[2], errors_);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (std::size_t stream = 0; stream < theirs.size(); ++stream) {
    posix_spawn_file_actions_adddup2(&actions, theirs[stream].number, static_cast<int>(stream));
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const std::array<const char*, 4> arguments{"sh", "-c", command.c_str(), nullptr};
  const int failure = posix_spawn(&pid_, "/bin/sh", &actions, &attributes,
                                  const_cast<char* const*>(arguments.data()), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (failure != 0) refuse_to_start(failure);
  on_interrupt_.emplace([group = pid_] { kill(-group, SIGKILL); });
}

ChildProcess::~ChildProcess() {
  kill(-pid_, SIGKILL);
  on_interrupt_.reset();
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
}

ChildProcess::Event ChildProcess::wait(Deadline deadline, std::string& output) {
  // Something that the command started may keep the pipes open, so its exit is looked for as well.
  constexpr int kPatienceMilliseconds = 20;
  while (std::chrono::steady_clock::now() < deadline) {
    write_some();
    const bool exited = has_exited();
    if (read_from(output_, output)) return Event::Output;
    read_errors();
    if (exited) return Event::Ended;
    std::array<pollfd, 3> pipes{{{unsent_.empty() ? -1 : input_.number, POLLOUT, 0},
                                 {output_.number, POLLIN, 0},
                                 {errors_.number, POLLIN, 0}}};
    if (output_.number >= 0) {
      poll(pipes.data(), pipes.size(), kPatienceMilliseconds);
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(200));  // It is about to exit.
    }
  }
  return Event::TimedOut;
}

bool ChildProcess::read_from(Descriptor& pipe, std::string& text) {
  if (pipe.number < 0) return false;
  std::array<char, std::size_t{1} << 16> block;
  const ssize_t count = read(pipe.number, block.data(), block.size());
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) pipe.close();
  if (count > 0) text.append(block.data(), static_cast<std::size_t>(count));
  return count > 0;
}

void ChildProcess::read_errors() {
  read_from(errors_, error_text_);
  error_text_.erase(0, error_text_.size() - std::min(error_text_.size(), kKeptErrorBytes));
}

std::string ChildProcess::take_errors() {
  read_errors();
  return std::exchange(error_text_, {});
}

void ChildProcess::write_some() {
  if (unsent_.empty() || input_.number < 0) return;
  const ssize_t count = write(input_.number, unsent_.data() + sent_, unsent_.size() - sent_);
  if (count < 0 && errno != EAGAIN && errno != EINTR) input_.close();
  if (count > 0) sent_ += static_cast<std::size_t>(count);
  if (sent_ == unsent_.size()) unsent_.erase(0, std::exchange(sent_, 0));
}

// The child stays a zombie until the destructor, so that its number cannot go to a stranger meanwhile.
bool ChildProcess::has_exited() {
  siginfo_t child{};
  if (!status_ && waitid(P_PID, static_cast<id_t>(pid_), &child, WEXITED | WNOHANG | WNOWAIT) == 0 &&
      child.si_pid != 0) {
    status_ = ExitStatus{child.si_code != CLD_EXITED, child.si_status};
  }
  return status_.has_value();
}

std::string fill_in_command(std::string_view command,
                            const std::vector<std::pair<std::string_view, std::string>>& values) {
  std::string filled;
  char quote = 0;
  while (!command.empty()) {
    const auto value =
        std::ranges::find_if(values, [&](const auto& each) { return command.starts_with(each.first); });
    if (value != values.end()) {
      filled += quoted_within(quote, value->second);
      command.remove_prefix(value->first.size());
      continue;
    }
    const char c = command.front();
    if ((c == '\'' || c == '"') && (quote == 0 || quote == c)) quote = quote == 0 ? c : '\0';
    const std::string_view taken = command.substr(0, c == '\\' && quote != '\'' ? 2 : 1);
    filled += taken;
    command.remove_prefix(taken.size());
  }
  return filled;
}

}  // namespace acreplay
