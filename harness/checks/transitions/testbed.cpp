#include "harness/checks/transitions/testbed.h"

#include <fmt/format.h>

#include "harness/checks/transitions/port_answers.h"
#include "harness/engine/game_land.h"
#include "harness/sources/transition_scenario.h"

namespace acreplay::transitions {
namespace {

InputError unknown_cell(const GameLand& land, CellId cell, const std::string& where) {
  return {where, fmt::format("{} has no cell 0x{:08X}", land.name(), raw(cell)),
          "check the id, or give the --land that it is from"};
}

// No motion is played in it, so no motion data is read.
World empty_world_on(const GameLand& land) {
  static const MotionSet no_motions;
  World world(no_motions, ScenarioHeader().numbering, nullptr);
  world.scene().ground = &land.ground();
  return world;
}

// The k-th of the 26 ways to move along up to three axes; or for 13, none.
Vec3 direction_numbered(int k) {
  const auto step = [](int digit) { return static_cast<double>(digit % 3 - 1); };
  return {step(k), step(k / 3), step(k / 9)};
}

std::vector<verb::Transition> nudges_of(const verb::Transition& asked) {
  constexpr double kMetres = 0.00004;
  constexpr int kDirections = 27;
  std::vector<verb::Transition> nudged;
  for (int k = 0; k < kDirections; ++k) {
    const Vec3 way = direction_numbered(k) * kMetres,
               other = direction_numbered(k * 5 % kDirections) * kMetres;
    nudged.emplace_back(asked).origin += way;
    verb::Transition& rest = nudged.emplace_back(asked);
    rest.offset += way;
    rest.scale *= static_cast<float>(1 + other.x);
    rest.to_heading += static_cast<float>(other.y * 50);
    rest.contacts.sliding_normal = level_rotation(other.z * 50).rotate(rest.contacts.sliding_normal);
  }
  return nudged;
}

}  // namespace

Testbed::Testbed(GameData data, std::vector<tables::ObstacleRow> obstacles)
    : data_(std::move(data)), obstacles_(std::move(obstacles)), world_(empty_world_on(land())) {
  for (const tables::ObstacleRow& row : obstacles_) {
    if (world_.apply({row.id, row.obstacle}) != InputStatus::Applied)
      throw unknown_setup(land(), row.obstacle.setup, row.place);
    if (!world_.find(row.id)->body.has_cell()) throw unknown_cell(land(), row.obstacle.cell, row.place);
  }
}

void Testbed::require_fit(const TransitionRow& row, const std::string& file) const {
  if (land().land().model(row.asked.setup) == nullptr)
    throw unknown_setup(land(), row.asked.setup, place(file, row.line));
  if (row.asked.kind == TransitionKind::Move && land().land().cell(row.asked.cell) == nullptr)
    throw unknown_cell(land(), row.asked.cell, place(file, row.line));
}

collision::TransitionEnd Testbed::end_of(const verb::Transition& asked, collision::Instruments instruments) {
  return land().ground().end_of(world_.scene(), ObjectId::None, asked, instruments);
}

collision::Story Testbed::story_of(const verb::Transition& asked) {
  collision::Story story;
  end_of(asked, {&story});
  return story;
}

Answers Testbed::ask(Engine* port, std::span<const TransitionRow> rows, const std::string& name) {
  constexpr std::size_t kMostAtOnce = 1000;
  Answers answers;
  answers.ends.reserve(rows.size());
  if (port == nullptr) {
    for (const TransitionRow& row : rows) answers.ends.emplace_back(end_of(row.asked));
    return answers;
  }
  for (std::size_t first = 0; first < rows.size() && !answers.failure && !answers.skip_reason;
       first += kMostAtOnce) {
    const std::span<const TransitionRow> some =
        rows.subspan(first, std::min(kMostAtOnce, rows.size() - first));
    Scenario scenario;
    scenario.source.name = name;
    sources::stream_transitions(obstacles_, some, scenario);
    add_answers(port->run(scenario, data_), some, answers);
  }
  answers.ends.resize(rows.size());
  return answers;
}

bool is_tie(Testbed& testbed, const verb::Transition& asked, const EndValues* other) {
  constexpr double kBias = 3e-6, kDrift = std::numeric_limits<float>::epsilon() / 2;
  const EndValues own(testbed.end_of(asked));
  const auto shows_tie = [&](const verb::Transition& nudged, collision::Instruments instruments) {
    const EndValues end(testbed.end_of(nudged, instruments));
    return differing_columns(own, end).any() && (other == nullptr || differing_columns(*other, end).none());
  };
  return shows_tie(asked, {.bias = kBias}) || shows_tie(asked, {.bias = -kBias}) ||
         shows_tie(asked, {.drift = kDrift}) || shows_tie(asked, {.drift = -kDrift}) ||
         std::ranges::any_of(nudges_of(asked),
                             [&](const verb::Transition& nudged) { return shows_tie(nudged, {}); });
}

}  // namespace acreplay::transitions
