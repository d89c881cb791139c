#include "harness/tools/timeline/scenario_cues.h"

#include <fmt/format.h>

#include "core/messages.h"

namespace acreplay::timeline {

struct ScenarioCues::Translator {
  ScenarioCues& cues;
  ObjectId object;
  std::uint32_t line;

  void tell(auto what) const { cues.narrator_->hear({object, {cues.seconds_, line}, std::move(what)}); }

  bool is_echo(bool autonomous) const { return autonomous && object == cues.timeline_.player; }

  from_capture::Keys& keys() const { return cues.keys_[object]; }
  // Null for a command that does not bear on the gait.
  from_capture::AxisKey* axis_of(Motion motion) const {
    if (motion == Motion::SideStepRight || motion == Motion::SideStepLeft)
      return &keys().axes[from_capture::kSidestepAxis];
    return is_substate(motion) && !is_modifier(motion) ? &keys().axes[from_capture::kForwardAxis] : nullptr;
  }
  void press(const from_capture::AxisKey& key) const {
    if (from_capture::AxisKey* axis = axis_of(key.command)) {
      *axis = key.command == Motion::Ready ? from_capture::AxisKey() : key;
      tell(cue::Keyed{keys()});
    }
    tell(cue::Commanded{key.command, key.speed});
  }
  void release(Motion motion) const {
    from_capture::AxisKey* axis = axis_of(motion);
    if (axis == nullptr || (axis->command != motion && !is_modifier(motion))) return;
    *axis = {};
    tell(cue::Keyed{keys()});
  }
  // A message from the server takes the place of the keys.
  void obey(auto what) const {
    keys().axes = {};
    tell(std::move(what));
  }

  void operator()(const auto& /*nothing_to_tell*/) const {}
  void operator()(const verb::Tick& tick) const { cues.seconds_ += tick.count * tick.dt; }
  void operator()(const verb::Despawn& /*despawn*/) const { tell(cue::Vanished{}); }
  void operator()(const verb::UpdatePosition& update) const {
    tell(cue::Placed{update.pos, update.teleport});
  }
  void operator()(const verb::DoMotion& key) const { press({key.motion, key.speed, key.hold_key}); }
  void operator()(const verb::DoInterpreted& call) const { press({call.motion, call.speed, HoldKey::None}); }
  void operator()(const verb::StopMotion& key) const { release(key.motion); }
  void operator()(const verb::StopInterpreted& call) const { release(call.motion); }
  void operator()(const verb::StopCompletely& /*stop*/) const {
    keys().axes = {};
    tell(cue::Keyed{keys()});
  }
  void operator()(const verb::HoldRun& key) const {
    keys().run = key.on;
    if (keys().shows_command()) tell(cue::Keyed{keys()});
  }
  void operator()(const verb::Jump& jump) const {
    tell(cue::Jumped{fmt::format("extent {:.2g}", jump.extent)});
  }
  void operator()(const verb::VectorUpdate& update) const {
    if (object != cues.timeline_.player) tell(cue::Launched{update.velocity.z});
  }
  void operator()(const verb::PlayAction& call) const { tell(cue::Commanded{call.motion, call.speed}); }
  void operator()(const verb::MoveToPosition& move) const { obey(cue::Steered{move.style}); }
  void operator()(const verb::MoveToObject& move) const { obey(cue::Steered{move.style, move.target}); }
  void operator()(const verb::TurnToHeading& turn) const { obey(cue::Steered{turn.style, {}, true}); }
  void operator()(const verb::TurnToObject& turn) const { obey(cue::Steered{turn.style, turn.target, true}); }

  void operator()(const verb::Spawn& spawn) const {
    keys() = {};
    if (spawn.kind == ObjectKind::Player) cues.timeline_.player = object;
    const cue::Sort sort = spawn.kind == ObjectKind::Object ? cue::Sort::Thing : cue::Sort::Creature;
    tell(cue::Appeared{"", sort, spawn.pos, cue::Posed{}, !spawn.placed});
  }
  void operator()(const verb::EnterWorld& /*enter*/) const { tell(cue::Shown{}); }

  void operator()(const verb::SetState& state) const {
    if (!state.hidden) tell(cue::Shown{});
  }

  void operator()(const verb::SetCycle& call) const {
    if (call.style != Motion::None) tell(cue::Commanded{call.style});
    press({call.motion, call.speed, HoldKey::None});
  }

  void operator()(const verb::UpdateMotion& update) const {
    if (is_echo(update.autonomous)) return;
    const Movement& state = update.movement;
    obey(cue::Posed{state.style, state.forward, update.actions, update.stick_to, state.sidestep});
  }

  void operator()(const verb::WireMotion& update) const {
    (*this)(resolve(update, cues.timeline_.numbering));
  }
};

void ScenarioCues::begin(const ScenarioHeader& header) {
  timeline_.numbering = header.numbering;
  narrator_.emplace(header.numbering);
}

void ScenarioCues::step(const Step& step) {
  if (const auto* input = std::get_if<Input>(&step.statement)) {
    std::visit(Translator{*this, input->object, step.line}, input->verb);
  }
}

Timeline ScenarioCues::finish(ScenarioSource source) {
  timeline_.source = std::move(source);
  if (narrator_) timeline_.episodes = narrator_->finish();
  return std::move(timeline_);
}

}  // namespace acreplay::timeline
