#include "decoders/platform/child_process.h"

#include <boost/asio/io_context.hpp>
#include <boost/asio/write.hpp>
#include <boost/process/args.hpp>
#include <boost/process/async_pipe.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/group.hpp>
#include <boost/process/io.hpp>
#include <boost/process/search_path.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <cstring>
#include <mutex>
#include <optional>
#include <thread>

#include "decoders/platform/interruption.h"
#include "decoders/platform/system.h"

namespace acreplay::inline platform {
namespace {

namespace bp = boost::process;

// Boost leaves its pipes open across an exec, so a port that another thread starts meanwhile would keep them.
std::mutex starting;

ExitStatus status_of(const bp::child& child) {
  const int status = child.native_exit_code();
  return WIFSIGNALED(status) ? ExitStatus{true, WTERMSIG(status)} : ExitStatus{false, WEXITSTATUS(status)};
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

struct ChildProcess::State {
  // Gathers what comes from a pipe while its context runs.
  struct Inlet {
    explicit Inlet(boost::asio::io_context& context) : pipe(context) {}

    void listen() {
      pipe.async_read_some(boost::asio::buffer(block), [this](const auto& error, std::size_t count) {
        text.append(block.data(), count);
        is_open = !error;
        if (is_open) listen();
      });
    }

    bp::async_pipe pipe;
    std::array<char, std::size_t{1} << 16> block;
    std::string text;
    bool is_open = true;
  };

  void write_next() {
    if (!sending.empty() || unsent.empty()) return;
    sending = std::exchange(unsent, {});
    boost::asio::async_write(input, boost::asio::buffer(sending), [this](const auto& error, std::size_t) {
      sending.clear();
      if (!error) write_next();
    });
  }

  void trim_errors() {
    constexpr std::size_t kKeptBytes = 8192;
    errors.text.erase(0, errors.text.size() - std::min(errors.text.size(), kKeptBytes));
  }

  boost::asio::io_context context{1};
  bp::async_pipe input{context};
  Inlet output{context}, errors{context};
  std::string unsent, sending;
  bp::child child;
  bp::group group;  // Its end kills all who are in it.
  std::optional<OnInterrupt> on_interrupt;
};

ChildProcess::ChildProcess(const std::string& command) {
  survive_failed_writes();
  const std::lock_guard lock(starting);
  state_ = std::make_unique<State>();
  State& state = *state_;
  for (const bp::async_pipe* pipe : {&state.input, &state.output.pipe, &state.errors.pipe}) {
    for (const int end : {pipe->native_source(), pipe->native_sink()}) fcntl(end, F_SETFD, FD_CLOEXEC);
  }
  state.child = bp::child(bp::exe = "/bin/sh", bp::args = std::vector<std::string>{"-c", command},
                          (bp::std_in < state.input), (bp::std_out > state.output.pipe),
                          (bp::std_err > state.errors.pipe), state.group);
  state.on_interrupt.emplace([group = state.child.id()] { kill(-group, SIGKILL); });
  state.output.listen();
  state.errors.listen();
}

ChildProcess::~ChildProcess() {
  std::error_code ignored;
  state_->group.terminate(ignored);
  state_->child.wait(ignored);
}

void ChildProcess::send(std::string_view text) {
  state_->unsent += text;
  state_->write_next();
}

void ChildProcess::close_input() {
  boost::system::error_code ignored;
  state_->input.close(ignored);
}

ChildProcess::Event ChildProcess::wait(Deadline deadline, std::string& output) {
  using namespace std::chrono_literals;
  State& state = *state_;
  while (std::chrono::steady_clock::now() < deadline) {
    // Something that the command started may keep the pipes open, so its exit is looked for as well.
    const bool has_exited = !state.child.running();
    state.context.restart();
    const bool is_ending = has_exited || !state.output.is_open;
    const bool was_busy = (is_ending ? state.context.poll_one() : state.context.run_one_for(20ms)) > 0;
    state.trim_errors();
    if (!state.output.text.empty()) {
      output += std::exchange(state.output.text, {});
      return Event::Output;
    }
    if (has_exited && !was_busy) return Event::Ended;
    if (is_ending && !was_busy) std::this_thread::sleep_for(200us);
  }
  return Event::TimedOut;
}

ExitStatus ChildProcess::exit_status() const { return status_of(state_->child); }

std::string ChildProcess::take_errors() {
  state_->context.restart();
  state_->context.poll_one();
  state_->trim_errors();
  return std::exchange(state_->errors.text, {});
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
  const boost::filesystem::path beside = bp::search_path(name, {own_program().parent_path().string()});
  return (beside.empty() ? bp::search_path(name) : beside).string();
}

}  // namespace acreplay::inline platform
