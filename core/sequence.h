// CSequence plays a list of animations: some links, once each, and then one cycle for ever.
#pragma once

#include <cstdint>
#include <vector>

#include "geometry.h"
#include "motion_data.h"
#include "trace.h"

namespace acreplay {

struct AnimSequenceNode {
  const Animation* animation;  // Never null; owned by the library.
  std::int32_t low_frame;
  std::int32_t high_frame;
  float framerate;

  double starting_frame() const { return framerate < 0 ? high_frame + 1.0 - kEpsilon : low_frame; }
  double ending_frame() const { return framerate < 0 ? low_frame : high_frame + 1.0 - kEpsilon; }
  friend bool operator==(const AnimSequenceNode&, const AnimSequenceNode&) = default;
};

// A hook that an update came upon. The type AnimationDone marks the end of a link.
struct FiredHook {
  AnimId anim{};
  Hook hook;
};

// What an update adds to.
struct SequenceOutput {
  Frame offset;  // In the object's own axes.
  std::vector<FiredHook> hooks;
};

// A plain value. Retail's `first_cyclic` is always the last node, so it is not stored.
struct CSequence {
  std::vector<AnimSequenceNode> nodes;
  std::size_t current = 0;  // 0 also when there is no node.
  double frame_number = 0;
  // Those of the final cycle, plus the modifiers'. They act while the links play, too.
  Vec3 velocity;
  Vec3 omega;

  bool has_anims() const { return !nodes.empty(); }
  const AnimSequenceNode* curr_anim() const { return has_anims() ? &nodes[current] : nullptr; }

  // An animation that the library lacks adds no node.
  void append_animation(const AnimData& data, const MotionLibrary& library, Tracer trace);
  void remove_cyclic_anims(Tracer trace);
  void remove_link_animations(std::uint32_t count, Tracer trace);
  void remove_all_link_animations(Tracer trace);
  void multiply_cyclic_animation_fr(float multiplier, Tracer trace);
  void clear_animations(Tracer trace);
  void clear_physics() { velocity = omega = {}; }

  // Plays `seconds`, which may not be negative. Hooks are only collected.
  void update(double seconds, SequenceOutput& out, Tracer trace);

  // The movement of one frame of a node.
  void apply_frame(const AnimSequenceNode& node, std::int32_t frame, Frame& offset) const;

  friend bool operator==(const CSequence&, const CSequence&) = default;

 private:
  void drop_links(std::size_t count);
  void update_internal(double seconds, SequenceOutput& out, Tracer trace);
  bool play_current_node(double& seconds, SequenceOutput& out);
  void advance_to_next_animation(Frame& offset);
  void apply_physics(double seconds, Frame& offset) const;
  void apricot();
};

}  // namespace acreplay
