#include "harness/diff/cycle_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/motion_interp.h"
#include "harness/diff/tolerance.h"

namespace acreplay::inline diff {
namespace {

// Ready for a creature, and Off for a door.
bool is_usual_default(Motion motion) { return motion == Motion::Ready || motion == Motion::Off; }

bool is_turn_or_step(Motion motion) { return is_substate(motion) && is_modifier(motion); }

}  // namespace

Motion CycleModel::Followed::home() const {
  if (const Motion* seen = find_in(homes, now.style.value_or(Motion::None))) return *seen;
  return now.playing.motion == Motion::On || now.playing.motion == Motion::Off ? Motion::Off : Motion::Ready;
}

bool CycleModel::Followed::is_at_home() const {
  return now.playing.motion == Motion::None || now.playing.motion == home();
}

CycleModel::CycleModel(CycleDetail detail, bool whole_run, CycleListener listener)
    : detail_(detail), whole_run_(whole_run), listener_(std::move(listener)) {}

void CycleModel::add(const SeenRequest& request) {
  if (!continues_state(request)) show_changes();
  if (request.kind == SeenRequest::Kind::Create) {
    objects_.erase(request.cause.object.value_or(ObjectId::None));
    return;
  }
  Followed& object = follow(request);
  const Cycle before = object.now;
  if (request.succeeded) apply(object, request);
  if (changing_ == nullptr || !looks_the_same(before, object.now)) cause_ = request.cause;
  changing_ = &object;

  if (request.kind == SeenRequest::Kind::Do && is_style(request.motion)) {
    stage_ = Stage::Style;
  } else if (stage_ != Stage::Done && request.motion != Motion::TurnRight) {
    stage_ = Stage::Forward;
  } else {
    show_changes();
  }
}

CycleModel::Followed& CycleModel::follow(const SeenRequest& request) {
  const auto [entry, is_new] = objects_.try_emplace(request.cause.object.value_or(ObjectId::None));
  Followed& object = entry->second;
  if (!is_new) return object;
  const StateContext& before = request.before;
  if (whole_run_) object.now.style = Motion::NonCombat;
  if (before.style.value_or(0) != 0) object.now.style = Motion{*before.style};
  if (before.substate.value_or(0) != 0) object.now.playing = {Motion{*before.substate}, before.speed};
  object.shown = object.now;
  object.has_begun = object.now.playing.motion != Motion::None;
  return object;
}

bool CycleModel::continues_state(const SeenRequest& request) const {
  if (stage_ == Stage::Done || request.cause.object != cause_.object || request.cause.tick != cause_.tick)
    return false;
  if (request.kind == SeenRequest::Kind::QueuedReady) return stage_ == Stage::Style;
  if (request.kind != SeenRequest::Kind::Do && request.kind != SeenRequest::Kind::Stop) return false;
  return stage_ == Stage::Style ? !is_action(request.motion) : is_turn_or_step(request.motion);
}

void CycleModel::apply(Followed& object, const SeenRequest& request) {
  if (request.home) object.homes[object.now.style.value_or(Motion::None)] = *request.home;
  switch (request.kind) {
    case SeenRequest::Kind::Do: return start(object, request);
    case SeenRequest::Kind::SetCycle: return set_cycle(object, request);
    case SeenRequest::Kind::Stop: return stop(object, request.motion);
    case SeenRequest::Kind::StopAll: object.modifiers.clear(); return go_home(object);
    case SeenRequest::Kind::QueuedReady:
      if (stage_ == Stage::Style) return enter_substate(object, {Motion::Ready});
      // The stop of a modifier plays no link.
      if (object.modifiers.empty() || request.links.value_or(0) > 0) return go_home(object);
      return object.modifiers.pop_back();
    case SeenRequest::Kind::Create: return;
  }
}

void CycleModel::start(Followed& object, const SeenRequest& request) {
  const Motion motion = request.motion;
  if (is_style(motion)) return enter_style(object, request);
  if (!is_substate(motion)) {
    if (is_action(motion))
      report(Function::AnimationSequencer_PlayAction, request.cause, {{}, {motion, request.speed}});
    return;
  }
  // A creature falls for no time at all while it is created or removed.
  const bool unseen = !object.has_begun || (request.without_cell && detail_.hides_cell_less);
  if (motion == Motion::Falling && unseen) return;

  const bool was_unknown = object.now.playing.motion == Motion::None;
  enter_substate(object, {motion, request.speed});
  // A window may begin with a state that is only applied again, which plays no link.
  if (was_unknown && !whole_run_ && stage_ == Stage::Style && request.links == 0U) object.shown = object.now;
}

// A client is taken at its word: it logs no stops, so there is no telling what is laid over its cycle.
void CycleModel::set_cycle(Followed& object, const SeenRequest& request) {
  if (!is_substate(request.motion)) return start(object, request);
  const Axis mirrored = mirror_command({request.motion, request.speed.value_or(1)});
  if (request.style) object.now.style = request.style;
  object.now.playing = {mirrored.command, request.speed ? std::optional(mirrored.speed) : std::nullopt};
  object.modifiers.clear();
}

void CycleModel::enter_style(Followed& object, const SeenRequest& request) {
  const std::optional<Motion> old = std::exchange(object.now.style, request.motion);
  if (!old && (request.motion == Motion::NonCombat || request.links == 0U)) {
    object.shown.style = request.motion;
  } else if (old != request.motion) {
    object.now.playing = {object.home(), request.speed};
  }
}

// A turn or a sidestep is the cycle only on the spot. Otherwise it is laid over the cycle, and is not seen.
void CycleModel::enter_substate(Followed& object, Playing wanted) {
  Playing& playing = object.now.playing;
  if (wanted.motion == object.home() && is_turn_or_step(playing.motion)) return;
  if (is_turn_or_step(wanted.motion)) {
    std::erase_if(object.modifiers, [&](const Playing& each) { return each.motion == wanted.motion; });
    if (!object.is_at_home() && playing.motion != wanted.motion) return object.modifiers.push_back(wanted);
  } else if (is_turn_or_step(playing.motion)) {
    object.modifiers.push_back(playing);
  }
  const bool comes_home = wanted.motion == object.home() && playing.motion != wanted.motion;
  playing = wanted;
  if (comes_home && !object.modifiers.empty()) go_home(object);
}

void CycleModel::stop(Followed& object, Motion motion) {
  if (motion == object.now.playing.motion) return go_home(object);
  std::erase_if(object.modifiers, [&](const Playing& each) { return each.motion == motion; });
}

void CycleModel::go_home(Followed& object) {
  object.now.playing = {object.home(), 1.0F};
  if (object.modifiers.empty()) return;
  object.now.playing = object.modifiers.back();
  object.modifiers.pop_back();
}

// What is not known is no difference.
bool CycleModel::looks_the_same(const Cycle& a, const Cycle& b) const {
  const auto& [motion, speed] = a.playing;
  if (motion != b.playing.motion) return false;
  if (detail_.styles && a.style && b.style && a.style != b.style) return false;
  return !detail_.speeds || !speed || !b.playing.speed || floats_match(*speed, *b.playing.speed);
}

void CycleModel::show_changes() {
  stage_ = Stage::Done;
  Followed* object = std::exchange(changing_, nullptr);
  if (object == nullptr || object->now.playing.motion == Motion::None) return;
  const Cycle& now = object->now;
  // Some clients log the cycle that an object is created in, and some do not.
  const bool only_appears = !object->has_begun && is_usual_default(now.playing.motion) &&
                            (!detail_.styles || now.style.value_or(Motion::NonCombat) == Motion::NonCombat);
  // The way to a turn or sidestep on the spot leads through the default, whether or not a side logs that.
  const Motion left = object->shown.playing.motion;
  if (is_turn_or_step(now.playing.motion) && !is_turn_or_step(left) && left != Motion::None &&
      left != object->home()) {
    report(Function::AnimationSequencer_SetCycle, cause_, {now.style, {object->home(), 1.0F}});
  }
  if (!only_appears && !looks_the_same(now, object->shown))
    report(Function::AnimationSequencer_SetCycle, cause_, now);
  object->shown = now;
  object->has_begun = true;
}

void CycleModel::report(Function function, const EventCause& cause, const Cycle& cycle) const {
  LoggedCall event{.function = function, .line = cause.line, .object = cause.object, .tick = cause.tick};
  const auto set = [&](std::string_view name, FieldValue value) {
    event.set(*info(function).find_field(name), value);
  };
  set("motion", FieldValue::of(cycle.playing.motion));
  if (cycle.style && detail_.styles) set("style", FieldValue::of(*cycle.style));
  if (const std::optional<float> speed = cycle.playing.speed; speed && detail_.speeds) {
    set("speed", FieldValue::of(detail_.in_hundredths ? std::round(*speed * 100) / 100 : *speed));
  }
  listener_(event, cause.index);
}

}  // namespace acreplay::inline diff
