#include "core/collision/bystanders.h"

namespace acreplay::collision {

PhysicsState physics_state_of(const Object& object, const land::Model* model) {
  PhysicsState state = object.land.state.value_or(PhysicsState());
  if (!object.land.state) {
    state.set(PhysicsFlag::EdgeSlide, object.is_creature());
    state.set(PhysicsFlag::HasPhysicsTree, model != nullptr && model->has_tree());
  }
  state.set(PhysicsFlag::Gravity, object.body.gravity);
  state.set(PhysicsFlag::Ethereal, object.body.ethereal);
  return state;
}

const land::Model* model_of(const Object& object, const land::Land& land) {
  const land::Model* model = land.model(object.traits.setup);
  return model == nullptr && object.is_creature() ? &land.human() : model;
}

PlayerStatus status_of(const Object& object) {
  const PlayerStatus given = object.traits.status;
  return given == PlayerStatus::NoPlayer && object.is_player() ? PlayerStatus::Peaceful : given;
}

CellPosition position_of(const Object& object) {
  const Frame& frame = object.body.frame;
  return {object.land.cell, {frame.origin - landblock_corner(object.land.cell), frame.rotation}};
}

std::optional<land::Obstacle> obstacle_of(const Object& object, const land::Land& land) {
  const land::Model* model = model_of(object, land);
  if (model == nullptr) return std::nullopt;
  const PhysicsState state = physics_state_of(object, model);
  std::span<const Frame> pose = model->first_pose;
  if (const AnimSequenceNode* playing = object.sequence.curr_anim();
      playing && state.has(PhysicsFlag::HasPhysicsTree)) {
    const std::span<const Frame> played = land.source().pose(
        playing->animation->id, static_cast<std::size_t>(std::max(object.sequence.frame_number, 0.0)));
    if (played.size() >= pose.size()) pose = played.first(pose.size());
  }
  land::Obstacle obstacle(*model, position_of(object), object.traits.scale, pose);
  obstacle.id = object.id;
  obstacle.state = state;
  obstacle.is_creature = object.is_creature();
  obstacle.status = status_of(object);
  return obstacle;
}

std::span<const land::Obstacle> Bystanders::gather(CellId cell) {
  for (const auto& [id, obstacles] : known_) {
    if (id == cell) return obstacles;
  }
  const std::vector<ObjectId>* listed = find_in(scene_.listed, cell);
  if (listed == nullptr) {
    last_empty_ = cell;
    return {};
  }
  std::vector<land::Obstacle>& obstacles = known_.emplace_back(cell, std::vector<land::Obstacle>()).second;
  obstacles.reserve(listed->size());
  for (const ObjectId id : *listed) {
    const Object* object = scene_.find(id);
    if (object == &mover_) continue;
    if (const std::optional<land::Obstacle> obstacle = obstacle_of(*object, land_))
      obstacles.push_back(*obstacle);
  }
  return obstacles;
}

}  // namespace acreplay::collision
