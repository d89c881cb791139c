#include "harness/sources/log/interpreter_run.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "core/motion_interp.h"
#include "core/sequencer.h"
#include "harness/sources/log/pass_functions.h"

namespace acreplay::from_log {
namespace {

// An argument that no line has shown goes in as a mark. Where a mark comes out, the first line to show the
// field says what it was, and the command's later lines must agree.
//
// This motion can be held back, and can be refused both as an emote and as one action too many.
constexpr Motion kUnseenMotion{0x12FFFFFF};
// And this one stands for those that are never held back.
constexpr Motion kUnseenTurn = Motion::TurnLeft;
// Whatever is multiplied by this, as by the run rate, is marked too.
constexpr float kUnseenFactor = std::numeric_limits<float>::quiet_NaN();

// Cancelling a move-to starts nothing, and ends in StopCompletely. This only saves runs that cannot match.
bool may_cancel_move_to(Hits after, bool stop_is_traced) {
  if (!stop_is_traced) {
    return after.empty() || !after.front().is(Function::CMotionInterp_DoInterpretedMotion);
  }
  for (const Hit& line : after.first(std::min(after.size(), kLongestCancel))) {
    if (line.is(Function::CMotionInterp_StopCompletely)) return true;
    if (line.is(Function::CMotionInterp_DoInterpretedMotion)) return false;
  }
  return after.size() < kLongestCancel;
}

// Whether a cancel may follow the first line. It starts nothing, is all of one object, and calls `end` before
// it stops the table completely.
bool shows_a_cancel(Hits lines, Function end) {
  constexpr FunctionSet kStarts =
      kWholeStateEntries | kSequencerEntries |
      FunctionSet{Function::CMotionInterp_DoInterpretedMotion, Function::CMotionTable_DoObjectMotion};
  const ObjectId object = lines.front().object;
  for (const Hit& line : lines.subspan(1, std::min(lines.size() - 1, kLongestCancel))) {
    const bool is_anothers =
        object != ObjectId::None && line.object != ObjectId::None && line.object != object;
    if (is_anothers || kStarts.has(line.function)) return false;
    const std::optional<std::uint32_t> type =
        line.is(Function::MotionTableManager_PerformMovement) ? line.integer("type") : std::nullopt;
    if (type == raw(MovementType::StopCompletely)) return line.is(end);
    if (!type && line.is(end)) return true;
  }
  return true;
}

}  // namespace

std::optional<Function> function_of(Entry entry) {
  switch (entry) {
    case Entry::DoInterpretedMotion: return Function::CMotionInterp_DoInterpretedMotion;
    case Entry::StopInterpretedMotion: return Function::CMotionInterp_StopInterpretedMotion;
    case Entry::StopCompletely: return Function::CMotionInterp_StopCompletely;
    case Entry::InlinedTurnStop: return std::nullopt;
    case Entry::DoMotion: return Function::CMotionInterp_DoMotion;
    case Entry::StopMotion: return Function::CMotionInterp_StopMotion;
    case Entry::ApplyCurrentMovement: return Function::CMotionInterp_apply_current_movement;
    case Entry::MoveToInterpretedState: return Function::CMotionInterp_move_to_interpreted_state;
    case Entry::SetCycle: return Function::AnimationSequencer_SetCycle;
    case Entry::PlayAction: return Function::AnimationSequencer_PlayAction;
  }
  return std::nullopt;
}

InterpreterRun::InterpreterRun() : object_(no_data_, this) {
  object_.scene.oracle = this;
  object_.state.traits.run_rate = kUnseenFactor;
}

void InterpreterRun::enter(Entry entry, Start start, Hits ahead, FunctionSet traced, Choices& choices) {
  entry_ = entry;
  start_ = start;
  lines_ = ahead;
  choices_ = &choices;
  has_own_line_ = start == Start::Whole && function_of(entry) == ahead.front().function;
  is_entering_ = has_own_line_;
  given_ = has_own_line_ ? ahead.front() : Hit{};
  has_unseen_turn_ = false;
  seen_motion_ = seen_speed_ = std::nullopt;
  begin(ahead, traced, has_own_line_ ? 1 : 0);
  reset_object();
  if (has_own_line_ || start == Start::TailOfCancelled) choose_footing();

  CMotionInterp interp(object_.handle());
  const Axis command = given_command();
  switch (entry) {
    case Entry::DoInterpretedMotion:
      interp.DoInterpretedMotion(command.command, {.speed = command.speed});
      break;
    case Entry::StopInterpretedMotion:
      interp.StopInterpretedMotion(command.command, {.speed = command.speed});
      break;
    case Entry::StopCompletely:
      choose_move_to();
      interp.StopCompletely();
      break;
    case Entry::InlinedTurnStop: interp.stop_in_table(Motion::TurnRight, {.speed = kUnseenFactor}); break;
    case Entry::DoMotion:
    case Entry::StopMotion: press_key(); break;
    case Entry::ApplyCurrentMovement:
      static_cast<Movement&>(object_.state.interp.interpreted) = read_applied_state();
      interp.apply_current_movement(false, false);
      break;
    case Entry::MoveToInterpretedState: receive_state(); break;
    case Entry::SetCycle: set_cycle(); break;
    case Entry::PlayAction:
      AnimationSequencer(object_.handle()).PlayAction(command.command, command.speed);
      break;
  }
}

// As a player, so that its run rate stays the mark. Assigning from constants keeps the vectors' memory.
void InterpreterRun::reset_object() {
  static const InterpState kIdle{.initted = true};
  static const AnimationQueue kEmpty;
  Object& object = object_.state;
  object.interp = kIdle;
  object.queue = kEmpty;
  object.move_to.movement_type = MovementType::None;
  object.traits.kind = ObjectKind::Player;
  object.last_move_was_autonomous = false;
  object.body.contact = object.body.walkable = true;
  const bool is_below_interpreter = entry_ == Entry::SetCycle || entry_ == Entry::PlayAction;
  object.table = !is_below_interpreter && choices_->flip() ? nullptr : &any_table_;
}

void InterpreterRun::choose_footing() {
  object_.state.body.contact = !choices_->flip();
  object_.state.interp.standing_longjump = choices_->flip();
}

bool InterpreterRun::is_cancel_hopeless() const {
  const bool has_table = object_.state.table != nullptr;
  for (const Function end :
       {Function::CMotionInterp_StopCompletely, Function::MotionTableManager_PerformMovement,
        Function::CMotionTable_StopObjectCompletely, Function::CMotionInterp_add_to_queue}) {
    const bool is_called = has_table || end == Function::CMotionInterp_StopCompletely ||
                           end == Function::CMotionInterp_add_to_queue;
    if (is_traced(end) && is_called) return !shows_a_cancel(lines_, end);
  }
  return false;
}

// Without the entry's own line, the stops of a cancel are chains of their own.
void InterpreterRun::choose_move_to() {
  const bool stop_is_traced = is_traced(Function::CMotionInterp_StopCompletely);
  const bool may_be = has_own_line_ ? may_cancel_move_to(lines_.subspan(1), stop_is_traced)
                                    : start_ == Start::TailOfCancelled;
  const bool is_spared = may_be && has_own_line_ && spares_ && is_cancel_hopeless();
  has_spared_ |= is_spared;
  if (!may_be || is_spared || !choices_->flip()) return;

  MoveToState& move_to = object_.state.move_to;
  move_to.movement_type = MovementType::MoveToPosition;
  move_to.current_command = choices_->one_of(
      {Motion::None, Motion::WalkForward, Motion::WalkBackwards, Motion::TurnRight, Motion::TurnLeft});
  move_to.aux_command = choices_->one_of({Motion::None, Motion::TurnRight, Motion::TurnLeft});
  const bool has_commands = move_to.current_command != Motion::None || move_to.aux_command != Motion::None;
  if (!has_commands) return;
  move_to.params.hold_key_to_apply = choices_->one_of({HoldKey::None, HoldKey::Run});
  if (choices_->flip()) object_.state.traits.kind = ObjectKind::Object;
}

// A speed is of no use without its motion, which decides what it is multiplied by.
Axis InterpreterRun::given_command() const {
  const std::optional<Motion> motion = given_.motion();
  return motion ? Axis{*motion, given_.speed().value_or(kUnseenFactor)} : Axis{kUnseenMotion, kUnseenFactor};
}

void InterpreterRun::press_key() {
  InterpState& state = object_.state.interp;
  choose_move_to();
  if (choices_->flip()) object_.state.traits.kind = ObjectKind::Object;
  state.raw.current_holdkey = choices_->one_of({HoldKey::None, HoldKey::Run});

  const Axis command = given_command();
  MovementParameters params{.speed = command.speed};
  // Only a walk at a positive speed becomes a run.
  if (command.command == Motion::WalkForward && !given_.speed() && choices_->flip()) params.speed = 1;
  const std::optional<std::uint32_t> key = given_.integer("hold_key");
  params.hold_key_to_apply =
      key ? static_cast<HoldKey>(*key) : choices_->one_of({HoldKey::Invalid, HoldKey::None, HoldKey::Run});
  if (entry_ == Entry::StopMotion) {
    CMotionInterp(object_.handle()).StopMotion(command.command, params);
    return;
  }

  const bool key_differs =
      params.hold_key_to_apply != HoldKey::Invalid && params.hold_key_to_apply != state.raw.current_holdkey;
  if (key_differs) {
    // Without the flag, a key that differs does what one that does not would.
    static_cast<Movement&>(state.interpreted) = read_applied_state();
  } else {
    state.interpreted.style = choices_->one_of({Motion::NonCombat, Motion::HandCombat});
  }
  constexpr std::size_t kTooManyActions = 8;
  if (is_action(command.command) && choices_->flip()) state.interpreted.actions.resize(kTooManyActions);
  CMotionInterp(object_.handle()).DoMotion(command.command, params);
}

void InterpreterRun::receive_state() {
  choose_move_to();
  // The movement inside a CreateObject finds a player's keys untouched, and those are applied in its place.
  object_.state.last_move_was_autonomous = choices_->flip();
  const Movement movement{
      .style = read_axis(given_.command("style"), 1, Motion::NonCombat).command,
      .forward = read_axis(given_.command("forward"), given_.real("forward_speed"), kUnseenMotion),
      .sidestep = read_axis(given_.command("sidestep"), given_.real("sidestep_speed"), Motion::None),
      .turn = read_axis(given_.command("turn"), given_.real("turn_speed"), Motion::None)};
  CMotionInterp(object_.handle()).move_to_interpreted_state(movement, {});
}

void InterpreterRun::set_cycle() {
  const Motion style = given_.command("style").value_or(kUnseenMotion);
  const Axis command = given_command();
  object_.state.motion.style = choices_->flip() ? Motion::None : style;
  AnimationSequencer(object_.handle()).SetCycle(style, command.command, command.speed);
}

// `may_be` is a value that acts unlike the marks, and so is tried beside them.
Axis InterpreterRun::read_axis(std::optional<Motion> command, std::optional<float> speed, Motion may_be) {
  if (!command) {
    command = may_be == kUnseenMotion ? choices_->one_of({kUnseenMotion, kUnseenTurn})
                                      : choices_->one_of({kUnseenMotion, kUnseenTurn, may_be});
    has_unseen_turn_ |= command == kUnseenTurn;
  }
  return {*command, speed.value_or(kUnseenFactor)};
}

// The next commands that the log starts are the style, the forward command, and any sidestep and turn.
Movement InterpreterRun::read_applied_state() {
  constexpr std::size_t kLongestApplication = 64;
  Hits rest = lines_.first(std::min(lines_.size(), kLongestApplication));
  const auto next_command = [&](Motion may_be) {
    const auto line = std::ranges::find(rest, Function::CMotionInterp_DoInterpretedMotion, &Hit::function);
    if (line == rest.end()) return Axis{kUnseenMotion, kUnseenFactor};
    rest = {std::next(line), rest.end()};
    return read_axis(line->motion(), line->speed(), may_be);
  };
  Movement movement{.style = next_command(Motion::NonCombat).command, .forward = next_command(kUnseenMotion)};
  // In the air, Falling is started in place of whatever the forward command is.
  if (movement.forward.command == Motion::Falling && choices_->flip())
    movement.forward.command = kUnseenMotion;
  if (choices_->flip()) movement.sidestep = next_command(kUnseenMotion);
  if (choices_->flip()) movement.turn = next_command(kUnseenMotion);
  return movement;
}

void InterpreterRun::on_call(const Call& call) {
  if (std::exchange(is_entering_, false) || !is_live()) return;
  const bool is_new_command =
      kInterpretedCommands.has(call.function) ||
      (entry_ == Entry::SetCycle && call.function == Function::MotionTableManager_PerformMovement);
  if (is_new_command) seen_motion_ = seen_speed_ = std::nullopt;
  const bool came_before_the_section =
      start_ != Start::Whole && matched() == 0 && (!next_is(call.function) || choices_->flip());
  if (!came_before_the_section) Run::on_call(call);
}

std::optional<FieldValue> InterpreterRun::value_of(const Call& call, std::size_t place,
                                                   std::optional<FieldValue> shown) {
  const FieldInfo& field = info(call.function).fields[place];
  const FieldValue value = call.fields[place];
  const auto as_seen = [&](std::optional<FieldValue>& seen) { return seen ? seen : seen = shown; };
  if (field.type == FieldType::Float) return std::isnan(value.as_float()) ? as_seen(seen_speed_) : value;
  if (field.name == "motion") {
    const Motion motion{value.bits};
    return motion == kUnseenMotion || (has_unseen_turn_ && motion == kUnseenTurn) ? as_seen(seen_motion_)
                                                                                  : value;
  }
  // A key's parameters are not shown in full.
  const bool is_a_flag_of_a_key = field.name == "cancel_moveto" && entry_ == Entry::DoMotion;
  return is_never_compared(field.name) || is_a_flag_of_a_key ? std::nullopt : std::optional(value);
}

// Counts of 0 never truncate, and the queue is another pass's work.
TableAnswer InterpreterRun::answer(const TableRequest& request) {
  const bool refuses = request.type != MovementType::StopCompletely && is_live() && choices_->flip();
  return refuses ? std::nullopt : TableAnswer(0);
}

}  // namespace acreplay::from_log
