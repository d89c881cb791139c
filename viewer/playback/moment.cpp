#include "viewer/playback/moment.h"

#include <algorithm>

namespace acreplay::viewer::inline playback {

Motion ObjectState::link_owner() const {
  const auto owner = std::ranges::find_if(queue, [](const auto& entry) { return entry.num_anims > 0; });
  return owner == queue.end() ? Motion::None : owner->motion;
}

ObjectState state_of(const Object& object) {
  ObjectState state{.id = object.id,
                    .kind = object.traits.kind,
                    .table = object.traits.table,
                    .setup = object.traits.setup,
                    .scale = object.traits.scale,
                    .deck = object.deck.deck,
                    .frame = object.body.frame,
                    .ground_z = object.land.is_in_use() ? object.body.frame.origin.z : object.body.ground_z,
                    .visible = object.body.has_cell() && !object.body.hidden,
                    .cell = object.land.cell,
                    .ethereal = object.body.ethereal,
                    .style = object.motion.style,
                    .substate = object.motion.substate,
                    .speed = object.motion.substate_mod,
                    .modifiers = object.motion.modifiers,
                    .queue = object.queue.pending_animations};
  const CSequence& sequence = object.sequence;
  if (const AnimSequenceNode* node = sequence.curr_anim()) {
    state.playing = {node->animation->id, sequence.frame_number, node->framerate,
                     sequence.current + 1 < sequence.nodes.size(),
                     FrameRange{node->low_frame, node->high_frame}};
  }
  return state;
}

const ObjectState* Moment::find(ObjectId id) const {
  const auto found = std::ranges::find(objects, id, &ObjectState::id);
  return found == objects.end() ? nullptr : &*found;
}

}  // namespace acreplay::viewer::inline playback
