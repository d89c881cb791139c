#include "core/world.h"

#include "core/deck.h"
#include "core/messages.h"
#include "core/motion_interp.h"
#include "core/motion_table_manager.h"
#include "core/object_update.h"
#include "core/probes.h"
#include "core/sequencer.h"

namespace acreplay {
namespace {

MovementParameters parameters_of(const verb::RawCommand& command) {
  MovementParameters params{.speed = command.speed, .hold_key_to_apply = command.hold_key};
  params.flags.set(MoveFlag::SetHoldKey, command.set_hold_key);
  return params;
}

// What each verb calls on its object.
struct VerbCalls {
  CPhysicsObj obj;
  InputStatus status = InputStatus::Applied;

  void result(Code code) const { obj.trace().enter<Function::Result>(code); }

  void sweep_and_report(Code code) const {
    MotionTableManager(obj).CheckForCompletedMotions();
    result(code);
  }

  void operator()(const verb::DoMotion& key) const {
    MovementParameters params = parameters_of(key);
    params.flags.set(MoveFlag::Autonomous, true);
    params.action_stamp = key.stamp;
    result(obj.DoMotion(key.motion, params));
  }
  void operator()(const verb::StopMotion& key) const {
    result(obj.StopMotion(key.motion, parameters_of(key)));
  }
  void operator()(const verb::DoInterpreted& command) const {
    const Entered in = obj.entered(request::DoInterpreted{{command.motion, {.speed = command.speed}}});
    sweep_and_report(CMotionInterp(obj).DoInterpretedMotion(command.motion, {.speed = command.speed}));
  }
  void operator()(const verb::StopInterpreted& command) const {
    const Entered in = obj.entered(request::StopInterpreted{{command.motion, {.speed = command.speed}}});
    sweep_and_report(CMotionInterp(obj).StopInterpretedMotion(command.motion, {.speed = command.speed}));
  }
  void operator()(const verb::StopCompletely& stop) const {
    if (stop.take_control) obj.state.last_move_was_autonomous = true;
    obj.StopCompletely();
  }
  void operator()(const verb::HoldRun& key) const { CMotionInterp(obj).set_hold_run(key.on, true); }
  void operator()(const verb::ChargeJump& /*key*/) const { result(CMotionInterp(obj).charge_jump()); }
  void operator()(const verb::CancelLongJump& /*key*/) const {
    CMotionInterp(obj).set_standing_longjump(false);
  }
  void operator()(const verb::Jump& jump) const {
    const Code code = CMotionInterp(obj).jump(jump.extent);
    if (code == Code::Ok) obj.state.body.land_z = jump.land_z;
    result(code);
  }
  void operator()(const verb::SetRates& rates) const {
    verb::Spawn& traits = obj.state.traits;
    traits.run_rate = rates.run_rate.value_or(traits.run_rate);
    traits.jump_vz = rates.jump_vz.value_or(traits.jump_vz);
    obj.state.skills.reset();
  }
  void operator()(const verb::SetSkills& skills) const { obj.state.skills = skills; }
  void operator()(const verb::ReportExhaustion& /*verb*/) const { CMotionInterp(obj).ReportExhaustion(); }

  template <class Message>
    requires requires(const Message& message) { receive(obj, message); }
  void operator()(const Message& message) const {
    receive(obj, message);
  }
  void operator()(const verb::WireMotion& wire) const { receive(obj, resolve(wire, obj.scene.numbering)); }

  void operator()(const verb::EnterWorld& /*verb*/) const { obj.enter_world(); }
  void operator()(const verb::LeaveWorld& /*verb*/) const { obj.leave_world(); }
  void operator()(const verb::Despawn& /*verb*/) const {
    obj.exit_world();
    obj.leave_world();
    obj.scene.remove(obj.state.id);
  }

  void operator()(const verb::SetCycle& cycle) const {
    AnimationSequencer(obj).SetCycle(cycle.style, cycle.motion, cycle.speed);
  }
  void operator()(const verb::PlayAction& action) const {
    AnimationSequencer(obj).PlayAction(action.motion, action.speed);
  }

  void require_label(bool found) { status = found ? InputStatus::Applied : InputStatus::NoSuchLabel; }
  void operator()(const verb::SetDeck& change) { require_label(DeckPlayer(obj).set_deck(change.deck)); }
  void operator()(const verb::DeckAction& play) { require_label(DeckPlayer(obj).play_action(play.action)); }
  void operator()(const verb::SetAnimation& play) {
    require_label(DeckPlayer(obj).set_animation(play.label, play.duration));
  }

  void operator()(const verb::Probe& /*verb*/) const { write_state(obj.state, obj.trace()); }
  void operator()(const verb::ProbeInterp& probe) const { write_interp(obj.state, probe.id, obj.trace()); }
  void operator()(const verb::ProbeBody& /*verb*/) const { write_body(obj); }

  // These have no object yet, so World::apply() keeps them for itself.
  void operator()(const verb::Obstacle& /*verb*/) const {}
  void operator()(const verb::Transition& /*verb*/) const {}
  void operator()(const verb::Spawn& /*verb*/) const {}
  void operator()(const verb::Tick& /*verb*/) const {}
};

}  // namespace

World::World(const MotionLibrary& library, Numbering numbering, TraceSink* sink)
    : scene_(library, numbering) {
  set_sink(sink);
}

InputStatus World::apply(const Input& input) {
  if (const auto* tick = std::get_if<verb::Tick>(&input.verb)) {
    advance_scene(scene_, tick->dt, tick->count);
    return InputStatus::Applied;
  }
  if (const auto* traits = std::get_if<verb::Spawn>(&input.verb)) return spawn(input.object, *traits);

  const auto by_shape = [](bool is_known) {
    return is_known ? InputStatus::Applied : InputStatus::NoSuchShape;
  };
  if (const auto* asked = std::get_if<verb::Transition>(&input.verb))
    return by_shape(scene_.ground->make(scene_, input.object, *asked));

  Object* object = scene_.find(input.object);
  if (const auto* obstacle = std::get_if<verb::Obstacle>(&input.verb))
    return object ? InputStatus::ObjectExists : by_shape(scene_.ground->put(scene_, input.object, *obstacle));
  if (object == nullptr) return InputStatus::NoSuchObject;
  VerbCalls calls{{scene_, *object}};
  if (object->deck.steering && overrides_labels(input.verb)) DeckPlayer(calls.obj).hand_back();
  std::visit(calls, input.verb);
  return calls.status;
}

InputStatus World::spawn(ObjectId id, const verb::Spawn& traits) {
  if (id == ObjectId::None) return InputStatus::NoSuchObject;
  if (scene_.find(id) != nullptr) return InputStatus::ObjectExists;
  const MotionTable* table = traits.table == TableId::None ? nullptr : scene_.library->table(traits.table);
  if (table == nullptr && traits.table != TableId::None) return InputStatus::NoSuchTable;
  const bool airborne = traits.deck != Deck::Ground;
  if (airborne && !has_deck(*scene_.library, traits.table, traits.deck)) return InputStatus::NoSuchLabel;

  const CPhysicsObj obj(scene_, scene_.add(id, traits));
  obj.state.table = table;
  obj.state.body.frame = {traits.pos, level_rotation(traits.heading)};
  obj.state.body.gravity = obj.state.is_creature();
  obj.state.land.reported_cell = traits.cell;
  if (table != nullptr) {
    // Rule: default-state-twice
    // Retail does this twice: on making the interpreter, and on being told to enter the default state.
    CMotionInterp(obj).enter_default_state();
    CMotionInterp(obj).enter_default_state();
  }
  if (traits.placed) obj.enter_world();
  if (airborne) DeckPlayer(obj).start_in(traits.deck);
  return InputStatus::Applied;
}

}  // namespace acreplay
