#include "decoders/platform/child_process.h"

#include <boost/asio/write.hpp>

#include <array>
#include <optional>
#include <thread>
#include <utility>

#include "decoders/platform/interruption.h"
#include "decoders/platform/shell_process.h"

namespace acreplay::inline platform {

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

    PipeEnd pipe;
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
  PipeEnd input{context};
  Inlet output{context}, errors{context};
  std::string unsent, sending;
  std::optional<ShellProcess> shell;
};

ChildProcess::ChildProcess(const std::string& command) : state_(std::make_unique<State>()) {
  survive_failed_writes();
  State& state = *state_;
  state.shell.emplace(command, state.input, state.output.pipe, state.errors.pipe);
  state.output.listen();
  state.errors.listen();
}

ChildProcess::~ChildProcess() = default;

void ChildProcess::send(std::string_view text) {
  state_->unsent += text;
  state_->write_next();
}

void ChildProcess::close_input() { state_->input.close(); }

ChildProcess::Event ChildProcess::wait(Deadline deadline, std::string& output) {
  using namespace std::chrono_literals;
  State& state = *state_;
  while (std::chrono::steady_clock::now() < deadline) {
    // Something that the command started may keep the pipes open, so its exit is looked for as well.
    const bool has_exited = state.shell->exit_status().has_value();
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

ExitStatus ChildProcess::exit_status() const { return state_->shell->exit_status().value(); }

std::string ChildProcess::take_errors() {
  state_->context.restart();
  state_->context.poll_one();
  state_->trim_errors();
  return std::exchange(state_->errors.text, {});
}

}  // namespace acreplay::inline platform
