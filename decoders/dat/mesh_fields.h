// The vertices, polygons and trees that a mesh and a room's shape share.
#pragma once

#include <unordered_map>

#include "decoders/dat/records.h"

namespace acreplay::inline dat {

std::uint32_t read_varcount(Cursor& in, std::string_view field);

// Where each vertex number is in the list of vertices.
using VertexPlaces = std::unordered_map<std::uint16_t, std::uint32_t>;

VertexPlaces read_vertices(Cursor& in, std::vector<Vec3>& vertices);
std::vector<Mesh::Polygon> read_polygons(Cursor& in, std::uint32_t count, const VertexPlaces& places);

enum class BspKind : std::uint8_t { Physics, Drawing, Cell };

// A node as it is stored, unchecked. A child that it lacks is 0.
struct StoredNode {
  land::PhysicsTree::Node node;
  bool is_tagged_as_leaf = false;
  std::size_t level = 0, offset = 0;  // The root's level is 1. The offset is in the file.
};
// The root is first, and each node is before its children.
using StoredTree = std::vector<StoredNode>;

StoredTree read_bsp(Cursor& in, BspKind kind);

struct StoredMesh {
  Mesh drawn;
  land::Sphere drawn_bounds;
  std::vector<Mesh::Polygon> collision_polygons;
  StoredTree physics_tree;  // Empty if it has none.
};
StoredMesh read_stored_mesh(Cursor& in);

}  // namespace acreplay::inline dat
