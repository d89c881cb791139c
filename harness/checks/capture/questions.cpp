#include "harness/checks/capture/questions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "decoders/scenario/keys.h"
#include "decoders/trace/call_text.h"
#include "harness/checks/capture/run_rates.h"
#include "harness/sources/capture/stamp.h"

namespace acreplay::capture_check {
namespace {

bool scales_with_run_rate(const from_capture::AxisKey& key) {
  return key.command == Motion::WalkForward || key.command == Motion::WalkBackwards ||
         key.command == Motion::SideStepRight || key.command == Motion::SideStepLeft;
}

bool uses_run_rate(const from_capture::Keys& keys) {
  return std::ranges::any_of(keys.axes, [&](const from_capture::AxisKey& key) {
    return scales_with_run_rate(key) && keys.runs(key);
  });
}

// The indices of the MoveToStates and Jumps, in the order in which the client made them.
std::vector<std::uint32_t> inputs_by_order(const PlayerLog& log, const EchoPairing& pairing) {
  std::vector<std::uint32_t> inputs;
  for (std::uint32_t index = 0; index < log.events.size(); ++index) {
    if (order_of(log.events[index]) && !pairing.roles[index].left_out) inputs.push_back(index);
  }
  const auto order = [&](std::uint32_t index) { return *order_of(log.events[index]); };
  if (!std::ranges::is_sorted(inputs, {}, order)) std::ranges::stable_sort(inputs, {}, order);
  return inputs;
}

// Recovers the keys blind: each message is compared with the one before, and never with a core.
class Asker {
 public:
  Asker(const PlayerLog& log, const EchoPairing& pairing, bool writes_scenario)
      : log_(log),
        pairing_(pairing),
        rates_(log, pairing),
        inputs_(inputs_by_order(log, pairing)),
        writes_scenario_(writes_scenario) {}

  Questions ask() && {
    result_.scenario.header.numbering = log_.numbering;
    result_.scenario.steps.reserve(writes_scenario_ ? 3 * log_.events.size() : 0);
    result_.list.reserve(inputs_.size());
    frame_ = log_.visit.first_frame;
    // At this heading a confusion of the world's axes with the player's shows.
    emit(verb::Spawn{.table = kEvidenceTable, .kind = ObjectKind::Player, .heading = 30});
    for (std::uint32_t index = 0; index < log_.events.size(); ++index) take_place(index);
    std::vector<Question> by_frame;
    by_frame.reserve(result_.list.size());
    for (const Question* question : movement::sorted_by(result_.list, &Question::frame))
      by_frame.push_back(*question);
    result_.list = std::move(by_frame);
    return std::move(result_);
  }

 private:
  void take_place(std::uint32_t index) {
    const PlayerEvent& place = log_.events[index];
    if (pairing_.roles[index].left_out) return;
    if (const auto* answer = std::get_if<Answer>(&place.what)) {
      frame_ = place.frame;
      if (!answer->is_echo) return obey(*answer, place.played_us);
      if (!pairing_.roles[index].partner)
        result_.list.push_back({EvidenceKind::Echo, frame_, CannotTell::Unpaired});
    } else if (order_of(place)) {
      const std::uint32_t input = inputs_[next_input_++];
      const PlayerEvent& event = log_.events[input];
      frame_ = event.frame;
      if (const auto* keys = std::get_if<KeysSent>(&event.what)) take_keys(*keys, input, place.played_us);
      if (const auto* jump = std::get_if<JumpSent>(&event.what)) take_jump(*jump, input, place.played_us);
    }
  }

  void emit(auto verb) {
    if (writes_scenario_) add_step(log_.visit.player, std::move(verb));
  }
  // Filled in where it lies, since a step is large.
  template <class Kind>
  void add_step(ObjectId object, Kind verb) {
    Step& step = result_.scenario.steps.emplace_back();
    step.line = frame_;
    auto& input = std::get<Input>(step.statement);
    input.object = object;
    input.verb = std::move(verb);
  }
  std::size_t step_count() const { return result_.scenario.steps.size(); }

  // The flat world lands later than a hill does, so time is added for what needs the ground.
  void tick_until(std::int64_t played_us, bool needs_ground) {
    if (needs_ground)
      delay_ticks_ = std::max(delay_ticks_, landed_at_tick_ - from_capture::ticks_in(played_us));
    const std::int64_t count = from_capture::ticks_in(played_us) + delay_ticks_ - ticks_;
    if (count <= 0 || !writes_scenario_) return;
    add_step(ObjectId::None, verb::Tick{static_cast<std::uint32_t>(count)});
    ticks_ += count;
  }

  void give_control(const verb::UpdateMotion& message) {
    emit(message);
    style_ = message.movement.style;
    server_has_control_ = true;
    long_jump_ = false;
  }

  void obey(const Answer& message, std::int64_t played_us) {
    tick_until(played_us, false);
    server_control_.pass(message.server_control);
    Movement state = message.state;
    if (state.style == Motion::None || state.style == Motion{raw(MotionClass::Style)}) state.style = style_;
    give_control({.movement = state, .long_jump = message.long_jump});
  }

  void set_run_rate(float rate) {
    if (std::exchange(run_rate_, rate) == rate) return;
    emit(verb::SetRates{.run_rate = rate});
    if (server_has_control_) return;
    for (const from_capture::AxisKey& key : last_.keys.axes) {
      if (scales_with_run_rate(key)) emit(from_capture::press(key));
    }
  }

  void change_keys(const from_capture::Keys& keys) {
    if (keys.run != last_.keys.run) emit(verb::HoldRun{keys.run});
    from_capture::AxisKeys before = last_.keys.axes;
    if (server_has_control_ || from_capture::axes_gone_idle(before, keys.axes) >= 2) {
      emit(verb::StopCompletely{});
      if (std::exchange(server_has_control_, false)) emit(from_capture::press({Motion::Ready}));
      before = {};
    }
    for (std::size_t axis = 0; axis < before.size(); ++axis) {
      if (before[axis] != keys.axes[axis]) emit(from_capture::change_key(before[axis], keys.axes[axis]));
    }
  }

  void take_keys(const KeysSent& sent, std::uint32_t index, std::int64_t played_us) {
    tick_until(played_us, sent.on_ground);
    const std::size_t first_step = step_count();
    if (sent.keys.style != style_ || (long_jump_ && !sent.long_jump))
      give_control({.movement = {.style = sent.keys.style}});
    if (server_control_.rises_to(sent.server_control)) server_has_control_ = true;
    const bool may_be_no_key = server_has_control_ && !sent.keys.shows_command();

    const std::optional<std::uint32_t> echo = pairing_.roles[index].partner;
    const RunRates::Rate rate = echo ? rates_.at(*echo) : RunRates::Rate{run_rate_};
    set_run_rate(rate.value);
    const std::size_t unchanged = step_count();
    const from_capture::AxisKeys before = server_has_control_ ? from_capture::AxisKeys() : last_.keys.axes;
    change_keys(sent.keys);
    if ((sent.long_jump && !long_jump_) || (step_count() == unchanged && jump_comes_next()))
      emit(verb::ChargeJump{});
    long_jump_ = sent.long_jump;
    last_ = sent;
    last_frame_ = frame_;
    if (!echo) return;

    Question question = probe(EvidenceKind::Echo, sent.order, first_step, rate);
    question.frame = log_.events[*echo].frame;
    question.keys_before = before;
    question.echoed = std::get<Answer>(log_.events[*echo].what).state;
    question.keys_event = index;
    question.echo_event = *echo;
    if (may_be_no_key) question.cannot_tell = CannotTell::ServerControl;
    result_.list.push_back(question);
  }

  void take_jump(const JumpSent& jump, std::uint32_t index, std::int64_t played_us) {
    tick_until(played_us, true);
    const std::size_t first_step = step_count();
    const RunRates::Rate rate = rates_.at(index);
    set_run_rate(rate.value);
    emit(verb::SetRates{.jump_vz = jump.full_speed});
    emit(verb::Jump{jump.extent});
    long_jump_ = false;
    landed_at_tick_ = ticks_ + ticks_of_flight(jump.velocity[2]);

    Question question = probe(EvidenceKind::Jump, jump.order, first_step, rate);
    question.jump = jump;
    question.run_key_moved = next_keys() != nullptr && next_keys()->keys.run != last_.keys.run;
    if (server_has_control_ || jump.server_control != last_.server_control)
      question.cannot_tell = CannotTell::ServerControl;
    if (!last_frame_ || !log_.orders.has_all(last_.order, jump.order))
      question.cannot_tell = CannotTell::Unpaired;
    result_.list.push_back(question);
  }

  static std::int64_t ticks_of_flight(float upward_speed) {
    constexpr double kGravity = 9.8, kTopSpeed = 50, kMarginSeconds = 0.2;
    const double seconds = 2 * std::min<double>(upward_speed, kTopSpeed) / kGravity + kMarginSeconds;
    return static_cast<std::int64_t>(std::ceil(seconds * from_capture::kTicksPerSecond));
  }

  Question probe(EvidenceKind kind, std::uint32_t id, std::size_t first_step, RunRates::Rate rate) {
    emit(verb::ProbeInterp{id});
    Question question{
        kind,  frame_,    std::nullopt, id, first_step, step_count() - 1, last_frame_.value_or(0),
        last_, rate.value};
    if (uses_run_rate(last_.keys) && !rate.confirmed) question.cannot_tell = CannotTell::RunRate;
    return question;
  }

  template <class What>
  const What* next_input_as() const {
    return next_input_ < inputs_.size() ? std::get_if<What>(&log_.events[inputs_[next_input_]].what)
                                        : nullptr;
  }
  bool jump_comes_next() const { return next_input_as<JumpSent>() != nullptr; }
  const KeysSent* next_keys() const { return next_input_as<KeysSent>(); }

  const PlayerLog& log_;
  const EchoPairing& pairing_;
  RunRates rates_;
  std::vector<std::uint32_t> inputs_;
  bool writes_scenario_;
  std::size_t next_input_ = 0;
  Questions result_;

  std::uint32_t frame_ = 0;
  std::int64_t ticks_ = 0, delay_ticks_ = 0, landed_at_tick_ = 0;
  KeysSent last_;
  std::optional<std::uint32_t> last_frame_;  // None before the first MoveToState.
  Motion style_ = Motion::NonCombat;
  from_capture::Stamp server_control_;
  bool server_has_control_ = true;
  bool long_jump_ = false;
  float run_rate_ = 1;
};

}  // namespace

LoggedCall Question::retail_answer() const {
  LoggedCall line{.function = Function::Interp, .line = frame};
  if (kind == EvidenceKind::Jump) {
    line.set(interp_field("airborne"), FieldValue::of(true));
    for (std::size_t part = 0; part < 3; ++part)
      line.set(interp_field("vx") + part, FieldValue::of(jump.velocity[part]));
    return line;
  }
  // An idle axis's speed is left over from before.
  const auto set_axis = [&](std::size_t field, Axis axis) {
    line.set(field, FieldValue::of(axis.command));
    if (axis.command != Motion::None && axis.command != Motion::Ready)
      line.set(field + 1, FieldValue::of(axis.speed));
  };
  line.set(interp_field("style"), FieldValue::of(echoed.style));
  set_axis(interp_field("forward"), echoed.forward);
  set_axis(interp_field("sidestep"), echoed.sidestep);
  set_axis(interp_field("turn"), echoed.turn);
  line.set(interp_field("long_jump"), FieldValue::of(sent.long_jump));
  return line;
}

std::string expect_line_for(const LoggedCall& answer, ObjectId player, Numbering numbering) {
  std::string line = fmt::format("expect Interp 0x{:08X}", raw(player));
  for (const std::size_t field : fields_in(answer.present)) {
    FieldValue value = answer.values[field];
    Motion motion{value.bits};
    float number = value.as_float() + 0.0F;
    const KeyTarget typed = is_float_field(Function::Interp, field) ? KeyTarget(&number)
                            : is_motion_field(Function::Interp, field) && motion != Motion::None
                                ? KeyTarget(&motion)
                                : KeyTarget(&value.bits);
    line += fmt::format(" {}={}", field_name(Function::Interp, field), key_text(typed, numbering));
  }
  return line + '\n';
}

Questions questions_in(const PlayerLog& log, const EchoPairing& pairing) {
  return log.visit.player == ObjectId::None ? Questions{} : Asker(log, pairing, true).ask();
}

std::vector<Question> bare_questions_in(const PlayerLog& log, const EchoPairing& pairing) {
  return Asker(log, pairing, false).ask().list;
}

}  // namespace acreplay::capture_check
