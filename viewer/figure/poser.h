// Turns an object's state into parts: those of its own setup if a dat has one, and else a stand-in's.
#pragma once

#include <map>
#include <optional>

#include "decoders/dat/portal_dat.h"
#include "viewer/figure/parts.h"
#include "viewer/playback/clip.h"

namespace acreplay::viewer::inline figure {

struct Models {
  const PortalDat* dat = nullptr;
  std::map<TableId, SetupId> pairs;  // The user's word on which setup goes with a table.
};

// Retail holds each frame until the next.
enum class Stepping : std::uint8_t { AsRetail, Smooth };

struct Figure {
  ObjectId id{};
  Frame frame;
  float scale = 1;
  double ground_z = 0;
  Parts parts;
  bool is_stand_in = true;

  // Where a point of a part is in the world.
  Vec3 in_world(glm::vec3 point) const {
    return frame.origin + frame.rotation.rotate(from_glm(point * scale));
  }
};

// The colour of an object's stand-in, trail and entry in the list.
Colour colour_of(ObjectId id, ObjectKind kind);

class Poser {
 public:
  // Borrows the finder and the dat.
  Poser(const ClipFinder& clips, Models models) : clips_(&clips), models_(std::move(models)) {}

  const ClipFinder& clips() const { return *clips_; }

  // `seconds` drives the default animation of a setup that nothing else poses.
  Figure pose(const ObjectState& object, double seconds, Stepping stepping) const;

 private:
  const Setup* setup_of(const ObjectState& object) const;
  SetupId setup_for_table(TableId table) const;
  Parts real_parts(const Setup& setup, const ObjectState& object, double frame) const;
  Parts stand_in_parts(const ObjectState& object, double frame) const;

  const ClipFinder* clips_;
  Models models_;
  mutable std::optional<std::map<TableId, SetupId>> default_setups_;
};

}  // namespace acreplay::viewer::inline figure
