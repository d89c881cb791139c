#include "decoders/scenario/entry_lines.h"

#include <algorithm>

#include "decoders/io/input_error.h"
#include "decoders/io/text.h"

namespace acreplay::inline scenario {
namespace {

constexpr auto kRequestNames = std::to_array<std::string_view>({"initialize_state",
                                                                "perform_movement",
                                                                "enter_world",
                                                                "exit_world",
                                                                "step",
                                                                "sweep",
                                                                "enter_default_state",
                                                                "do_motion",
                                                                "stop_motion",
                                                                "do_interpreted",
                                                                "stop_interpreted",
                                                                "enter_style",
                                                                "stop_completely",
                                                                "update_motion",
                                                                "set_long_jump",
                                                                "hold_run",
                                                                "charge_jump",
                                                                "jump",
                                                                "report_exhaustion",
                                                                "hit_ground",
                                                                "leave_ground",
                                                                "move_to_position",
                                                                "move_to_object",
                                                                "turn_to_heading",
                                                                "turn_to_object",
                                                                "cancel_move_to",
                                                                "target_moved",
                                                                "target_lost",
                                                                "use_time",
                                                                "create",
                                                                "destroy",
                                                                "body",
                                                                "place",
                                                                "probe",
                                                                "probe_interp",
                                                                "clock",
                                                                "mark"});
static_assert(kRequestNames.size() == std::variant_size_v<Request>);

constexpr auto kRequestMakers = []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
  return std::array{+[] { return Request(std::in_place_index<kIndex>); }...};
}(std::make_index_sequence<kRequestNames.size()>{});

struct RequestKeys {
  std::vector<Key>& keys;

  void add(std::initializer_list<Key> more) const { keys.insert(keys.end(), more); }
  void add_move(MovementParameters& p) const {
    add({{"flags", &p.flags},
         {"speed", SpeedOf{&p.speed}},
         {"heading", &p.desired_heading},
         {"distance", &p.distance_to_object},
         {"min_distance", &p.min_distance},
         {"fail_distance", SpeedOf{&p.fail_distance}},
         {"threshold", &p.walk_run_threshold}});
  }

  template <class Bare>
    requires std::is_empty_v<Bare>
  void operator()(Bare& /*asked*/) const {}

  void operator()(request::PerformMovement& v) const {
    add({{"type", &v.type}, {"motion", &v.motion}, {"speed", SpeedOf{&v.speed}}});
  }
  void operator()(request::Step& v) const { add({{"seconds", &v.seconds}}); }
  void operator()(request::Command& v) const {
    add({{"motion", &v.motion},
         {"flags", &v.params.flags},
         {"speed", SpeedOf{&v.params.speed}},
         {"hold_key", &v.params.hold_key_to_apply},
         {"stamp", &v.params.action_stamp}});
  }
  void operator()(request::UpdateMotion& v) const {
    auto& [style, forward, sidestep, turn] = v.movement;
    add({{"style", &style},
         {"forward", &forward.command},
         {"forward_speed", SpeedOf{&forward.speed}},
         {"sidestep", &sidestep.command},
         {"sidestep_speed", SpeedOf{&sidestep.speed}},
         {"turn", &turn.command},
         {"turn_speed", SpeedOf{&turn.speed}},
         {"actions", &v.actions}});
  }
  void operator()(request::SetLongJump& v) const { add({{"on", &v.on}}); }
  void operator()(request::HoldRun& v) const { add({{"on", &v.on}}); }
  void operator()(request::Jump& v) const { add({{"extent", &v.extent}}); }

  void operator()(request::MoveToPosition& v) const {
    add({{"pos", &v.pos}, {"run_rate", SpeedOf{&v.run_rate}}});
    add_move(v.params);
  }
  void operator()(request::MoveToObject& v) const {
    add({{"target", &v.target.id},
         {"radius", &v.target.radius},
         {"height", &v.target.height},
         {"sticky", &v.sticky},
         {"run_rate", SpeedOf{&v.run_rate}}});
    add_move(v.params);
  }
  void operator()(request::TurnToHeading& v) const { add_move(v.params); }
  void operator()(request::TurnToObject& v) const {
    add({{"target", &v.target}, {"sticky", &v.sticky}});
    add_move(v.params);
  }
  void operator()(request::TargetMoved& v) const {
    add({{"target", &v.target}, {"pos", &v.pos}, {"predicted", &v.predicted}});
  }
  void operator()(request::TargetLost& v) const { add({{"target", &v.target}}); }

  void operator()(request::Create& v) const { add({{"table", &v.table}, {"kind", &v.kind}}); }
  void operator()(request::Body& v) const {
    add({{"cell", &v.cell},
         {"contact", &v.contact},
         {"walkable", &v.walkable},
         {"gravity", &v.gravity},
         {"constrained", &v.constrained},
         {"autonomous", &v.autonomous},
         {"run_rate", &v.run_rate},
         {"jump_speed", &v.jump_speed},
         {"radius", &v.radius},
         {"height", &v.height}});
  }
  void operator()(request::Place& v) const {
    add({{"pos", &v.pos}, {"heading", &v.heading}, {"velocity", &v.velocity}});
  }
  void operator()(request::ProbeInterp& v) const { add({{"id", &v.id}}); }
  void operator()(request::Clock& v) const { add({{"tick", &v.tick}, {"seconds", &v.seconds}}); }
};

}  // namespace

Entry read_entry(std::string_view name, const std::string& where) {
  const auto* found = std::ranges::find(kEntryNames, lowered(trim(name)));
  if (found == kEntryNames.end())
    throw InputError(where, "unknown entry " + in_quotes(trim(name)),
                     "write " + join_words(kEntryNames, "or"));
  return static_cast<Entry>(found - kEntryNames.begin());
}

std::span<const std::string_view> request_names() { return kRequestNames; }

void EntryLineFormat::list_keys(EntryLine& line) {
  keys_.clear();
  if (!std::holds_alternative<request::Clock>(line.asked) &&
      !std::holds_alternative<request::Mark>(line.asked))
    keys_.push_back({"object", &line.object, KeyRole::Positional});
  std::visit(RequestKeys{keys_}, line.asked);
}

void EntryLineFormat::append(EntryLine line, std::string& text) {
  list_keys(line);
  text += kRequestNames[line.asked.index()];
  for (const Key& key : keys_) {
    const std::string value = key_text(key.target, std::nullopt);
    if (value.empty()) continue;
    text += ' ';
    if (!key.is_positional()) text.append(key.name).push_back('=');
    text += value;
  }
  text += '\n';
}

EntryLine EntryLineFormat::read(std::string_view line) {
  const std::string_view word = take_word(line);
  const auto* name = std::ranges::find(kRequestNames, word);
  if (name == kRequestNames.end())
    throw BadLine(in_quotes(word) + " is no line of an entry",
                  "'acreplay convert FILE --to scenario --entry E' writes those");
  EntryLine read{.asked = kRequestMakers[static_cast<std::size_t>(name - kRequestNames.begin())]()};
  list_keys(read);
  read_keys(word, line, keys_, Numbering::Of2013);
  return read;
}

}  // namespace acreplay::inline scenario
