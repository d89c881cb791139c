#include <set>

#include "harness/checks/capture/questions.h"

namespace acreplay::capture_check {
namespace {

struct NamedMotions {
  std::set<Motion> styles{Motion::NonCombat};
  std::set<Motion> substates{Motion::Ready, Motion::WalkForward, Motion::RunForward, Motion::Falling};

  void add(Motion motion) {
    if (is_style(motion)) styles.insert(motion);
    // The interpreter makes WalkBackwards a WalkForward, and turns and sidesteps are modifiers.
    if (is_substate(motion) && !is_modifier(motion) && motion != Motion::WalkBackwards)
      substates.insert(motion);
  }
};

NamedMotions motions_named_in(const Scenario& scenario) {
  NamedMotions named;
  for (const Step& step : scenario.steps) {
    const auto* input = std::get_if<Input>(&step.statement);
    if (input == nullptr) continue;
    if (const auto* key = std::get_if<verb::DoMotion>(&input->verb)) named.add(key->motion);
    if (const auto* message = std::get_if<verb::UpdateMotion>(&input->verb)) {
      named.add(message->movement.style);
      named.add(message->movement.forward.command);
    }
  }
  return named;
}

// Damage can name thousands of values, and the table has an entry for each pair.
bool is_command(Motion motion) {
  return !motion_name(motion, Numbering::Late).empty() || !motion_name(motion, Numbering::Of2013).empty();
}

}  // namespace

MotionSet motion_data_for(const Scenario& scenario) {
  constexpr AnimId kAnimation{0x03000001};
  NamedMotions named = motions_named_in(scenario);
  std::erase_if(named.styles, std::not_fn(is_command));
  std::erase_if(named.substates, std::not_fn(is_command));

  MotionSet set;
  set.animations[kAnimation] = {.id = kAnimation, .frames = 30};
  MotionTable& table = set.tables[kEvidenceTable];
  for (const Motion style : named.styles) {
    table.style_defaults[style] = Motion::Ready;
    for (const Motion substate : named.substates)
      table.cycles[table_key(style, substate)] = {.anims = {{kAnimation}}};
  }
  table.modifiers[table_key(Motion::None, Motion::TurnRight)] = {};
  table.modifiers[table_key(Motion::None, Motion::SideStepRight)] = {};
  return set;
}

}  // namespace acreplay::capture_check
