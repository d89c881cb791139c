#include "decoders/dat/mesh_fields.h"

#include <fmt/format.h>

#include <utility>

#include "decoders/dat/fields.h"

namespace acreplay::inline dat {
namespace {

Mesh::Polygon read_polygon(Cursor& in, const VertexPlaces& places) {
  constexpr std::uint8_t kNoFrontCoordinates = 4, kNoBackCoordinates = 8;
  constexpr std::uint32_t kFrontOnly = 0, kSurfaceEachSide = 2;
  const std::uint16_t own_number = in.u16("polygon number");
  const std::uint8_t corners = in.u8("number of corners");
  const std::uint8_t flags = in.u8("polygon flags");
  const std::uint32_t sides = in.u32("sides");
  in.take(4, "surfaces");
  Mesh::Polygon polygon{.two_sided = sides != kFrontOnly, .number = own_number};
  for (int i = 0; i < corners; ++i) {
    const std::uint16_t number = in.u16("corners");
    const std::uint32_t* place = find_in(places, number);
    if (place == nullptr) throw BadDatRecord(fmt::format("there is no vertex {}", number), in.offset() - 2);
    polygon.corners.push_back(*place);
  }
  if ((flags & kNoFrontCoordinates) == 0) in.take(corners, "front coordinates");
  if (sides == kSurfaceEachSide && (flags & kNoBackCoordinates) == 0) in.take(corners, "back coordinates");
  return polygon;
}

enum class BspTag : std::uint32_t {
  BPnn = 0x42506E6E,
  BPIn = 0x4250496E,
  BpnN = 0x42706E4E,
  BpIN = 0x4270494E,
  BPnN = 0x42506E4E,
  BPIN = 0x4250494E,
  Portal = 0x504F5254,
  Leaf = 0x4C454146,
};

// A node whose children are still to be read.
struct OpenNode {
  std::uint32_t place;
  BspTag tag;
  bool awaits_positive, awaits_negative;
};

OpenNode open_bsp_node(Cursor& in, std::size_t level, StoredTree& tree) {
  using enum BspTag;
  StoredNode& stored = tree.emplace_back(StoredNode{.level = level, .offset = in.offset()});
  const BspTag tag{in.u32("node tag")};
  stored.is_tagged_as_leaf = tag == Leaf;
  if (tag != Leaf) stored.node.plane = {dat::read_vec(in, "plane"), in.f32("plane")};
  const bool has_both = tag == BPnN || tag == BPIN || tag == Portal;
  return {static_cast<std::uint32_t>(tree.size() - 1), tag, has_both || tag == BPnn || tag == BPIn,
          has_both || tag == BpnN || tag == BpIN};
}

// What a node holds after its children.
void read_bsp_tail(Cursor& in, BspTag tag, BspKind kind, land::PhysicsTree::Node& node) {
  if (tag == BspTag::Leaf) in.u32("leaf number");
  if (kind == BspKind::Cell || tag == (kind == BspKind::Drawing ? BspTag::Leaf : BspTag::Portal)) return;
  if (tag == BspTag::Leaf) {
    node.is_solid = in.u32("leaf") != 0;
    node.bounds = dat::read_sphere(in, "leaf");
    node.polygons.resize(dat::read_count(in, 2, "leaf polygons"));
    for (std::uint16_t& polygon : node.polygons) polygon = in.u16("leaf polygons");
  } else if (tag == BspTag::Portal) {
    node.bounds = dat::read_sphere(in, "portal sphere");
    const std::size_t polygons = dat::read_count(in, 2, "portal polygons");
    const std::size_t portals = dat::read_count(in, 4, "portals");
    in.take(polygons * 2 + portals * 4, "portals");
  } else {
    node.bounds = dat::read_sphere(in, "node sphere");
    if (kind == BspKind::Drawing) dat::skip_list(in, 2, "node polygons");
  }
}

}  // namespace

std::uint32_t read_varcount(Cursor& in, std::string_view field) {
  const std::uint32_t first = in.u8(field);
  if (first < 0x80) return first;
  const std::uint32_t second = in.u8(field);
  if (first < 0xC0) return (first & 0x7F) << 8 | second;
  return (first & 0x3F) << 24 | second << 16 | in.u16(field);
}

VertexPlaces read_vertices(Cursor& in, std::vector<Vec3>& vertices) {
  const std::size_t start = in.offset();
  if (const std::uint32_t format = in.u32("vertex format"); format != 1) {
    throw BadDatRecord(fmt::format("unknown vertex format {}", format), start);
  }
  VertexPlaces places;
  const std::uint32_t count = dat::read_count(in, 4 + 2 * dat::kVecBytes, "vertices");
  for (std::uint32_t i = 0; i < count; ++i) {
    places.emplace(in.u16("vertex number"), i);
    const std::size_t coordinates = in.u16("number of texture coordinates");
    vertices.push_back(dat::read_vec(in, "position"));
    in.take(dat::kVecBytes + coordinates * 8, "normal and texture coordinates");
  }
  return places;
}

std::vector<Mesh::Polygon> read_polygons(Cursor& in, std::uint32_t count, const VertexPlaces& places) {
  std::vector<Mesh::Polygon> polygons(dat::fitting(in, count, 12, "polygons"));
  for (Mesh::Polygon& polygon : polygons) polygon = read_polygon(in, places);
  return polygons;
}

// A tree has no stored length, and may be a chain too long for recursion.
StoredTree read_bsp(Cursor& in, BspKind kind) {
  StoredTree tree;
  std::vector<OpenNode> open{open_bsp_node(in, 1, tree)};
  while (!open.empty()) {
    OpenNode& parent = open.back();
    land::PhysicsTree::Node& node = tree[parent.place].node;
    if (!parent.awaits_positive && !parent.awaits_negative) {
      read_bsp_tail(in, parent.tag, kind, node);
      open.pop_back();
      continue;
    }
    const bool is_positive = std::exchange(parent.awaits_positive, false);
    if (!is_positive) parent.awaits_negative = false;
    (is_positive ? node.positive : node.negative) = static_cast<std::uint32_t>(tree.size());
    open.push_back(open_bsp_node(in, open.size() + 1, tree));
  }
  return tree;
}

}  // namespace acreplay::inline dat
