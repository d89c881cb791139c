// The `expect` lines that speak of an object's path: all its State lines so far, each seen from the first.
// They say where it goes and not when, which is all that a capture can show.
#pragma once

#include <optional>
#include <string>

#include "decoders/scenario/scenario.h"

namespace acreplay::inline scenario {

// Metres in the axes of the first pose (x right, y forward, z up), and degrees to the right.
struct PathExpectation {
  enum class Kind : std::uint8_t {
    Passes,  // Some point is at x, y and turn.
    Ends,    // The last point is.
    Flies,   // From the height from_z, or else from the start, it goes y further and is then at the height z.
    Pace,    // The Passes lines so far were met after about their `seconds`. It has no object.
  };

  Kind kind{};
  ObjectId object{};
  double x = 0, y = 0, z = 0, turn = 0;
  std::optional<double> from_z;
  std::optional<double> seconds;
};

// None for any other kind of expectation. Throws BadLine.
std::optional<PathExpectation> read_path_expectation(const Directive& directive);

// "expect passes 0x50000001 x=0 y=0.4 turn=0".
std::string line_of(PathExpectation expectation);

}  // namespace acreplay::inline scenario
