// One side at one instant, posed and labelled: all that is drawn, with no GL in it.
#pragma once

#include <string>
#include <vector>

#include "viewer/figure/poser.h"
#include "viewer/figure/sketch.h"
#include "viewer/playback/side.h"

namespace acreplay::viewer::inline figure {

struct Actor {
  Figure figure;
  Colour colour{};
  PosedFrom source{};
  std::string doing;        // "Ready > Sitting", or why that is not known.
  std::vector<Vec3> trail;  // Oldest first.
  bool is_guessed = false;
  FieldMask place_from_core = 0;
};

struct PosedScene {
  std::vector<Actor> actors;
  Sketch sketch;  // Empty on level ground.

  const Actor* find(ObjectId id) const;
};

struct Instant {
  Tick tick = 0;
  float fraction = 0;  // Of the way to the next; only a smooth picture shows it.
  Stepping stepping = Stepping::AsRetail;
};

// Of the objects that can be seen, the nearest to `around`, up to a number and a distance.
PosedScene pose_side(Side& side, Instant instant, ObjectId around, const Poser& poser);

// What an object is playing, in words.
std::string activity_of(const ObjectState& object, const ClipFinder& clips);

}  // namespace acreplay::viewer::inline figure
