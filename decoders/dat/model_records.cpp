#include <fmt/format.h>

#include <unordered_map>
#include <utility>

#include "decoders/dat/fields.h"
#include "decoders/dat/records.h"

namespace acreplay::inline dat {
namespace {

void read_setup_parts(Cursor& in, Setup& setup) {
  constexpr std::uint32_t kHasParents = 1, kHasScales = 2;
  setup.parts.resize(dat::read_count(in, 4, "parts"));
  for (Setup::Part& part : setup.parts) part.mesh = MeshId{in.u32("parts")};
  if ((setup.flags & kHasParents) != 0) in.take(setup.parts.size() * 4, "parents");
  if ((setup.flags & kHasScales) == 0) return;
  for (Setup::Part& part : setup.parts) part.scale = dat::read_vec(in, "scales");
}

void read_placements(Cursor& in, Setup& setup) {
  for (std::uint32_t left = dat::read_count(in, 8, "placements"); left > 0; --left) {
    const std::uint32_t key = in.u32("placements");
    Setup::Placement placement;
    dat::append_frames(in, static_cast<std::uint32_t>(setup.parts.size()), "placements", placement.parts);
    dat::append_hooks(in, 0, placement.hooks);
    setup.placements.emplace(key, std::move(placement));
  }
}

std::uint32_t read_varcount(Cursor& in, std::string_view field) {
  const std::uint32_t first = in.u8(field);
  if (first < 0x80) return first;
  const std::uint32_t second = in.u8(field);
  if (first < 0xC0) return (first & 0x7F) << 8 | second;
  return (first & 0x3F) << 24 | second << 16 | in.u16(field);
}

// Where each vertex number is in the list of vertices.
using VertexPlaces = std::unordered_map<std::uint16_t, std::uint32_t>;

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

Mesh::Polygon read_polygon(Cursor& in, const VertexPlaces& places) {
  constexpr std::uint8_t kNoFrontCoordinates = 4, kNoBackCoordinates = 8;
  constexpr std::uint32_t kFrontOnly = 0, kSurfaceEachSide = 2;
  in.u16("polygon number");
  const std::uint8_t corners = in.u8("number of corners");
  const std::uint8_t flags = in.u8("polygon flags");
  const std::uint32_t sides = in.u32("sides");
  in.take(4, "surfaces");
  Mesh::Polygon polygon{.two_sided = sides != kFrontOnly};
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

std::vector<Mesh::Polygon> read_polygons(Cursor& in, const VertexPlaces& places) {
  const std::uint32_t count = read_varcount(in, "polygons");
  std::vector<Mesh::Polygon> polygons(dat::fitting(in, count, 12, "polygons"));
  for (Mesh::Polygon& polygon : polygons) polygon = read_polygon(in, places);
  return polygons;
}

enum class BspTree : std::uint8_t { Physics, Drawing };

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

int bsp_children(BspTag tag) {
  switch (tag) {
    case BspTag::BPnn:
    case BspTag::BPIn:
    case BspTag::BpnN:
    case BspTag::BpIN: return 1;
    case BspTag::BPnN:
    case BspTag::BPIN:
    case BspTag::Portal: return 2;
    default: return 0;
  }
}

// What a node holds after its children.
void skip_bsp_tail(Cursor& in, BspTag tag, BspTree tree) {
  if (tag == BspTag::Leaf) {
    in.u32("leaf number");
    if (tree == BspTree::Drawing) return;
    in.take(4 + dat::kSphereBytes, "leaf");
    dat::skip_list(in, 2, "leaf polygons");
  } else if (tag == BspTag::Portal) {
    if (tree == BspTree::Physics) return;
    in.take(dat::kSphereBytes, "portal sphere");
    const std::size_t polygons = dat::read_count(in, 2, "portal polygons");
    const std::size_t portals = dat::read_count(in, 4, "portals");
    in.take(polygons * 2 + portals * 4, "portals");
  } else {
    in.take(dat::kSphereBytes, "node sphere");
    if (tree == BspTree::Drawing) dat::skip_list(in, 2, "node polygons");
  }
}

// A tree has no stored length, and may be a chain too long for recursion.
void skip_bsp(Cursor& in, BspTree tree) {
  struct OpenNode {
    BspTag tag;
    int children_left;
  };
  std::vector<OpenNode> open;
  do {
    if (!open.empty() && open.back().children_left-- == 0) {
      skip_bsp_tail(in, open.back().tag, tree);
      open.pop_back();
      continue;
    }
    const BspTag tag{in.u32("node tag")};
    if (tag != BspTag::Leaf) in.take(16, "plane");
    open.push_back({tag, bsp_children(tag)});
  } while (!open.empty());
}

}  // namespace

const Setup::Placement* Setup::resting() const {
  constexpr std::uint32_t kResting = 101, kDefault = 0;
  const Placement* placement = find_in(placements, kResting);
  return placement != nullptr ? placement : find_in(placements, kDefault);
}

Setup parse_setup(Cursor& in) {
  in.u32("id");
  Setup setup{.flags = in.u32("flags")};
  read_setup_parts(in, setup);
  dat::skip_list(in, 8 + dat::kFrameBytes, "holding locations");
  dat::skip_list(in, 8 + dat::kFrameBytes, "connection points");
  read_placements(in, setup);
  dat::skip_list(in, dat::kVecBytes + 8, "collision cylinders");
  dat::skip_list(in, dat::kSphereBytes, "collision spheres");
  setup.height = in.f32("height");
  setup.radius = in.f32("radius");
  setup.step_up = in.f32("step-up height");
  setup.step_down = in.f32("step-down height");
  in.take(2 * dat::kSphereBytes, "bounds");
  dat::skip_list(in, 48, "lights");
  setup.default_animation = AnimId{in.u32("default animation")};
  in.u32("default script");
  setup.default_table = TableId{in.u32("default motion table")};
  in.take(8, "default sound and script tables");
  return setup;
}

Mesh parse_mesh(Cursor& in) {
  constexpr std::uint32_t kHasPhysics = 1, kHasDrawing = 2, kHasDegrade = 8;
  in.u32("id");
  const std::uint32_t flags = in.u32("flags");
  in.take(std::size_t{read_varcount(in, "surfaces")} * 4, "surfaces");
  Mesh mesh;
  const VertexPlaces places = read_vertices(in, mesh.vertices);
  if ((flags & kHasPhysics) != 0) {
    read_polygons(in, places);
    skip_bsp(in, BspTree::Physics);
  }
  in.take(dat::kVecBytes, "sort centre");
  if ((flags & kHasDrawing) != 0) {
    mesh.polygons = read_polygons(in, places);
    skip_bsp(in, BspTree::Drawing);
  }
  if ((flags & kHasDegrade) != 0) in.u32("levels of detail");
  return mesh;
}

}  // namespace acreplay::inline dat
