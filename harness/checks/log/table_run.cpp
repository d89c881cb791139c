#include "harness/checks/log/table_run.h"

#include <algorithm>

#include "core/motion_table_manager.h"
#include "harness/diff/tolerance.h"
#include "harness/sources/log/pass_functions.h"

namespace acreplay::log_check {
namespace {

Motion renumbered(Motion motion, Numbering from, Numbering to) {
  const std::string_view name = motion_name(motion, from);
  return name.empty() ? motion : find_motion(name, to).value_or(motion);
}

}  // namespace

std::vector<Motion> Renumbering::names_of(Motion logged) const {
  std::vector<Motion> names{logged};
  const auto add = [&](Motion name) {
    if (name != logged) names.push_back(name);
  };
  if (to_2013) add(renumbered(logged, Numbering::Late, Numbering::Of2013));
  if (to_late) add(renumbered(logged, Numbering::Of2013, Numbering::Late));
  return names;
}

TableRun::TableRun(const MotionLibrary& library, FunctionSet traced, Renumbering renumbering)
    : object_(library, this), traced_(traced), renumbering_(renumbering) {}

RequestOutcome TableRun::run_from(const StateSet& states, const MotionTable& table,
                                  const LoggedRequest& request, Budget& budget) {
  object_.state.table = &table;
  const std::vector<Motion> names = renumbering_.names_of(request.motion);
  RequestOutcome outcome;
  for (std::size_t number = 0; number < states.size(); ++number) {
    states.load(number, from_);
    if (!fit_to(request.before, from_)) {
      budget.spend();
      continue;
    }
    const bool may_be_empty = may_have_no_nodes(from_);
    do {
      TableRequest arguments{request.type, names[choices_.pick(names.size())],
                             request.speed.value_or(kUnseenSpeed)};
      // Only a start has a use for its speed.
      if (!request.speed && request.type == MovementType::InterpretedCommand && choices_.flip()) {
        arguments.speed = -kUnseenSpeed;
      }
      budget.spend();
      run_once(request, arguments, !(may_be_empty && choices_.flip()));
      judge(request, outcome);
    } while (choices_.next());
  }
  return outcome;
}

bool TableRun::is_called(Motion logged, Motion in_data) const {
  if (logged == in_data) return true;
  const int apart = wire_index(logged) - wire_index(in_data);
  if (std::abs(apart) > 4) return false;  // The numberings are never further apart.
  const std::vector<Motion> names = renumbering_.names_of(logged);
  return std::ranges::find(names, in_data) != names.end();
}

bool TableRun::fit_to(const StateContext& shown, MotionState& state) const {
  if (shown.style && !is_called(Motion{*shown.style}, state.style)) return false;
  if (shown.substate && !is_called(Motion{*shown.substate}, state.substate)) return false;
  if (!shown.speed) return true;
  const bool fits = holds_unseen_speed(state.substate_mod) ? (*shown.speed < 0) == (state.substate_mod < 0)
                                                           : floats_match(*shown.speed, state.substate_mod);
  state.substate_mod = *shown.speed;
  return fits;
}

// If the cycle adds none, it hangs on the time whether a link is still there.
bool TableRun::may_have_no_nodes(const MotionState& state) const {
  const MotionTable& table = *object_.state.table;
  const MotionEntry* cycle = find_cycle(table, state.style, state.substate);
  if (cycle == nullptr) cycle = find_cycle(table, table.default_style, state.substate);
  return cycle == nullptr || std::ranges::none_of(cycle->anims, [&](const AnimData& data) {
           const Animation* animation = object_.scene.library->animation(data.id);
           return animation != nullptr && animation->frames > 0;
         });
}

void TableRun::run_once(const LoggedRequest& request, const TableRequest& arguments, bool has_nodes) {
  Object& object = object_.state;
  object.motion = from_;
  object.sequence.nodes.assign(has_nodes ? 1 : 0, {&some_animation_});
  object.sequence.current = 0;
  object.queue.pending_animations.clear();
  object_.scene.journal.hazards = {};
  has_unseen_speed_ =
      holds_unseen_speed(from_.substate_mod) ||
      (arguments.type == MovementType::InterpretedCommand && holds_unseen_speed(arguments.speed)) ||
      std::ranges::any_of(from_.modifiers, holds_unseen_speed, &MotionAtSpeed::speed);
  begin(request.ahead,
        traced_ & (from_log::kTableWork | FunctionSet{Function::MotionTableManager_add_to_queue}), 1);
  MotionTableManager(object_.handle()).PerformMovement(arguments);
}

void TableRun::judge(const LoggedRequest& request, RequestOutcome& outcome) const {
  if (stops_retail(object_.scene.journal)) return;
  if (miss()) return from_log::keep_nearest(outcome.miss, *miss());
  if (matched() < request.size && from_log::shows_every_request(traced_)) {
    // An animation that is appended unasked is some new object's first.
    const from_log::Hit& left_over = request.ahead[matched()];
    const bool may_be_new = !traced_.has(Function::CSequence_clear_animations) ||
                            left_over.object != request.ahead.front().object;
    if (!may_be_new || !left_over.is(Function::CSequence_append_animation)) {
      return from_log::keep_nearest(outcome.miss, ended_early());
    }
  }
  outcome.matched = std::max(outcome.matched, matched());
  outcome.states.add(object_.state.motion);
}

void TableRun::on_call(const Call& call) {
  // A cycle that began at speed 0 is left as it is.
  const bool may_be_absent =
      call.function == Function::CSequence_multiply_cyclic_animation_fr && has_unseen_speed_;
  if (!may_be_absent || next_is(call.function)) from_log::Run::on_call(call);
}

std::optional<FieldValue> TableRun::value_of(const Call& call, std::size_t place,
                                             std::optional<FieldValue> shown) {
  const FieldInfo& field = info(call.function).fields[place];
  const FieldValue value = call.fields[place];
  if (field.type == FieldType::Float) {
    const bool is_ratio = call.function == Function::CSequence_multiply_cyclic_animation_fr;
    return (is_ratio ? has_unseen_speed_ : holds_unseen_speed(value.as_float())) ? std::nullopt
                                                                                 : std::optional(value);
  }
  if (!shown || *shown == value) return value;
  if (field.name == "motion" && is_called(Motion{shown->bits}, Motion{value.bits})) return shown;
  // There retail's count wraps round, and the core's does not.
  const bool has_empty_cycle = object_.scene.journal.hazards[raw(Hazard::CycleWithoutAnimations)] > 0;
  return field.name == "num_anims" && has_empty_cycle ? std::nullopt : std::optional(value);
}

}  // namespace acreplay::log_check
