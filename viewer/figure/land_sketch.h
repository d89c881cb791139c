// The land as it is collided with, which is not how the game draws it.
#pragma once

#include "viewer/figure/sketch.h"
#include "viewer/playback/show.h"

namespace acreplay::viewer::inline figure {

// The land around one object, and each object's collision shapes. Empty if that object is not on the land.
Sketch sketch_moment(const land::Land& land, const Moment& moment, ObjectId around);

// The land around one row's transition, with its spheres, its slices, its contact plane and both ends.
Sketch sketch_transition(ShownTable& shown, Tick row);

// What the two share.
void add_land_around(const land::Land& land, const CellPosition& centre, Sketch& sketch);
void add_obstacle(const land::Obstacle& obstacle, Colour colour, double eye_level, Sketch& sketch);
inline constexpr Colour kObjectColour{0.95F, 0.68F, 0.35F};

}  // namespace acreplay::viewer::inline figure
