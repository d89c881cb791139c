#include "harness/checks/log/table_states.h"

#include <algorithm>

namespace acreplay::log_check {
namespace {

// Has every animation, so that the search reads none from a dat.
class AnyAnimation final : public MotionLibrary {
 public:
  const MotionTable* table(TableId /*id*/) const override { return nullptr; }
  const Animation* animation(AnimId /*id*/) const override { return &one_frame_; }
  std::vector<TableId> table_ids() const override { return {}; }

 private:
  Animation one_frame_{.frames = 1};
};

template <class Value>
void sort_and_thin(std::vector<Value>& values) {
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

std::uint16_t motion_index_of(TableKey key) { return static_cast<std::uint16_t>(raw(key)); }
std::uint16_t style_index_of(TableKey key) { return static_cast<std::uint16_t>(raw(key) >> 16); }

// A key has lost its motion's class bits. Either numbering may supply them.
void add_commands_at(std::uint16_t index, MotionClass kind, std::vector<Motion>& commands) {
  for (const Numbering numbering : {Numbering::Of2013, Numbering::Late}) {
    const Motion command = motion_from_index(index, numbering).value_or(Motion{raw(kind) | index});
    if (has_class(command, kind)) commands.push_back(command);
  }
}

void forget_speeds(MotionState& state) {
  const auto forget = [](float& speed) { speed = speed < 0 ? -kUnseenSpeed : kUnseenSpeed; };
  forget(state.substate_mod);
  for (MotionAtSpeed& modifier : state.modifiers) {
    // Its sign tells only if it can be promoted to a cycle.
    if (!is_substate(modifier.motion)) modifier.speed = 1;
    forget(modifier.speed);
  }
}

}  // namespace

bool stops_retail(const Journal& journal) {
  const auto met = [&](Hazard hazard) { return journal.hazards[raw(hazard)] > 0; };
  return met(Hazard::ModifierStackEmptied) || met(Hazard::ModifierWithoutEntry) ||
         met(Hazard::ModifiersNestTooDeep);
}

void StateSet::add(const MotionState& state) {
  words_.assign({raw(state.style), raw(state.substate), FieldValue::of(state.substate_mod).bits});
  for (const auto& [motion, speed] : state.modifiers) {
    words_.push_back(raw(motion));
    words_.push_back(FieldValue::of(speed).bits);
  }
  states_.intern(words_);
}

void StateSet::load(std::size_t number, MotionState& state) const {
  const std::span<const std::uint32_t> words = states_[static_cast<std::uint32_t>(number)];
  state.style = Motion{words[0]};
  state.substate = Motion{words[1]};
  state.substate_mod = FieldValue{words[2]}.as_float();
  state.modifiers.clear();
  state.actions.clear();
  for (std::size_t at = 3; at < words.size(); at += 2) {
    state.modifiers.push_back({Motion{words[at]}, FieldValue{words[at + 1]}.as_float()});
  }
}

TableStates::TableStates(const MotionTable& table)
    : table_(&table),
      without_links_{table.default_style, table.style_defaults, table.cycles, table.modifiers} {
  const auto note = [&](std::uint16_t index, const MotionEntry& entry) {
    indices_.push_back(index);
    for (const AnimData& animation : entry.anims) animations_.push_back(raw(animation.id));
  };
  for (const auto& [style, substate] : table.style_defaults) {
    indices_.insert(indices_.end(), {wire_index(style), wire_index(substate)});
  }
  for (const auto& [key, cycle] : table.cycles) note(motion_index_of(key), cycle);
  for (const auto& [key, modifier] : table.modifiers) note(motion_index_of(key), modifier);
  for (const auto& [key, destinations] : table.links) {
    for (const auto& [destination, link] : destinations) note(wire_index(destination), link);
  }
  sort_and_thin(indices_);
  sort_and_thin(animations_);

  // A table with no default state leaves its objects in none, and they then refuse everything.
  const AnyAnimation library;
  Journal journal;
  MotionState state;
  CSequence sequence;
  CMotionTable(table, library, state, sequence, {journal, ObjectId::None}).SetDefaultState();
  forget_speeds(state);
  found_.add(state);
}

bool TableStates::mentions(Motion motion) const {
  return std::ranges::binary_search(indices_, wire_index(motion));
}

bool TableStates::mentions(AnimId animation) const {
  return std::ranges::binary_search(animations_, raw(animation));
}

const std::vector<Motion>& TableStates::commands_of(Motion style) {
  const auto [known, is_new] = commands_.try_emplace(style);
  std::vector<Motion>& commands = known->second;
  if (!is_new) return commands;
  for (const auto& [other_style, substate] : table_->style_defaults) {
    commands.insert(commands.end(), {other_style, substate});
  }
  for (const auto& [key, cycle] : table_->cycles) {
    const bool serves =
        style_index_of(key) == wire_index(style) || style_index_of(key) == wire_index(table_->default_style);
    if (serves) add_commands_at(motion_index_of(key), MotionClass::Substate, commands);
  }
  for (const auto& [key, modifier] : table_->modifiers) {
    const bool serves = style_index_of(key) == wire_index(style) || style_index_of(key) == 0;
    if (serves) add_commands_at(motion_index_of(key), MotionClass::Modifier, commands);
  }
  sort_and_thin(commands);
  return commands;
}

std::vector<TableRequest> TableStates::requests_in(const MotionState& state) {
  std::vector<TableRequest> requests;
  for (const float speed : {kUnseenSpeed, -kUnseenSpeed}) {
    for (const Motion command : commands_of(state.style)) {
      requests.push_back({MovementType::InterpretedCommand, command, speed});
    }
  }
  requests.push_back({MovementType::StopInterpretedCommand, state.substate});
  for (const MotionAtSpeed& modifier : state.modifiers) {
    requests.push_back({MovementType::StopInterpretedCommand, modifier.motion});
  }
  return requests;
}

// On an empty sequence, a cycle that is asked for again is rebuilt, which does to the modifiers what an
// action would. So no action need be tried.
void TableStates::find(std::size_t count, Budget& budget) {
  const AnyAnimation library;
  Journal journal;
  MotionState from, state;
  CSequence sequence;
  for (; found_.size() < count && !is_complete() && !budget.is_spent(); ++expanded_) {
    found_.load(expanded_, from);
    for (const TableRequest& request : requests_in(from)) {
      budget.spend();
      state = from;
      sequence.nodes.clear();
      journal.hazards = {};
      CMotionTable(without_links_, library, state, sequence, {journal, ObjectId::None}).perform(request);
      forget_speeds(state);
      if (!stops_retail(journal) && state != from) found_.add(state);
    }
  }
}

TableStates* TableCache::states_of(TableId id) {
  if (const auto known = tables_.find(id); known != tables_.end()) return &known->second;
  const MotionTable* table = library_->table(id);
  return table ? &tables_.try_emplace(id, *table).first->second : nullptr;
}

}  // namespace acreplay::log_check
