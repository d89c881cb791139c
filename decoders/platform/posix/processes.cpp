// Boost 1.86 moved the library that this is written for into v1.
#if __has_include(<boost/process/v1.hpp>)
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/group.hpp>
#include <boost/process/v1/io.hpp>
#include <boost/process/v1/search_path.hpp>
namespace bp = boost::process::v1;
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/group.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
namespace bp = boost::process;
#endif

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <mutex>

#include "decoders/platform/interruption.h"
#include "decoders/platform/shell_process.h"
#include "decoders/platform/system.h"

namespace acreplay::inline platform {
namespace {

// Boost leaves its pipes open across an exec, so a port that another thread starts meanwhile would keep them.
std::mutex starting;

ExitStatus status_of(const bp::child& child) {
  const int status = child.native_exit_code();
  if (WIFSIGNALED(status)) return {true, WTERMSIG(status)};
  const int number = WEXITSTATUS(status);
  return {.number = number, .is_refusal = number == 126 || number == 127};
}

}  // namespace

int ExitStatus::signal() const {
  if (by_signal) return number;
  return number > 128 && number < 128 + NSIG ? number - 128 : 0;
}

std::string ExitStatus::text() const {
  if (signal() == 0) return fmt::format("exited with status {}", number);
  return fmt::format("was killed by signal {} ({})", signal(), strsignal(signal()));
}

struct ShellProcess::Running {
  bp::child child;
  bp::group group;  // Its end kills all who are in it.
  std::optional<OnInterrupt> on_interrupt;
};

ShellProcess::ShellProcess(const std::string& command, PipeEnd& input, PipeEnd& output, PipeEnd& errors)
    : running_(std::make_unique<Running>()) {
  const std::lock_guard lock(starting);
  bp::pipe to_input, from_output, from_errors;
  for (const bp::pipe* pipe : {&to_input, &from_output, &from_errors}) {
    for (const int end : {pipe->native_source(), pipe->native_sink()}) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  input.assign(fcntl(to_input.native_sink(), F_DUPFD_CLOEXEC, 0));
  output.assign(fcntl(from_output.native_source(), F_DUPFD_CLOEXEC, 0));
  errors.assign(fcntl(from_errors.native_source(), F_DUPFD_CLOEXEC, 0));
  running_->child = bp::child(bp::exe = "/bin/sh", bp::args = std::vector<std::string>{"-c", command},
                              (bp::std_in < to_input), (bp::std_out > from_output),
                              (bp::std_err > from_errors), running_->group);
  running_->on_interrupt.emplace([group = running_->child.id()] { kill(-group, SIGKILL); });
}

ShellProcess::~ShellProcess() {
  std::error_code ignored;
  running_->group.terminate(ignored);
  running_->child.wait(ignored);
}

std::optional<ExitStatus> ShellProcess::exit_status() {
  if (running_->child.running()) return std::nullopt;
  return status_of(running_->child);
}

ExitStatus run_program(const std::string& path, const std::vector<std::string>& arguments) {
  std::unique_lock lock(starting);
  bp::child child(bp::exe = path, bp::args = arguments);
  lock.unlock();
  const OnInterrupt on_interrupt([id = child.id()] { kill(id, SIGTERM); });
  child.wait();
  return status_of(child);
}

std::string find_program(const std::string& name) {
  const auto beside = bp::search_path(name, {own_program().parent_path().string()});
  return (beside.empty() ? bp::search_path(name) : beside).string();
}

}  // namespace acreplay::inline platform
