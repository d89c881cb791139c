// Searches of a physics tree with a sphere, in the tree's own axes.
#pragma once

#include "../land/shapes.h"

namespace acreplay::collision {

// Calls `visit` for each polygon of the leaves that the sphere reaches, in retail's order, until that returns
// true. A polygon can come several times. `visit` may move the sphere, and the rest of the search then uses
// the new place.
template <class Visit>
bool for_each_near(const land::PhysicsTree& tree, const land::Sphere& sphere, Visit&& visit,
                   std::uint32_t place = 0) {
  const double reach = sphere.radius - kEpsilon;
  const land::PhysicsTree::Node* node = &tree.nodes[place];
  while (!node->is_leaf()) {
    if (!node->bounds.is_near(sphere)) return false;
    const double height = node->plane.height_of(sphere.centre);
    if (height < reach && height > -reach && for_each_near(tree, sphere, visit, node->positive)) return true;
    node = &tree.nodes[height < reach ? node->negative : node->positive];
  }
  if (node->polygons.empty() || !node->bounds.is_near(sphere)) return false;
  for (const std::uint16_t number : node->polygons) {
    if (visit(tree.polygons[number])) return true;
  }
  return false;
}

// Whether the centre's own leaf is solid and has polygons. Only the nodes above it need be near.
bool is_centre_in_solid(const land::PhysicsTree& tree, const land::Sphere& sphere);

// The search with which placing pushes a sphere out of a tree. Retail's sphere_intersects_solid_poly.
struct SolidSearch {
  const land::PhysicsTree& tree;
  double reach;  // It stands for the radius at the nodes.
  const land::CPolygon* kept = nullptr;
  bool met_solid_centre = false;

  bool finds(const land::Sphere& sphere, bool centre_counts, std::uint32_t place = 0);
};

}  // namespace acreplay::collision
