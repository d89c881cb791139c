#include "harness/port/port_engine.h"

#include <fmt/core.h>

#include <utility>

#include "decoders/io/output_file.h"
#include "decoders/io/text.h"
#include "decoders/platform/child_process.h"
#include "decoders/platform/shell.h"
#include "decoders/scenario/scenario_writer.h"
#include "harness/engine/replayer.h"
#include "harness/port/port_data.h"
#include "harness/port/port_output.h"

namespace acreplay::port {
namespace {

// What a port may spend on a scenario follows from the work that the core does for it.
struct Allowance {
  double seconds = 0;
  std::uint64_t bytes = 0;
};

class WorkMeter final : public TraceSink {
 public:
  void on_call(const Call& /*call*/) override { ++calls; }

  Allowance allowance(double timeout_seconds) const {
    constexpr double kWorkInOneTimeout = 100'000;
    constexpr std::uint64_t kLeastBytes = std::uint64_t{16} << 20;
    constexpr std::uint64_t kBytesPerCall = 1000;
    const double work = static_cast<double>(calls + object_ticks);
    return {timeout_seconds * (1 + work / kWorkInOneTimeout), kLeastBytes + kBytesPerCall * calls};
  }

  std::uint64_t calls = 0;
  std::uint64_t object_ticks = 0;
};

// Running the core first also makes sure that a mistake in the scenario is not blamed on the port.
WorkMeter rehearse(const Scenario& scenario, const GameData& data, Replay& replay) {
  WorkMeter meter;
  Replayer replayer(data, scenario.source, &meter);
  replayer.begin(scenario.header);
  for (const Step& step : scenario.steps) {
    const std::uint64_t before = replayer.world().ticks();
    replayer.step(step);
    const std::uint64_t ticks = replayer.world().ticks() - before;
    if (ticks > 0) meter.object_ticks += ticks * replayer.world().scene().objects().size();
  }
  replay.stand_in_data = replayer.used_stand_in();
  replay.stand_in_note = replayer.stand_in_note();
  replay.warnings = replayer.warnings();
  return meter;
}

// Waits for one scenario's answer.
class PortAnswer {
 public:
  PortAnswer(PortDeclarations& declarations, bool until_end_line)
      : output_(declarations, until_end_line), until_end_line_(until_end_line) {}

  std::optional<PortFailure> read(ChildProcess& port, const Allowance& allowance) {
    const Deadline deadline = std::chrono::time_point_cast<Deadline::duration>(
        std::chrono::steady_clock::now() + std::chrono::duration<double>(allowance.seconds));
    try {
      for (std::string piece; !output_.saw_end_line(); piece.clear()) {
        const ChildProcess::Event event = port.wait(deadline, piece);
        if (event == ChildProcess::Event::TimedOut) return hung(allowance);
        if (event == ChildProcess::Event::Ended) return ended(port.exit_status());
        bytes_ += piece.size();
        if (bytes_ > allowance.bytes) return flooded(allowance);
        output_.take(piece);
      }
    } catch (const InputError& error) {
      return PortFailure{PortFailure::Kind::Garbled, error.what(), "", output_.bad_line()};
    }
    return std::nullopt;
  }

  bool is_blank() const { return bytes_ == 0; }
  Trace finish() { return output_.finish(); }

 private:
  static PortFailure flooded(const Allowance& allowance) {
    return {PortFailure::Kind::Flooded,
            fmt::format("the port printed over {} MiB for this scenario, and was stopped",
                        allowance.bytes >> 20)};
  }

  PortFailure hung(const Allowance& allowance) const {
    return {
        PortFailure::Kind::Hung,
        fmt::format("the port did not finish in {:.3g} s (see --port-timeout){}", allowance.seconds,
                    until_end_line_ ? "; after each scenario it must print 'end' and flush its output" : "")};
  }

  std::optional<PortFailure> ended(ExitStatus status) {
    if (status.is_success()) output_.take_unended_line();
    if (status.is_success() && (output_.saw_end_line() || !until_end_line_)) return std::nullopt;
    return PortFailure{PortFailure::Kind::Crashed,
                       "the port " + status.text() + (status.is_success() ? " before it printed 'end'" : "")};
  }

  PortOutput output_;
  bool until_end_line_;
  std::uint64_t bytes_ = 0;
};

bool has_crashed(const Replay& replay) {
  return replay.failure && replay.failure->kind == PortFailure::Kind::Crashed;
}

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

  Replay run(const Scenario& scenario, const GameData& data) override {
    Replay replay;
    const Allowance allowance = rehearse(scenario, data, replay).allowance(timeout_seconds_);
    if (declarations_.unsupported_verbs(scenario).empty()) {
      ask(scenario_text(scenario, ScenarioForm::Plain), data_files_.path_for(scenario, data), allowance,
          replay);
    }
    // The port may have made its declarations only now.
    replay.unsupported = declarations_.unsupported();
    replay.unsupported_verbs = declarations_.unsupported_verbs(scenario, has_crashed(replay));
    if (!replay.unsupported_verbs.empty()) {
      replay.trace = {};
      replay.failure.reset();
    }
    replay.trace.name = kPortName;
    replay.trace.is_program_output = true;
    replay.trace.declared = declarations_.functions();
    require_fields(replay, declarations_.fields());
    return replay;
  }

 private:
  struct Answer {
    std::optional<PortFailure> failure;
    bool is_blank = false;
    std::optional<ExitStatus> exit;  // If it ended before its time.
    Trace trace;
  };

  void ask(const std::string& scenario, const std::string& data_path, const Allowance& allowance,
           Replay& replay) {
    const bool was_running = hand_over(scenario, data_path);
    Answer answer = await(allowance);
    replay.trace = std::move(answer.trace);
    replay.failure = answer.failure;
    if (!answer.exit) return;
    if (was_running) {
      // What a crash says must not hang on the scenarios before it, and the port may have died of one of
      // those.
      Replay afresh;
      ask(scenario, data_path, allowance, afresh);
      if (answer.is_blank || afresh.failure)
        std::tie(replay.trace, replay.failure) = std::tie(afresh.trace, afresh.failure);
    } else if (answer.is_blank && never_starts(answer, data_path, allowance)) {
      replay.failure->kind = PortFailure::Kind::NeverStarted;
    }
  }

  Answer await(const Allowance& allowance) {
    PortAnswer reader(declarations_, stays_);
    Answer answer{.failure = reader.read(*port_, allowance), .is_blank = reader.is_blank()};
    const std::string errors = port_->take_errors();
    if (answer.failure && answer.failure->kind == PortFailure::Kind::Crashed)
      answer.exit = port_->exit_status();
    if (answer.failure || !stays_) port_.reset();
    answer.trace = reader.finish();
    if (answer.failure)
      std::tie(answer.failure->errors, answer.failure->calls) = std::pair(errors, answer.trace.size());
    return answer;
  }

  // For a port that ended without a word. Throws InputError if the shell could not even run it.
  bool never_starts(const Answer& answer, const std::string& data_path, const Allowance& allowance) {
    if (answer.exit->is_shell_refusal()) {
      const std::string& errors = answer.failure->errors;
      throw InputError(
          "--port",
          fmt::format("cannot start {} ({})", in_quotes(command_), errors.substr(0, errors.find('\n'))),
          "check the command in a shell, from this folder");
    }
    if (answer.exit->signal() != 0) return false;
    hand_over("", data_path);
    const Answer to_nothing = await(allowance);
    return to_nothing.is_blank && to_nothing.exit && to_nothing.exit->number == answer.exit->number;
  }

  // True if the port was running already.
  bool hand_over(const std::string& scenario, const std::string& data_path) {
    const std::string scenario_path = folder_ / "scenario.scn";
    const std::string command =
        fill_in_command(command_, {{"{scenario}", scenario_path}, {"{data}", data_path}});
    const bool reused = port_ && command == running_command_;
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
  std::string running_command_;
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
