#include "decoders/land/land_records.h"

#include <fmt/format.h>

#include <algorithm>

#include "decoders/dat/fields.h"
#include "decoders/dat/mesh_fields.h"

namespace acreplay::inline dat {
namespace {

void require_sound(std::initializer_list<double> numbers, std::string_view what, std::size_t offset) {
  if (!std::ranges::all_of(numbers, [](double number) { return std::abs(number) <= kMostLandMetres; }))
    throw BadDatRecord(fmt::format("{} has a number that is none, or is over 100,000", what), offset);
}

void require_sound(Vec3 point, double length, std::string_view what, std::size_t offset) {
  require_sound({point.x, point.y, point.z, length}, what, offset);
}

void make_sound(Frame& frame, std::size_t offset) {
  const Quat stored = frame.rotation;
  require_sound({frame.origin.x, frame.origin.y, frame.origin.z, stored.w, stored.x, stored.y, stored.z},
                "a frame", offset);
  frame.rotation = {};
  frame.set_rotation(stored);
}

Frame read_sound_frame(Cursor& in) {
  Frame frame = dat::read_frame(in, "frame");
  make_sound(frame, in.offset() - dat::kFrameBytes);
  return frame;
}

StoredObject read_stored_object(Cursor& in) {
  return {land::ModelId{in.u32("objects")}, read_sound_frame(in)};
}

std::vector<StoredObject> read_stored_objects(Cursor& in) {
  std::vector<StoredObject> objects(dat::read_count(in, 4 + dat::kFrameBytes, "objects"));
  for (StoredObject& object : objects) object = read_stored_object(in);
  return objects;
}

CellId room_numbered(std::uint16_t number, CellId neighbour, const Cursor& in) {
  constexpr std::uint16_t kLastRoom = 0xFFFD;
  if (number < kFirstRoom || number > kLastRoom)
    throw BadDatRecord(fmt::format("0x{:04X} is no room's number", number), in.offset() - 2);
  return in_landblock_of(neighbour, number);
}

LandblockInfo::Building read_building(Cursor& in, CellId landblock) {
  LandblockInfo::Building building{read_stored_object(in)};
  in.u32("leaves");
  building.portals.resize(dat::read_count(in, 8, "portals"));
  for (land::Building::Portal& portal : building.portals) {
    in.u16("portal flags");
    portal.room = room_numbered(in.u16("portal's room"), landblock, in);
    portal.far_index = in.read<std::int16_t>("far index");
    const std::size_t visible = in.u16("visible rooms");
    in.take((visible + visible % 2) * 2, "visible rooms");
  }
  return building;
}

land::CPolygon polygon_of(const Mesh::Polygon& stored, const std::vector<Vec3>& vertices) {
  std::vector<Vec3> corners;
  corners.reserve(stored.corners.size());
  for (const std::uint32_t corner : stored.corners) corners.push_back(vertices[corner]);
  return land::CPolygon(corners);
}

void require_sound(const StoredNode& stored) {
  if (stored.level > land::PhysicsTree::kMostLevels)
    throw BadDatRecord("a tree is more than 4,096 levels deep", stored.offset);
  require_sound(stored.node.plane.normal, stored.node.plane.d, "a node's plane", stored.offset);
}

land::PhysicsTree physics_tree_of(StoredTree stored, const std::vector<Mesh::Polygon>& polygons,
                                  const std::vector<Vec3>& vertices) {
  land::PhysicsTree tree;
  for (const Mesh::Polygon& polygon : polygons) tree.polygons.push_back(polygon_of(polygon, vertices));
  for (StoredNode& each : stored) {
    require_sound(each);
    land::PhysicsTree::Node& node = each.node;
    if (!each.is_tagged_as_leaf && (node.positive == 0 || node.negative == 0))
      throw BadDatRecord("a node of its physics tree lacks a child", each.offset);
    if (std::ranges::any_of(node.polygons, [&](std::uint16_t number) { return number >= polygons.size(); }))
      throw BadDatRecord("a leaf of its physics tree names a polygon that is not there", each.offset);
    // The sphere of a leaf with no polygons is garbage in the game's own files.
    if (each.is_tagged_as_leaf && node.polygons.empty()) node.bounds = {};
    require_sound(node.bounds.centre, node.bounds.radius, "a node's sphere", each.offset);
    tree.nodes.push_back(std::move(node));
  }
  return tree;
}

void require_sound(const std::vector<Vec3>& vertices, std::size_t offset) {
  for (const Vec3 vertex : vertices) require_sound(vertex, 0, "a vertex", offset);
}

EnvironmentShape read_room_shape(Cursor& in) {
  const std::size_t start = in.offset();
  in.u32("shape number");
  const std::uint32_t drawn = in.u32("drawing polygons"), solid = in.u32("collision polygons"),
                      portals = in.u32("portals");
  std::vector<Vec3> vertices;
  const VertexPlaces places = read_vertices(in, vertices);
  require_sound(vertices, start);
  EnvironmentShape made;
  for (const Mesh::Polygon& polygon : read_polygons(in, drawn, places))
    made.drawing_planes.emplace(polygon.number, polygon_of(polygon, vertices).plane());
  in.take(std::size_t{portals} * 2, "portals");
  in.align();

  const StoredTree cell_tree = read_bsp(in, BspKind::Cell);
  for (const StoredNode* node = cell_tree.data(); node != nullptr && !node->is_tagged_as_leaf;) {
    require_sound(*node);
    made.shape.bounds.push_back(node->node.plane);
    node = node->node.positive != 0 ? &cell_tree[node->node.positive] : nullptr;
  }
  const std::vector<Mesh::Polygon> polygons = read_polygons(in, solid, places);
  made.shape.tree = physics_tree_of(read_bsp(in, BspKind::Physics), polygons, vertices);
  if (in.u32("drawing tree") != 0) read_bsp(in, BspKind::Drawing);
  in.align();
  return made;
}

}  // namespace

StoredLandblock parse_landblock(Cursor& in) {
  constexpr unsigned kFirstWaterType = 16, kLastWaterType = 20;
  in.u32("id");
  StoredLandblock block{.has_info = in.u32("info flag") != 0};
  for (StoredLandblock::Vertex& vertex : block.vertices) {
    const unsigned type = in.u16("terrain") >> 2U & 0x1FU;
    vertex.is_water = type >= kFirstWaterType && type <= kLastWaterType;
  }
  for (StoredLandblock::Vertex& vertex : block.vertices) vertex.height_index = in.u8("heights");
  in.align();
  return block;
}

LandblockInfo parse_landblock_info(Cursor& in) {
  constexpr std::uint16_t kHasRestrictions = 1;
  const CellId id{in.u32("id")};
  LandblockInfo info{.rooms = in.u32("number of rooms"), .objects = read_stored_objects(in)};
  const std::uint16_t buildings = in.u16("number of buildings"), flags = in.u16("flags");
  while (info.buildings.size() < buildings) info.buildings.push_back(read_building(in, id));
  if ((flags & kHasRestrictions) == 0) return info;
  const std::uint16_t count = in.u16("restrictions");
  in.u16("restrictions");
  for (int i = 0; i < count; ++i) {
    const CellId cell{in.u32("restrictions")};
    info.restrictions[cell] = ObjectId{in.u32("restrictions")};
  }
  return info;
}

StoredRoom parse_room(Cursor& in) {
  constexpr std::uint32_t kSeenFromOutside = 1, kHasObjects = 2, kHasRestriction = 8,
                          kEnvironments = 0x0D000000;
  constexpr std::uint16_t kOnPositiveSide = 2, kLeadsOutside = 4;
  const CellId id{in.u32("id")};
  const std::uint32_t flags = in.u32("flags");
  in.u32("id");
  const std::size_t surfaces = in.u8("surfaces"), portals = in.u8("portals"),
                    visible = in.u16("visible rooms");
  in.take(surfaces * 2, "surfaces");
  StoredRoom stored{.environment = kEnvironments | in.u16("environment"), .shape = in.u16("shape")};
  stored.room = {.frame = read_sound_frame(in), .is_seen_from_outside = (flags & kSeenFromOutside) != 0};
  while (stored.portals.size() < portals) {
    const std::uint16_t own = in.u16("portals"), polygon = in.u16("portals"), beyond = in.u16("portals");
    stored.portals.push_back({polygon, (own & kOnPositiveSide) != 0,
                              (own & kLeadsOutside) != 0 ? CellId::None : room_numbered(beyond, id, in)});
    in.u16("portals");
  }
  while (stored.room.visible.size() < visible)
    stored.room.visible.push_back(in_landblock_of(id, in.u16("visible rooms")));
  if ((flags & kHasObjects) != 0) stored.objects = read_stored_objects(in);
  if ((flags & kHasRestriction) != 0) stored.room.restriction = ObjectId{in.u32("restriction")};
  return stored;
}

HeightTable parse_region(Cursor& in) {
  constexpr std::uint32_t kVersion = 3;
  constexpr float kHighest = 800;
  in.take(8, "id");
  if (const std::uint32_t version = in.u32("version"); version != kVersion)
    throw BadDatRecord(fmt::format("its version is {}, and only 3 is known", version), in.offset() - 4);
  in.take(in.u16("name"), "name");
  in.align();
  in.take(32, "grid");
  HeightTable heights{};
  for (float& height : heights) {
    height = in.f32("heights");
    if (!(height >= 0 && height <= kHighest))
      throw BadDatRecord(fmt::format("a height of {} is not from 0 to 800", height), in.offset() - 4);
  }
  in.take(in.remaining(), "the rest");
  return heights;
}

Environment parse_environment(Cursor& in) {
  in.u32("id");
  Environment shapes;
  for (std::uint32_t left = dat::read_count(in, 24, "shapes"); left > 0; --left)
    shapes.push_back(read_room_shape(in));
  return shapes;
}

land::CollisionMesh parse_collision_mesh(Cursor& in) {
  StoredMesh stored = read_stored_mesh(in);
  const std::vector<Vec3>& vertices = stored.drawn.vertices;
  require_sound(vertices, 0);
  land::CollisionMesh mesh{
      physics_tree_of(std::move(stored.physics_tree), stored.collision_polygons, vertices),
      land::Box::around(vertices), stored.drawn_bounds};
  if (!mesh.tree.empty()) mesh.bounds = mesh.tree.nodes.front().bounds;
  return mesh;
}

Setup parse_collision_setup(Cursor& in) {
  Setup setup = parse_setup(in);
  for (auto& [key, placement] : setup.placements) {
    for (Frame& frame : placement.parts) make_sound(frame, 0);
  }
  for (const Setup::Part& part : setup.parts) require_sound(part.scale, 0, "a part's scale", 0);
  for (const land::Sphere& sphere : setup.spheres) require_sound(sphere.centre, sphere.radius, "a sphere", 0);
  for (const land::Cylinder& each : setup.cylinders)
    require_sound(each.base, each.radius + each.height, "a cylinder", 0);
  require_sound(setup.sorting_sphere.centre, setup.sorting_sphere.radius, "its sorting sphere", 0);
  require_sound({setup.step_up, setup.step_down}, "a step height", 0);
  return setup;
}

}  // namespace acreplay::inline dat
