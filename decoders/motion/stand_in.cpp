#include "decoders/motion/stand_in.h"

#include "decoders/motion/motion_json.h"

namespace acreplay::inline motion_data {

const MotionSet& fixed_stand_in() {
  static const MotionSet set = read_motion_json("the built-in stand-in",
#include "standin.motion.json.embedded"
  );
  return set;
}

const MotionSet& measured_stand_in() {
  static const MotionSet set = read_motion_json("the measured stand-in",
#include "measured.motion.json.embedded"
  );
  return set;
}

}  // namespace acreplay::inline motion_data
