#include "harness/tools/entered_core.h"

#include <fmt/format.h>

#include "core/motion_interp.h"
#include "core/motion_table_manager.h"
#include "core/move_to_manager.h"
#include "core/object_update.h"
#include "core/probes.h"

namespace acreplay::tools {
namespace {

struct RequestCalls {
  CPhysicsObj obj;
  float& jump_speed;

  MotionTableManager table() const { return MotionTableManager(obj); }
  CMotionInterp interp() const { return CMotionInterp(obj); }
  MoveToManager move_to() const { return MoveToManager(obj); }
  void result(Code code) const { obj.trace().enter<Function::Result>(code); }
  void sweep_and_report(Code code) const {
    table().CheckForCompletedMotions();
    result(code);
  }
  // The core asks for the product of this and the extent.
  void answer_jumps_of(float extent) const {
    if (extent >= kEpsilon) obj.state.traits.jump_vz = jump_speed / std::min(extent, 1.0F);
  }

  void operator()(request::InitializeState /*asked*/) const { table().initialize_state(); }
  void operator()(const request::PerformMovement& asked) const {
    obj.answer<Function::Answer_Performed>(table().PerformMovement(asked));
  }
  void operator()(request::EnterWorld /*asked*/) const { table().HandleEnterWorld(); }
  void operator()(request::ExitWorld /*asked*/) const { table().HandleExitWorld(); }
  void operator()(request::Step asked) const {
    obj.scene.played.offset = {};
    play_sequence(obj, asked.seconds);
    process_hooks(obj, asked.seconds);
  }
  void operator()(request::Sweep /*asked*/) const { table().CheckForCompletedMotions(); }

  void operator()(request::EnterDefaultState /*asked*/) const { interp().enter_default_state(); }
  void operator()(const request::DoMotion& asked) const { result(obj.DoMotion(asked.motion, asked.params)); }
  void operator()(const request::StopMotion& asked) const {
    result(obj.StopMotion(asked.motion, asked.params));
  }
  void operator()(const request::DoInterpreted& asked) const {
    sweep_and_report(interp().DoInterpretedMotion(asked.motion, asked.params));
  }
  void operator()(const request::StopInterpreted& asked) const {
    sweep_and_report(interp().StopInterpretedMotion(asked.motion, asked.params));
  }
  void operator()(const request::EnterStyle& asked) const { interp().DoMotion(asked.motion, asked.params); }
  void operator()(request::StopCompletely /*asked*/) const { obj.StopCompletely(); }
  void operator()(const request::UpdateMotion& asked) const {
    interp().move_to_interpreted_state(asked.movement, asked.actions);
  }
  void operator()(request::SetLongJump asked) const { interp().set_standing_longjump(asked.on); }
  void operator()(request::HoldRun asked) const { interp().set_hold_run(asked.on, true); }
  void operator()(request::ChargeJump /*asked*/) const { result(interp().charge_jump()); }
  void operator()(request::Jump asked) const {
    answer_jumps_of(asked.extent);
    result(interp().jump(asked.extent));
  }
  void operator()(request::ReportExhaustion /*asked*/) const { interp().ReportExhaustion(); }
  void operator()(request::HitGround /*asked*/) const {
    interp().HitGround();
    move_to().HitGround();
  }
  void operator()(request::LeaveGround /*asked*/) const {
    answer_jumps_of(obj.state.interp.jump_extent);
    interp().LeaveGround();
  }

  void operator()(const request::MoveToPosition& asked) const {
    obj.state.interp.my_run_rate = asked.run_rate;
    move_to().MoveToPosition(asked.pos, asked.params);
  }
  void operator()(const request::MoveToObject& asked) const {
    obj.state.interp.my_run_rate = asked.run_rate;
    move_to().MoveToObject(asked.target, asked.params, asked.sticky);
  }
  void operator()(const request::TurnToHeading& asked) const { move_to().TurnToHeading(asked.params); }
  void operator()(const request::TurnToObject& asked) const {
    move_to().TurnToObject(asked.target, asked.params, asked.sticky);
  }
  void operator()(request::CancelMoveTo /*asked*/) const { move_to().CancelMoveTo(); }
  void operator()(const request::TargetMoved& asked) const {
    move_to().HandleUpdateTarget(asked.target, asked.pos, asked.predicted);
  }
  void operator()(request::TargetLost asked) const { move_to().HandleLostTarget(asked.target); }
  void operator()(request::UseTime /*asked*/) const { move_to().UseTime(); }

  void operator()(const request::Body& told) const {
    Object& object = obj.state;
    object.body.presence = told.cell ? Presence::InCell : Presence::Held;
    object.body.contact = told.contact;
    object.body.walkable = told.walkable;
    object.body.gravity = told.gravity;
    object.constraint = told.constrained ? std::optional(ConstraintState{1, 0, 1}) : std::nullopt;
    object.last_move_was_autonomous = told.autonomous;
    object.traits.run_rate = told.run_rate;
    object.traits.radius = told.radius;
    object.traits.height = told.height;
    jump_speed = told.jump_speed;
  }
  void operator()(const request::Place& told) const {
    Body& body = obj.state.body;
    body.frame = {told.pos, level_rotation(told.heading)};
    body.velocity = body.frame.rotation.rotate(told.velocity);
  }
  void operator()(request::Probe /*asked*/) const { write_state(obj.state, obj.trace()); }
  void operator()(request::ProbeInterp asked) const { write_interp(obj.state, asked.id, obj.trace()); }

  // These are about no one object's parts.
  void operator()(request::Create /*asked*/) const {}
  void operator()(request::Destroy /*asked*/) const {}
  void operator()(request::Clock /*asked*/) const {}
  void operator()(request::Mark /*asked*/) const {}
};

}  // namespace

void EnteredCore::create(ObjectId id, const request::Create& asked) {
  const MotionTable* table = library_.table(asked.table);
  if (table == nullptr)
    throw BadLine(fmt::format("there is no table 0x{:08X}", raw(asked.table)), "give the scenario's data");
  Scene& scene = objects_.insert_or_assign(id, Alone{Scene(library_, numbering_)}).first->second.scene;
  scene.journal.sink = &sink_;
  scene.watcher = this;
  scene.add(id, {.table = asked.table, .kind = asked.kind}).table = table;
}

void EnteredCore::take(const EntryLine& line) {
  if (const auto* clock = std::get_if<request::Clock>(&line.asked)) clock_ = *clock;
  if (line.object == ObjectId::None) return;
  if (const auto* asked = std::get_if<request::Create>(&line.asked)) return create(line.object, *asked);
  const auto found = objects_.find(line.object);
  if (found == objects_.end())
    throw BadLine(fmt::format("there is no object 0x{:08X}", raw(line.object)), "create it first");
  if (std::holds_alternative<request::Destroy>(line.asked)) return static_cast<void>(objects_.erase(found));

  auto& [scene, jump_speed] = found->second;
  scene.journal.tick = clock_.tick;
  scene.clock = clock_.seconds;
  Object& object = scene.objects().front();
  std::visit(RequestCalls{{scene, object}, jump_speed}, line.asked);
  // These are the world's to keep.
  object.stick.reset();
  object.scale_change.reset();
  object.traits.scale = 1;
}

}  // namespace acreplay::tools
