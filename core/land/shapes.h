// The shapes that things collide with, as the portal dat holds them. Each is in its own axes.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "../geometry.h"

namespace acreplay::land {

// A setup, or a bare mesh that serves as an object.
enum class ModelId : std::uint32_t { None = 0 };

struct Sphere {
  Vec3 centre;
  double radius = 0;

  // It is retail's test: the squares are compared, with epsilon.
  bool is_near(const Sphere& other) const {
    const double reach = radius + other.radius;
    return (centre - other.centre).length_squared() - reach * reach < kEpsilon;
  }
};

// It is always upright.
struct Cylinder {
  Vec3 base;
  double radius = 0, height = 0;
};

struct Box {
  Vec3 least, most;

  static Box around(std::span<const Vec3> points);
  std::array<Vec3, 8> corners() const;
};

// Convex, with its corners counter-clockwise from the front. One with no area touches nothing.
class CPolygon {
 public:
  struct Edge {
    Vec3 from, along;
    Vec3 inward;  // Of length 1.

    double depth_of(Vec3 point) const { return dot(point - from, inward); }
    double squared_distance_to(Vec3 point) const;
  };

  explicit CPolygon(std::span<const Vec3> corners);

  const Plane& plane() const { return plane_; }
  // Last corner to first, first to second, and so on.
  std::span<const Edge> edges() const { return edges_; }

  bool is_touched_by(const Sphere& sphere) const;

  // Seen along `up`, where the polygon is within a sphere's radius of its centre.
  enum class Overlap : std::uint8_t { None, AtACorner, Elsewhere };
  Overlap overlap_with(const Sphere& sphere, Vec3 up) const;
  // Seen along `up`, the first edge that the point is outside. Null if there is none.
  const Edge* find_crossed_edge(Vec3 point, Vec3 up) const;

 private:
  std::optional<Vec3> projected(Vec3 point, Vec3 up) const;

  Plane plane_;
  std::vector<Edge> edges_;
};

// Retail's BSPTREE. Its searches recurse, so whoever makes one must hold it to kMostLevels.
struct PhysicsTree {
  static constexpr std::size_t kMostLevels = 4096;

  struct Node {
    Sphere bounds;
    Plane plane;
    std::uint32_t positive = 0, negative = 0;  // Places in `nodes`; 0 in a leaf.
    bool is_solid = false;
    std::vector<std::uint16_t> polygons;  // Of a leaf: places in the tree's.

    bool is_leaf() const { return positive == 0; }
  };

  std::vector<CPolygon> polygons;
  std::vector<Node> nodes;  // The root is first. None if the mesh has no tree.

  bool empty() const { return nodes.empty(); }
};

struct CollisionMesh {
  PhysicsTree tree;
  Box box;        // Around its vertices.
  Sphere bounds;  // The root's; or without a tree, that of what is drawn.
};

// What collision needs of a setup.
struct Model {
  struct Part {
    const CollisionMesh* mesh;
    double scale = 1;  // The z of its default scale, which serves for every axis.
  };

  ModelId id{};
  std::vector<Part> parts;
  std::vector<Frame> resting_pose;  // A static object's. This and the next have a frame for each part.
  std::vector<Frame> first_pose;    // Placement 0: that of an object from the server.
  std::vector<Sphere> spheres;
  std::vector<Cylinder> cylinders;
  Sphere sorting_sphere;
  double step_up = 0, step_down = 0;
  bool turns_at_once = false;

  bool has_tree() const;
};

// The published measures of a human.
Model human_model(ModelId id);

// One convex room of an environment.
struct RoomShape {
  std::vector<Plane> bounds;  // They face inwards.
  PhysicsTree tree;

  // Whether the point's height over every bound is at least `least`.
  bool holds(Vec3 point, double least) const;
};

}  // namespace acreplay::land
