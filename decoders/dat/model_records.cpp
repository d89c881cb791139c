#include <utility>

#include "decoders/dat/fields.h"
#include "decoders/dat/mesh_fields.h"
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
  setup.cylinders.resize(dat::read_count(in, dat::kVecBytes + 8, "collision cylinders"));
  for (land::Cylinder& cylinder : setup.cylinders)
    cylinder = {dat::read_vec(in, "cylinder"), in.f32("cylinder"), in.f32("cylinder")};
  setup.spheres.resize(dat::read_count(in, dat::kSphereBytes, "collision spheres"));
  for (land::Sphere& sphere : setup.spheres) sphere = dat::read_sphere(in, "sphere");
  setup.height = in.f32("height");
  setup.radius = in.f32("radius");
  setup.step_up = in.f32("step-up height");
  setup.step_down = in.f32("step-down height");
  setup.sorting_sphere = dat::read_sphere(in, "bounds");
  in.take(dat::kSphereBytes, "bounds");
  dat::skip_list(in, 48, "lights");
  setup.default_animation = AnimId{in.u32("default animation")};
  in.u32("default script");
  setup.default_table = TableId{in.u32("default motion table")};
  in.take(8, "default sound and script tables");
  return setup;
}

StoredMesh read_stored_mesh(Cursor& in) {
  constexpr std::uint32_t kHasPhysics = 1, kHasDrawing = 2, kHasDegrade = 8;
  in.u32("id");
  const std::uint32_t flags = in.u32("flags");
  in.take(std::size_t{read_varcount(in, "surfaces")} * 4, "surfaces");
  StoredMesh mesh;
  const VertexPlaces places = read_vertices(in, mesh.drawn.vertices);
  if ((flags & kHasPhysics) != 0) {
    mesh.collision_polygons = read_polygons(in, read_varcount(in, "polygons"), places);
    mesh.physics_tree = read_bsp(in, BspKind::Physics);
  }
  in.take(dat::kVecBytes, "sort centre");
  if ((flags & kHasDrawing) != 0) {
    mesh.drawn.polygons = read_polygons(in, read_varcount(in, "polygons"), places);
    mesh.drawn_bounds = read_bsp(in, BspKind::Drawing).front().node.bounds;
  }
  if ((flags & kHasDegrade) != 0) in.u32("levels of detail");
  return mesh;
}

Mesh parse_mesh(Cursor& in) { return read_stored_mesh(in).drawn; }

}  // namespace acreplay::inline dat
