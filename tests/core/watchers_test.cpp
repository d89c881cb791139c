#include <fmt/format.h>

#include "tests/core/stage.h"

namespace acreplay::test {
namespace {

using Watchers = Stage;

TEST_F(Watchers, OfALongListAreToldInTheOrderInWhichTheyCame) {
  std::string lines = "spawn 1 table=0x09000001 pos=0,50,0\n", stops;
  std::vector<ObjectId> staying;
  for (std::uint32_t id = 2; id < 200; ++id) {
    lines += fmt::format("spawn {0:#x} table=0x09000001\nmove_to_object {0:#x} target=1 pos=0,50,0\n", id);
    if (id % 3 == 0) staying.push_back(ObjectId{id});
    if (id % 3 != 0) stops += fmt::format("stop_completely {:#x}\n", id);
  }
  play(lines + stops + "tick");
  std::vector<ObjectId> told;
  for (const WatchState::Watcher& watcher : world.find(ObjectId{1})->watch.watchers)
    told.push_back(watcher.id);
  EXPECT_EQ(told, staying);
}

}  // namespace
}  // namespace acreplay::test
