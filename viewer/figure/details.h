// What the panels say.
#pragma once

#include <vector>

#include "viewer/playback/show.h"

namespace acreplay::viewer::inline figure {

// Of one object, on one side, at one tick.
struct Details {
  std::vector<TextLine> changes;  // Each field that differs in a call, with both values.
  std::vector<TextLine> state;
  std::vector<TextLine> source;  // What `state` rests on, unless the side is the core.
  std::vector<TextLine> calls;
};

Details details_of(Show& show, std::size_t side, Sight sight);

// The findings of that tick, and a difference between the sides: the object's own, if it has one.
std::vector<TextLine> complaints_at(const Show& show, Sight sight);

// The show's name, before its verdict; and then what else was found.
std::vector<TextLine> heading_of(const Show& show);

}  // namespace acreplay::viewer::inline figure
