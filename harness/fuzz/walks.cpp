#include "harness/fuzz/walks.h"

#include <fmt/format.h>

#include "harness/engine/game_land.h"
#include "harness/fuzz/dice.h"

namespace acreplay::fuzzing {
namespace {

constexpr double kStepsInAMetre = 1e6;

PhysicsState random_state(Dice& dice) {
  using enum PhysicsFlag;
  const bool is_missile = dice.one_in(10);
  PhysicsState state;
  state.set(Missile, is_missile);
  state.set(Gravity, !dice.one_in(20));
  state.set(EdgeSlide, !is_missile && !dice.one_in(4));
  state.set(Inelastic, dice.one_in(is_missile ? 2 : 20));
  state.set(Ethereal, dice.one_in(25));
  state.set(Sledding, dice.one_in(25));
  return state;
}

// Walks or flies for a moment, mostly towards the goal.
void plan_move(Dice& dice, Vec3 goal, verb::Transition& asked) {
  constexpr double kFall = -9.8;
  const double seconds = dice.between(0.04, 0.3);
  const float towards = heading_between(landblock_corner(asked.cell) + asked.origin, goal);
  const double heading =
      dice.one_in(3) ? asked.heading + dice.between(-20, 20) : towards + dice.between(-45, 45);
  asked.to_heading = dice.one_in(3)
                         ? asked.heading
                         : static_cast<float>(std::round(std::fmod(heading + 360, 360) * 100) / 100);
  const Vec3 pace = level_rotation(asked.to_heading).rotate({0, dice.between(0.3, 9), 0});
  const bool is_missile = asked.state.has(PhysicsFlag::Missile);
  const bool stands = asked.contacts.flags.has(TransientFlag::OnWalkable);
  if ((stands && (is_missile || dice.one_in(6))) || (!stands && asked.velocity.is_zero())) {
    asked.velocity = pace * (is_missile ? 2 : 0.6) + kUp * dice.between(stands ? 1 : -3, 7);
  } else if (stands) {
    asked.velocity = {};
    asked.offset = rounded_to(pace * seconds, kStepsInAMetre);
    return;
  }
  const double fall = asked.state.has(PhysicsFlag::Gravity) && !stands ? kFall * seconds : 0;
  asked.offset = rounded_to((asked.velocity + kUp * (fall / 2)) * seconds, kStepsInAMetre);
  asked.velocity = rounded_to(asked.velocity + kUp * fall, kStepsInAMetre);
}

}  // namespace

Vec3 rounded_to(Vec3 exact, double steps_in_a_metre) {
  const auto rounded = [&](double metres) {
    return std::round(metres * steps_in_a_metre) / steps_in_a_metre + 0.0;
  };
  return {rounded(exact.x), rounded(exact.y), rounded(exact.z)};
}

verb::Transition going_on_from(verb::Transition before, const collision::TransitionEnd& end) {
  before.kind = TransitionKind::Move;
  if (end.result != collision::TransitionResult::Ok) return before;
  const Contacts& own = end.contacts;
  before.cell = end.cell;
  before.origin = rounded_to(end.origin, kStepsInAMetre);
  before.heading = end.heading;
  before.velocity = rounded_to(end.velocity, kStepsInAMetre);
  before.contacts = {own.flags,
                     {rounded_to(own.plane.normal, 1e8), rounded_to(kUp * own.plane.d, 1e5).z},
                     own.plane_cell,
                     rounded_to(own.sliding_normal, 1e8)};
  return before;
}

// The real land has 65,025 landblocks, of which one in twelve has anything on it. So they are tried in a
// scattered order.
WalkGenerator::WalkGenerator(transitions::Testbed& testbed, std::uint64_t seed)
    : testbed_(testbed), seed_(seed) {
  constexpr std::uint32_t kAll = kLandblocksOnASide * kLandblocksOnASide, kStride = 7919;
  constexpr std::size_t kEnough = 100;
  const std::uint32_t first = Dice(seed, 0).below(kAll);
  for (std::uint32_t tried = 0; tried < kAll && landblocks_.size() < kEnough; ++tried) {
    const std::uint32_t number = (first + tried * kStride) % kAll;
    const CellId id =
        landblock_of(CellId{number / kLandblocksOnASide << 24 | number % kLandblocksOnASide << 16});
    if (testbed.land().has_landblock(id)) add_spots(id);
  }
  if (landblocks_.empty())
    throw InputError(testbed.land().name(), "it has no landblock", "give another --land");
  for (const tables::ObstacleRow& row : testbed.obstacles())
    landmarks_.push_back({row.obstacle.cell, {row.obstacle.origin}});
  constexpr std::array kOfTheInventedLand{SetupId{0x02000100}, SetupId{0x02000100}, SetupId{0x02000101},
                                          SetupId{0x02000102}, SetupId{0x02000103}};
  movers_ = {SetupId{raw(testbed.land().land().human().id)}};
  if (testbed.land().is_invented()) movers_.assign(kOfTheInventedLand.begin(), kOfTheInventedLand.end());
}

void WalkGenerator::add_spots(CellId landblock) {
  constexpr std::uint16_t kMostRooms = 20;
  const land::Land& land = testbed_.land().land();
  landblocks_.push_back(landblock);
  const CellId square = in_landblock_of(landblock, 1);
  for (const land::StaticObject& object : land.landblock(landblock)->objects)
    landmarks_.push_back({square, object.frame});
  for (const land::Building& building : land.landblock(landblock)->buildings)
    landmarks_.push_back({square, building.frame});
  for (std::uint16_t number = kFirstRoom; number < kFirstRoom + kMostRooms; ++number) {
    const land::Cell* cell = land.cell(in_landblock_of(landblock, number));
    if (cell == nullptr) break;
    std::vector<Vec3> corners;
    for (const land::CPolygon& polygon : cell->room->shape->tree.polygons) {
      for (const land::CPolygon::Edge& edge : polygon.edges())
        corners.push_back(cell->room->frame.point_to_world(edge.from));
    }
    const land::Box box = land::Box::around(corners);
    landmarks_.push_back({cell->id, {(box.least + box.most) * 0.5 - kUp}});
    for (const land::StaticObject& object : cell->room->objects)
      landmarks_.push_back({cell->id, object.frame});
  }
}

std::vector<tables::TransitionRow> WalkGenerator::make(std::uint64_t index) const {
  constexpr std::size_t kMoves = 12;
  Dice dice(seed_, index + 1);
  // One who is put under the terrain is lifted onto it.
  const CellPosition goal = landmarks_.empty() || dice.one_in(4)
                                ? CellPosition{in_landblock_of(dice.pick(landblocks_), 1),
                                               {{dice.between(0, 191), dice.between(0, 191), -1}}}
                                : dice.pick(landmarks_);
  const double reach = is_room(goal.cell) ? 1.5 : 4;
  verb::Transition asked{
      .kind = dice.one_in(8) ? TransitionKind::Place : TransitionKind::PlaceAndSlide,
      .setup = dice.pick(movers_),
      .scale = dice.one_in(8) ? dice.pick({0.8F, 1.2F, 1.5F}) : 1,
      .state = random_state(dice),
      .cell = goal.cell,
      .origin = rounded_to(
          goal.frame.origin + Vec3{dice.between(-reach, reach, 1000), dice.between(-reach, reach, 1000),
                                   dice.between(0, dice.one_in(3) ? reach : 0.5, 1000)},
          kStepsInAMetre),
      .heading = dice.float_between(0, 359)};
  asked.to_heading = asked.heading;
  std::vector<tables::TransitionRow> rows;
  while (rows.size() <= kMoves) {
    const collision::TransitionEnd end = testbed_.end_of(asked);
    rows.push_back({fmt::format("walk-{}-{}", index + 1, rows.size()), 0, asked, tables::EndValues(end)});
    if (end.result == collision::TransitionResult::Lost ||
        (end.result != collision::TransitionResult::Ok && rows.size() == 1))
      break;
    asked = going_on_from(asked, end);
    plan_move(dice, goal.in_world(), asked);
  }
  return rows;
}

}  // namespace acreplay::fuzzing
