#include "viewer/playback/traced_poses.h"

#include <utility>

#include "decoders/io/text.h"

namespace acreplay::viewer::inline playback {
namespace {

void take_motion(ObjectState& object, const ObjectState& from) {
  object.style = from.style;
  object.substate = from.substate;
  object.speed = from.speed;
  object.playing = from.playing;
  object.modifiers = from.modifiers;
  object.queue = from.queue;
}

}  // namespace

TracedPoses::TracedPoses(std::shared_ptr<SeekableReplay> replay, const TimedTrace& traced, const Trace& core,
                         const std::vector<Input>& inputs)
    : replay_(std::move(replay)),
      states_(traced.trace, core, inputs),
      cycles_(traced.trace, core, traced.covered, *replay_),
      covered_(traced.covered),
      subject_(traced.subject) {}

std::string TracedPoses::basis() const {
  if (!states_.show_animations()) {
    return cycles_.are_shown()
               ? "is a guess: its trace names only the cycles, and the rest is taken from the core"
               : "cannot be posed: it has no cycles, and no State line with an animation and a frame";
  }
  std::string words = "is posed from its State lines";
  if (const std::vector<std::string_view> lacking = states_.lacking_fields(); !lacking.empty())
    words += ", but takes " + join_words(lacking) + " from the core";
  return has_guessed_ ? words + "; between them its poses are guesses" : words;
}

void TracedPoses::pose(ObjectState& object, Tick tick) {
  object.source = PosedFrom::Nothing;
  if (!covered_.contains(tick) || (subject_ && subject_ != object.id)) return;
  if (!cycles_.are_shown() && !states_.show_animations()) return;
  const StatedPose* stated = states_.latest(object.id, tick);
  const bool is_fresh = stated != nullptr && stated->tick == tick && stated->ends_its_tick;
  const bool has_animation = stated != nullptr && stated->has_animation();
  const bool was_like_core = has_animation && !stated->moves_otherwise();
  object.source = is_fresh && has_animation ? PosedFrom::StateLine : PosedFrom::LikeCore;
  if (!is_fresh || !was_like_core) {
    const std::optional<ObjectState> own =
        cycles_.own_pose(object.id, {was_like_core ? stated->tick : 0, tick});
    if (own && object.source == PosedFrom::LikeCore) object.source = PosedFrom::Cycles;
    if (own && (object.source == PosedFrom::Cycles || stated->plays(own->playing))) take_motion(object, *own);
  }
  if (stated == nullptr) return;
  stated->give_place(object);
  if (object.source == PosedFrom::LikeCore && !is_fresh && stated->moves_otherwise())
    object.source = PosedFrom::EarlierState;
  if (is_fresh || object.source == PosedFrom::EarlierState) stated->give_motion(object);
  if (is_fresh) stated->give_queue_length(object);
  if (is_fresh) object.place_from_core = stated->lacking_place();
}

Moment TracedPoses::moment_at(Tick tick) {
  Moment moment = replay_->moment_at(tick);
  for (ObjectState& object : moment.objects) {
    if (object.table != TableId::None) pose(object, moment.tick);
    has_guessed_ = has_guessed_ || object.is_guessed() || object.source == PosedFrom::EarlierState;
  }
  return moment;
}

}  // namespace acreplay::viewer::inline playback
