// Walks a creature for a second on a table of two cycles, and prints each call of the core.
#include <acreplay/world.h>

#include <iostream>

using namespace acreplay;

namespace {

constexpr TableId kTable{0x09000001};
constexpr ObjectId kWalker{0x50000001};

// A client would implement MotionLibrary over its own dat reader instead.
MotionSet make_data() {
  constexpr AnimId kAnimation{0x03000001};
  MotionSet data;
  data.animations[kAnimation] = {.id = kAnimation, .frames = 30};
  MotionTable& table = data.tables[kTable];
  table.style_defaults[Motion::NonCombat] = Motion::Ready;
  table.cycles[table_key(Motion::NonCombat, Motion::Ready)] = {.anims = {{kAnimation}}};
  table.cycles[table_key(Motion::NonCombat, Motion::WalkForward)] = {.anims = {{kAnimation}},
                                                                     .velocity = {0, 3, 0}};
  return data;
}

struct CallPrinter final : TraceSink {
  void on_call(const Call& call) override { std::cout << info(call.function).name << '\n'; }
};

}  // namespace

int main() {
  const MotionSet data = make_data();
  CallPrinter printer;
  World world(data, Numbering::Of2013, &printer);
  for (const Input& input : {Input{kWalker, verb::Spawn{.table = kTable}},
                             Input{kWalker, verb::DoMotion{{.motion = Motion::WalkForward}}},
                             Input{.verb = verb::Tick{.count = 30}}}) {
    if (world.apply(input) != InputStatus::Applied) return 1;
  }
  std::cout << "walked " << world.find(kWalker)->body.frame.origin.y << " m\n";
}
