#include "harness/tools/timeline/scenario_cues.h"

namespace acreplay::timeline {

struct ScenarioCues::Translator {
  ScenarioCues& cues;
  ObjectId object;
  std::uint32_t line;

  void tell(auto what) const { cues.narrator_->hear({object, {cues.seconds_, line}, std::move(what)}); }

  Motion from_index(std::uint16_t index) const {
    return motion_from_index(index, cues.timeline_.numbering).value_or(Motion::None);
  }
  bool is_echo(bool autonomous) const { return autonomous && object == cues.timeline_.player; }

  void operator()(const auto& /*nothing_to_tell*/) const {}
  void operator()(const verb::Tick& tick) const { cues.seconds_ += tick.count * tick.dt; }
  void operator()(const verb::Despawn& /*despawn*/) const { tell(cue::Vanished{}); }
  void operator()(const verb::UpdatePosition& update) const {
    tell(cue::Placed{update.pos, update.teleport});
  }
  void operator()(const verb::DoMotion& key) const { tell(cue::Commanded{key.motion, key.speed}); }
  void operator()(const verb::DoInterpreted& call) const { tell(cue::Commanded{call.motion, call.speed}); }
  void operator()(const verb::PlayAction& call) const { tell(cue::Commanded{call.motion, call.speed}); }
  void operator()(const verb::MoveToPosition& move) const { tell(cue::Steered{move.style}); }
  void operator()(const verb::MoveToObject& move) const { tell(cue::Steered{move.style, move.target}); }
  void operator()(const verb::TurnToHeading& turn) const { tell(cue::Steered{turn.style, {}, true}); }
  void operator()(const verb::TurnToObject& turn) const { tell(cue::Steered{turn.style, turn.target, true}); }

  void operator()(const verb::Spawn& spawn) const {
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
    tell(cue::Commanded{call.motion, call.speed});
  }

  void operator()(const verb::UpdateMotion& update) const {
    if (is_echo(update.autonomous)) return;
    tell(cue::Posed{update.movement.style, update.movement.forward, update.actions, update.stick_to});
  }

  void operator()(const verb::WireMotion& update) const {
    if (is_echo(update.autonomous)) return;
    cue::Posed posed{.stick_to = update.stick_to};
    if (update.style) posed.style = from_index(*update.style);
    if (update.forward) posed.forward = {from_index(*update.forward), update.forward_speed.value_or(1)};
    for (const verb::WireAction& action : update.actions) {
      posed.actions.push_back({from_index(action.index), action.stamp, action.speed});
    }
    tell(posed);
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
