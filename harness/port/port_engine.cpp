#include "harness/port/port_engine.h"

#include <fmt/format.h>

#include <utility>

#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/platform/child_process.h"
#include "decoders/platform/shell.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/port/port_data.h"
#include "harness/port/port_task.h"

namespace acreplay::port {
namespace {

// Waits for one scenario's answer.
class PortAnswer {
 public:
  PortAnswer(PortDeclarations& declarations, bool until_end_line)
      : declarations_(declarations), output_(declarations, until_end_line), until_end_line_(until_end_line) {}

  std::optional<PortFailure> read(ChildProcess& port, const PortLimits& limits) {
    const Deadline deadline = std::chrono::time_point_cast<Deadline::duration>(
        std::chrono::steady_clock::now() + std::chrono::duration<double>(limits.seconds));
    try {
      // A port that names another entry was given the wrong text, and need not finish.
      const Entry entry = declarations_.entry();
      for (std::string piece; !output_.saw_end_line() && declarations_.entry() == entry; piece.clear()) {
        const ChildProcess::Event event = port.wait(deadline, piece);
        if (event == ChildProcess::Event::TimedOut) return hung(limits);
        if (event == ChildProcess::Event::Ended) return ended(port.exit_status());
        bytes_ += piece.size();
        if (bytes_ > limits.bytes) return flooded(limits);
        output_.take(piece);
      }
    } catch (const InputError& error) {
      return PortFailure{PortFailure::Kind::Garbled, error.what(), "", output_.bad_line()};
    }
    return std::nullopt;
  }

  bool is_blank() const { return bytes_ == 0; }
  PrintedTrace finish() { return output_.finish(); }

 private:
  static PortFailure flooded(const PortLimits& limits) {
    return {
        PortFailure::Kind::Flooded,
        fmt::format("the port printed over {} MiB for this scenario, and was stopped", limits.bytes >> 20)};
  }

  PortFailure hung(const PortLimits& limits) const {
    return {
        PortFailure::Kind::Hung,
        fmt::format("the port did not finish in {:.3g} s (see --port-timeout){}", limits.seconds,
                    until_end_line_ ? "; after each scenario it must print 'end' and flush its output" : "")};
  }

  std::optional<PortFailure> ended(ExitStatus status) {
    if (status.is_success()) output_.take_unended_line();
    if (status.is_success() && (output_.saw_end_line() || !until_end_line_)) return std::nullopt;
    return PortFailure{PortFailure::Kind::Crashed,
                       "the port " + status.text() + (status.is_success() ? " before it printed 'end'" : "")};
  }

  const PortDeclarations& declarations_;
  PortOutput output_;
  bool until_end_line_;
  std::uint64_t bytes_ = 0;
};

class CoreEngine final : public Engine {
 public:
  Replay run(const Scenario& scenario, const GameData& data) override { return run_on_core(scenario, data); }
  std::string name() const override { return kCoreName; }
};

class PortEngine final : public Engine {
 public:
  PortEngine(std::string command, double timeout_seconds)
      : command_(std::move(command)),
        timeout_seconds_(timeout_seconds),
        stays_(command_.find("{scenario}") == std::string::npos) {}

  // A port that stays is given a moment to end by itself, for it may have coverage or a profile to save.
  ~PortEngine() override {
    if (!port_) return;
    port_->close_input();
    const Deadline deadline = std::chrono::steady_clock::now() + std::chrono::seconds(1);
    for (std::string ignored; port_->wait(deadline, ignored) == ChildProcess::Event::Output;) ignored.clear();
  }

  std::string name() const override { return command_; }

  Entry entry() const override { return declarations_.entry(); }

  Replay run(const Scenario& scenario, const GameData& data) override {
    const PortTask task(scenario, data, entry());
    Answer answer;
    if (task.land() != nullptr && !declarations_.has_named_its_verbs())
      learn_declarations(task.limits(timeout_seconds_));
    if (task.suits(declarations_)) {
      const std::string land = task.land() != nullptr ? land_line(data_files_.files_of(*task.land())) : "";
      answer = ask(land + task.text(), data_files_.path_for(scenario, data), task.limits(timeout_seconds_));
    }
    // The port may have made its declarations only now.
    if (entry() != task.entry()) {
      port_.reset();
      return run(scenario, data);
    }
    Replay replay = task.conclude(declarations_, std::move(answer.printed), std::move(answer.failure));
    replay.attempts = std::max(1U, std::exchange(attempts_, 0));
    if (task.land() != nullptr && failure_on_nothing_ && !declarations_.has_named_its_verbs())
      replay.warnings.push_back("given an empty scenario, to see which verbs it declares, " +
                                failure_on_nothing_->text());
    return replay;
  }

 private:
  struct Answer {
    std::optional<PortFailure> failure;
    bool is_blank = false;
    std::optional<ExitStatus> exit;  // If it ended before its time.
    PrintedTrace printed;
  };

  // A port that has never heard of the land must not be given it, so it is first asked for nothing.
  void learn_declarations(const PortLimits& limits) {
    for (std::optional<Entry> before; !was_asked_for_nothing_; was_asked_for_nothing_ = entry() == before) {
      before = entry();
      failure_on_nothing_ = ask("", data_files_.path_for({}, {}), limits).failure;
      if (entry() != before) port_.reset();
    }
  }

  Answer ask(const std::string& scenario, const std::string& data_path, const PortLimits& limits) {
    const bool was_running = hand_over(scenario, data_path);
    Answer answer = await(limits);
    if (!answer.exit) return answer;
    if (was_running) {
      // What a crash says must not hang on the scenarios before it, and the port may have died of one of
      // those.
      Answer afresh = ask(scenario, data_path, limits);
      if (answer.is_blank || afresh.failure) return afresh;
    } else if (answer.is_blank && never_starts(answer, data_path, limits)) {
      answer.failure->kind = PortFailure::Kind::NeverStarted;
    }
    return answer;
  }

  Answer await(const PortLimits& limits) {
    PortAnswer reader(declarations_, stays_);
    Answer answer{.failure = reader.read(*port_, limits), .is_blank = reader.is_blank()};
    const std::string errors = port_->take_errors();
    if (answer.failure && answer.failure->kind == PortFailure::Kind::Crashed)
      answer.exit = port_->exit_status();
    if (answer.failure || !stays_) port_.reset();
    answer.printed = reader.finish();
    if (answer.failure)
      std::tie(answer.failure->errors, answer.failure->calls) =
          std::pair(errors, answer.printed.trace.size());
    return answer;
  }

  // For a port that ended without a word. Throws InputError if the shell could not even run it.
  bool never_starts(const Answer& answer, const std::string& data_path, const PortLimits& limits) {
    if (answer.exit->is_refusal) {
      const std::string& errors = answer.failure->errors;
      throw InputError("--port",
                       fmt::format("cannot start {} ({})", in_quotes(command_),
                                   errors.substr(0, errors.find_first_of("\r\n"))),
                       "check the command in a shell, from this folder");
    }
    if (answer.exit->signal() != 0) return false;
    hand_over("", data_path);
    const Answer to_nothing = await(limits);
    return to_nothing.is_blank && to_nothing.exit && to_nothing.exit->number == answer.exit->number;
  }

  // True if the port was running already.
  bool hand_over(const std::string& scenario, const std::string& data_path) {
    const std::string scenario_path = folder_ / "scenario.scn";
    const std::string command =
        fill_in_command(command_, {{"{scenario}", scenario_path}, {"{data}", data_path}});
    const bool reused = port_ && command == running_command_;
    ++attempts_;
    if (!stays_) write_file(scenario_path, scenario);
    if (!reused) port_.emplace(running_command_ = command);
    if (stays_) {
      port_->send("begin " + data_path + '\n' + scenario + "end\n");
    } else {
      port_->close_input();
    }
    return reused;
  }

  std::string command_;
  double timeout_seconds_;
  bool stays_;  // One process for all scenarios.
  TempDir folder_;
  PortDataFiles data_files_;
  PortDeclarations declarations_;
  bool was_asked_for_nothing_ = false;
  std::optional<PortFailure> failure_on_nothing_;
  std::string running_command_;
  std::uint32_t attempts_ = 0;
  std::optional<ChildProcess> port_;
};

}  // namespace

std::unique_ptr<Engine> make_engine(const EngineOptions& options) {
  if (!options.port) return std::make_unique<CoreEngine>();
  if (trim(*options.port).empty())
    throw InputError("--port", "the command is empty", "name the program to run");
  return std::make_unique<PortEngine>(*options.port, options.timeout_seconds);
}

}  // namespace acreplay::port
