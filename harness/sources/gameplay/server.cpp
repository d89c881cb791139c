#include "harness/sources/gameplay/server.h"

#include <algorithm>
#include <utility>

namespace acreplay::gameplay {
namespace {

// The clock is a sum of ticks, and may fall short of a whole second by its rounding.
constexpr double kClockSlackSeconds = 1e-6;
constexpr std::size_t kMostListedActions = 31;  // The wire's count has five bits.

}  // namespace

void ScriptedServer::start(ObjectId object, Script script, std::uint32_t line) {
  interrupt(object);
  Running running{std::move(script), line, stage_.scene().clock};
  run(object, running);
  if (!running.script.empty()) running_.emplace(object, std::move(running));
}

void ScriptedServer::interrupt(ObjectId object) {
  auto dropped = running_.extract(object);
  if (dropped.empty() || !std::holds_alternative<scripted::Reappear>(dropped.mapped().script.back())) return;
  const Object* actor = stage_.scene().find(object);
  if (actor != nullptr && actor->body.hidden) perform(object, scripted::Reappear{}, dropped.mapped());
}

void ScriptedServer::forget(ObjectId object) {
  running_.erase(object);
  memory_.erase(object);
}

void ScriptedServer::send_what_is_due() {
  for (auto at = running_.begin(); at != running_.end();) {
    run(at->first, at->second);
    at = at->second.script.empty() ? running_.erase(at) : std::next(at);
  }
}

void ScriptedServer::run(ObjectId object, Running& running) {
  Script& script = running.script;
  while (!script.empty() && running.due <= stage_.scene().clock + kClockSlackSeconds) {
    if (stage_.scene().find(object) == nullptr) return script.clear();
    const auto* arrival = std::get_if<scripted::Arrival>(&script.front());
    if (arrival != nullptr && !has_arrived(object, *arrival, running)) return;
    perform(object, script.front(), running);
    script.pop_front();
  }
}

// If it never will, the script ends.
bool ScriptedServer::has_arrived(ObjectId object, const scripted::Arrival& arrival, Running& running) {
  const Scene& scene = stage_.scene();
  const Object& mover = *scene.find(object);
  if (mover.move_to.movement_type != MovementType::None) return false;
  const Object* target = scene.find(arrival.target);
  if (target != nullptr && gap_between(mover, *target) <= arrival.reach) {
    running.due = scene.clock;
    return true;
  }
  stage_.send({Comment{"the target is gone or out of reach, so nothing more is sent"}, running.line});
  running.script.clear();
  return false;
}

void ScriptedServer::perform(ObjectId object, const ScriptCue& cue, Running& running) {
  if (const auto* verb = std::get_if<Verb>(&cue)) stage_.send(object, *verb, running.line);
  if (const auto* comment = std::get_if<Comment>(&cue)) stage_.send({*comment, running.line});
  if (const auto* motions = std::get_if<scripted::Motions>(&cue)) send_motions(*motions, running.line);
  if (const auto* pause = std::get_if<scripted::Pause>(&cue)) running.due += pause->seconds;
  if (const auto* corpse = std::get_if<scripted::Corpse>(&cue)) send_corpse(object, *corpse, running.line);
  if (std::holds_alternative<scripted::Reappear>(cue)) {
    stage_.send(object, verb::SetState{.gravity = stage_.object(object).body.gravity}, running.line);
  }
}

// An action that is still playing is listed again, with the same stamp.
void ScriptedServer::send_motions(const scripted::Motions& motions, std::uint32_t line) {
  const Scene& scene = stage_.scene();
  const Object* object = scene.find(motions.object);
  if (object == nullptr) return;
  verb::UpdateMotion message = motions.message;
  std::vector<ListedAction>& playing = memory_[motions.object].playing;
  const bool dies = message.movement.forward.command == Motion::Dead;
  std::erase_if(playing, [&](const ListedAction& each) {
    return dies || each.ends_at <= scene.clock + kClockSlackSeconds;
  });

  std::uint16_t stamp = object->interp.server_action_stamp;
  for (const PlannedAction& planned : motions.actions) {
    stamp = (stamp + 1) & 0x7FFF;
    const double starts_at = playing.empty() ? scene.clock : playing.back().ends_at;
    playing.push_back(
        {{planned.motion, stamp, planned.speed, message.autonomous}, starts_at + planned.seconds});
    if (playing.size() > kMostListedActions) playing.erase(playing.begin());
  }
  for (const ListedAction& listed : playing) message.actions.push_back(listed.action);
  stage_.send(motions.object, std::move(message), line);
}

void ScriptedServer::send_corpse(ObjectId object, const scripted::Corpse& corpse, std::uint32_t line) {
  const Object& dead = stage_.object(object);
  const verb::Spawn spawn{.table = dead.traits.table,
                          .kind = ObjectKind::Object,
                          .scale = dead.traits.scale,
                          .pos = dead.body.frame.origin,
                          .heading = dead.body.frame.get_heading(),
                          .placed = false,
                          .setup = dead.traits.setup};
  const verb::UpdateMotion lying{.movement = {.forward = {Motion::Dead}}};
  if (corpse.replaces) {
    stage_.send(object, verb::Despawn{}, line);
    memory_.erase(object);
  }
  stage_.send(corpse.id, spawn, line);
  stage_.send(corpse.id, lying, line);
  stage_.send(corpse.id, verb::EnterWorld{}, line);
  stage_.send(corpse.id, lying, line);
}

}  // namespace acreplay::gameplay
