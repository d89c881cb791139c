#include "decoders/scenario/verbs.h"

#include <array>
#include <utility>

#include "core/cells.h"

namespace acreplay::inline scenario {
namespace {

constexpr auto kVerbNames = std::to_array<std::string_view>({
    "tick",
    "spawn",
    "despawn",
    "enter_world",
    "leave_world",
    "set_state",
    "do_motion",
    "stop_motion",
    "do_interpreted",
    "stop_interpreted",
    "stop_completely",
    "hold_run",
    "charge_jump",
    "cancel_long_jump",
    "jump",
    "set_rates",
    "update_motion",
    "wire_motion",
    "move_to_position",
    "move_to_object",
    "turn_to_heading",
    "turn_to_object",
    "vector_update",
    "update_position",
    "report_position",
    "set_cycle",
    "play_action",
    "set_deck",
    "deck_action",
    "set_animation",
    "probe",
    "probe_interp",
    "set_skills",
    "report_exhaustion",
    "probe_body",
    "obstacle",
    "transition",
});
static_assert(kVerbNames.size() == std::variant_size_v<Verb>);

constexpr auto kVerbMakers = []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array{+[] { return Verb(std::in_place_index<kIndex>); }...};
}(std::make_index_sequence<kVerbNames.size()>{});

struct KeyLister {
  using enum KeyRole;
  std::vector<Key>& keys;

  void add(std::initializer_list<Key> more) const { keys.insert(keys.end(), more); }

  template <class Bare>
    requires std::is_empty_v<Bare>
  void operator()(Bare& /*verb*/) const {}

  void operator()(verb::Tick& v) const { add({{"count", &v.count, OptionalPositional}, {"dt", &v.dt}}); }
  void operator()(verb::Spawn& v) const {
    add({{"table", &v.table, Required},
         {"kind", &v.kind},
         {"run_rate", &v.run_rate},
         {"jump_vz", &v.jump_vz},
         {"scale", &v.scale},
         {"pos", &v.pos},
         {"heading", &v.heading},
         {"sleeps", &v.sleeps, Rare},
         {"placed", &v.placed, Rare},
         {"radius", &v.radius, Rare},
         {"height", &v.height, Rare},
         {"setup", &v.setup, Rare},
         {"deck", &v.deck, Rare},
         {"cell", &v.cell, Rare},
         {"status", &v.status, Rare},
         {"friction", &v.friction, Rare},
         {"elasticity", &v.elasticity, Rare},
         {"exact", &v.exact, Rare},
         {"admits", &v.admits, Rare}});
  }
  void operator()(verb::SetState& v) const {
    add({{"gravity", &v.gravity},
         {"hidden", &v.hidden},
         {"frozen", &v.frozen},
         {"ethereal", &v.ethereal},
         {"flags", &v.flags}});
  }

  void operator()(verb::RawCommand& v) const {
    add({{"motion", &v.motion, Positional},
         {"speed", SpeedOf{&v.speed}},
         {"hold_key", &v.hold_key},
         {"set_hold_key", &v.set_hold_key}});
  }
  void operator()(verb::DoMotion& v) const {
    (*this)(static_cast<verb::RawCommand&>(v));
    add({{"stamp", &v.stamp, Rare}});
  }
  void operator()(verb::InterpretedCommand& v) const {
    add({{"motion", &v.motion, Positional}, {"speed", SpeedOf{&v.speed}}});
  }
  void operator()(verb::StopCompletely& v) const { add({{"take_control", &v.take_control, Rare}}); }
  void operator()(verb::HoldRun& v) const { add({{"on", &v.on, Required}}); }
  void operator()(verb::Jump& v) const { add({{"extent", &v.extent}, {"land_z", &v.land_z}}); }
  void operator()(verb::SetRates& v) const { add({{"run_rate", &v.run_rate}, {"jump_vz", &v.jump_vz}}); }
  void operator()(verb::SetSkills& v) const {
    add({{"run", &v.run},
         {"jump", &v.jump},
         {"strength", &v.strength},
         {"augmentations", &v.augmentations},
         {"burden", &v.burden},
         {"stamina", &v.stamina},
         {"pk_fight", &v.pk_fight}});
  }

  void operator()(verb::UpdateMotion& v) const {
    auto& [style, forward, sidestep, turn] = v.movement;
    add({{"style", &style},
         {"forward", &forward.command},
         {"forward_speed", SpeedOf{&forward.speed}},
         {"sidestep", &sidestep.command},
         {"sidestep_speed", SpeedOf{&sidestep.speed}},
         {"turn", &turn.command},
         {"turn_speed", SpeedOf{&turn.speed}},
         {"actions", &v.actions},
         {"autonomous", &v.autonomous},
         {"long_jump", &v.long_jump},
         {"stick_to", &v.stick_to, Rare},
         {"header_style", &v.header_style}});
  }
  void operator()(verb::WireMotion& v) const {
    add({{"header_style", &v.header_style},
         {"style", &v.style},
         {"forward", &v.forward},
         {"forward_speed", OptionalSpeedOf{&v.forward_speed}},
         {"sidestep", &v.sidestep},
         {"sidestep_speed", OptionalSpeedOf{&v.sidestep_speed}},
         {"turn", &v.turn},
         {"turn_speed", OptionalSpeedOf{&v.turn_speed}},
         {"actions", &v.actions},
         {"autonomous", &v.autonomous},
         {"long_jump", &v.long_jump},
         {"stick_to", &v.stick_to, Rare}});
  }

  void operator()(verb::MoveToMessage& v) const {
    add({{"style", &v.style},
         {"autonomous", &v.autonomous},
         {"flags", &v.params.flags},
         {"speed", SpeedOf{&v.params.speed}},
         {"heading", &v.params.desired_heading}});
  }
  void operator()(verb::MoveToPosition& v) const {
    add({{"pos", &v.pos}});
    (*this)(static_cast<verb::MoveToMessage&>(v));
    add({{"distance", &v.params.distance_to_object},
         {"min_distance", &v.params.min_distance},
         {"fail_distance", SpeedOf{&v.params.fail_distance}},
         {"threshold", &v.params.walk_run_threshold},
         {"run_rate", &v.run_rate}});
  }
  void operator()(verb::MoveToObject& v) const {
    add({{"target", &v.target, Required}});
    (*this)(static_cast<verb::MoveToPosition&>(v));
    add({{"sticky", &v.sticky, Rare}});
  }
  void operator()(verb::TurnToObject& v) const {
    add({{"target", &v.target, Required}, {"fallback_heading", &v.fallback_heading}});
    (*this)(static_cast<verb::MoveToMessage&>(v));
    add({{"sticky", &v.sticky, Rare}});
  }

  void operator()(verb::VectorUpdate& v) const {
    add({{"velocity", &v.velocity}, {"omega", &v.omega}, {"land_z", &v.land_z}});
  }
  void operator()(verb::UpdatePosition& v) const {
    add({{"pos", &v.pos, Required},
         {"heading", &v.heading},
         {"contact", &v.contact},
         {"teleport", &v.teleport},
         {"force", &v.force},
         {"indoors", &v.indoors},
         {"cell", &v.cell, Rare}});
  }
  void operator()(verb::ReportPosition& v) const {
    add({{"pos", &v.pos, Required},
         {"heading", &v.heading},
         {"contact", &v.contact, Rare},
         {"indoors", &v.indoors},
         {"cell", &v.cell, Rare}});
  }

  void add_lone_body(auto& v) const {
    add({{"setup", &v.setup, KeyRole::Required},
         {"scale", &v.scale},
         {"state", &v.state},
         {"cell", &v.cell, KeyRole::Required},
         {"pos", &v.origin, KeyRole::Required},
         {"heading", &v.heading}});
  }
  void operator()(verb::Obstacle& v) const {
    add_lone_body(v);
    add({{"creature", &v.creature}});
  }
  void operator()(verb::Transition& v) const {
    add({{"op", &v.kind}});
    add_lone_body(v);
    add({{"velocity", &v.velocity},
         {"transient", &v.contacts.flags},
         {"normal", &v.contacts.plane.normal},
         {"d", &v.contacts.plane.d},
         {"plane_cell", &v.contacts.plane_cell},
         {"slide", &v.contacts.sliding_normal},
         {"offset", &v.offset},
         {"to_heading", &v.to_heading}});
  }

  void operator()(verb::SetCycle& v) const {
    add({{"motion", &v.motion, Positional}, {"style", &v.style}, {"speed", SpeedOf{&v.speed}}});
  }
  void operator()(verb::PlayAction& v) const {
    add({{"motion", &v.motion, Positional}, {"speed", SpeedOf{&v.speed}}});
  }
  void operator()(verb::SetDeck& v) const { add({{"deck", &v.deck, Positional}}); }
  void operator()(verb::DeckAction& v) const { add({{"action", &v.action, Positional}}); }
  void operator()(verb::SetAnimation& v) const {
    add({{"label", &v.label, Positional}, {"duration", &v.duration}});
  }

  void operator()(verb::ProbeInterp& v) const { add({{"id", &v.id}}); }
};

}  // namespace

std::span<const std::string_view> verb_names() { return kVerbNames; }

Verb default_verb(std::size_t index) { return kVerbMakers[index](); }

bool is_probe(const Verb& verb) {
  return std::holds_alternative<verb::Probe>(verb) || std::holds_alternative<verb::ProbeInterp>(verb) ||
         std::holds_alternative<verb::ProbeBody>(verb);
}

std::optional<PlaceInCell> place_in_cell(Verb& verb) {
  const auto of = [](auto* own) {
    return own != nullptr && own->cell != CellId::None
               ? std::optional(PlaceInCell{&own->pos, landblock_corner(own->cell)})
               : std::nullopt;
  };
  if (auto* spawn = std::get_if<verb::Spawn>(&verb)) return of(spawn);
  if (auto* update = std::get_if<verb::UpdatePosition>(&verb)) return of(update);
  return of(std::get_if<verb::ReportPosition>(&verb));
}

void list_keys(Input& input, std::vector<Key>& keys) {
  keys.clear();
  if (!std::holds_alternative<verb::Tick>(input.verb))
    keys.push_back({"object", &input.object, KeyRole::Positional});
  std::visit(KeyLister{keys}, input.verb);
}

std::vector<Motion> motions_in(Input input) {
  std::vector<Key> keys;
  list_keys(input, keys);
  std::vector<Motion> motions;
  for (const Key& key : keys) {
    if (const auto* motion = std::get_if<Motion*>(&key.target)) motions.push_back(**motion);
    if (const auto* motion = std::get_if<std::optional<Motion>*>(&key.target); motion && **motion)
      motions.push_back(***motion);
    if (const auto* actions = std::get_if<std::vector<Action>*>(&key.target)) {
      for (const Action& action : **actions) motions.push_back(action.motion);
    }
  }
  return motions;
}

}  // namespace acreplay::inline scenario
