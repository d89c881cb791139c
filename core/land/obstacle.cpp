#include "core/land/obstacle.h"

#include <algorithm>

namespace acreplay::land {

Obstacle::Obstacle(const Model& shape, const CellPosition& at, double size,
                   std::span<const Frame> part_frames)
    : model(&shape), position(at), scale(size), pose(part_frames) {
  for (std::size_t index = 0; index < pose.size(); ++index) {
    const Model::Part& own = model->parts[index];
    if (own.mesh->tree.empty()) continue;
    // Two spheres count as near from a little way off.
    const double radius = own.mesh->bounds.centre.length() + own.mesh->bounds.radius + std::sqrt(kEpsilon);
    reach = std::max(reach, scale * (pose[index].origin.length() + own.scale * radius));
  }
  if (!pose.empty()) first_part_ = make_part(0);
  for (const Cylinder& each : model->cylinders)
    reach = std::max(reach, scale * (each.base.length() + each.radius));
  for (const Sphere& each : model->spheres)
    reach = std::max(reach, scale * (each.centre.length() + each.radius));
}

Obstacle::Obstacle(const StaticObject& object, CellId cell)
    : Obstacle(*object.model, {cell, object.frame}, 1, object.model->resting_pose) {
  state.set(PhysicsFlag::Static, true);
  state.set(PhysicsFlag::HasPhysicsTree, model->has_tree());
}

Obstacle::Part Obstacle::make_part(std::size_t index) const {
  const Frame& frame = position.frame;
  return {model->parts[index].mesh,
          {frame.point_to_world(pose[index].origin * scale), frame.rotation * pose[index].rotation},
          model->parts[index].scale * scale};
}

}  // namespace acreplay::land
