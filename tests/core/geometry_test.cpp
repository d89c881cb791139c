// The short ways through the sums must give what the long ones do.
#include "core/geometry.h"

#include <gtest/gtest.h>

#include <limits>
#include <random>

namespace acreplay::test {
namespace {

// Too little to change a bit of any sum, but enough to be no level rotation.
Quat barely_tilted(Quat level) { return {level.w, 1e-200, 0, level.z}; }

TEST(Geometry, ALevelRotationGivesTheBitsOfTheGeneralOne) {
  std::mt19937 random(1);
  const auto number = [&] { return static_cast<double>(random() % 72000) / 100 - 360.005; };
  for (int trial = 0; trial < 1000; ++trial) {
    const Quat a = level_rotation(number()), b = level_rotation(number());
    const Vec3 v{number(), number(), number()};
    ASSERT_EQ(a.rotate(v), barely_tilted(a).rotate(v));
    const Quat product = barely_tilted(a) * b;
    ASSERT_EQ(a * b, (Quat{product.w, 0, 0, product.z}));
  }
}

TEST(Geometry, ARotationOfNoLengthOrOfNoNumberLeavesTheOldOne) {
  for (const double w :
       {0.0, std::numeric_limits<double>::infinity(), std::numeric_limits<double>::quiet_NaN()}) {
    Frame frame{.rotation = level_rotation(30)};
    frame.set_rotation({w, 0, 0, 0});
    EXPECT_EQ(frame.rotation, level_rotation(30));
  }
}

}  // namespace
}  // namespace acreplay::test
