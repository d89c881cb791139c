#include "core/collision/tree_search.h"

namespace acreplay::collision {

bool is_centre_in_solid(const land::PhysicsTree& tree, const land::Sphere& sphere) {
  const land::PhysicsTree::Node* node = tree.nodes.data();
  while (!node->is_leaf()) {
    if (!node->bounds.is_near(sphere)) return false;
    node = &tree.nodes[node->plane.height_of(sphere.centre) >= 0 ? node->positive : node->negative];
  }
  return node->is_solid && !node->polygons.empty();
}

bool SolidSearch::finds(const land::Sphere& sphere, bool centre_counts, std::uint32_t place) {
  const land::PhysicsTree::Node& node = tree.nodes[place];
  if (node.is_leaf()) {
    if (node.polygons.empty()) return false;
    met_solid_centre |= centre_counts && node.is_solid;
    if (!node.bounds.is_near(sphere)) return met_solid_centre;
    for (const std::uint16_t number : node.polygons) {
      if (!tree.polygons[number].is_touched_by(sphere)) continue;
      kept = &tree.polygons[number];
      return true;
    }
    return met_solid_centre;
  }
  if (!node.bounds.is_near(sphere)) return false;
  const double height = node.plane.height_of(sphere.centre);
  const auto [own_side, other_side] =
      height >= 0 ? std::pair(node.positive, node.negative) : std::pair(node.negative, node.positive);
  const bool found = finds(sphere, centre_counts, own_side);
  if (std::abs(height) >= reach - kEpsilon) return found;
  // Sic, in BSPNODE::sphere_intersects_solid_poly: where both sides count, what the first one answered is
  // thrown away.
  return kept != nullptr ? met_solid_centre : finds(sphere, false, other_side);
}

}  // namespace acreplay::collision
