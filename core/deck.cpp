#include "core/deck.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

namespace acreplay {
namespace {

constexpr double kDeckChangeSeconds = 2;

// In the order of Deck, and of DeckState::Rest.
constexpr std::array<std::string_view, 2> kDeckPrefixes{"ground_", "air_"};
constexpr std::array<std::string_view, 4> kRestActions{"idle", "walk", "run", "death"};

struct ActionFallback {
  std::string_view special, general;
};
constexpr auto kActionFallbacks = std::to_array<ActionFallback>({{"slash", "attack"},
                                                                 {"stab", "attack"},
                                                                 {"slam", "attack"},
                                                                 {"directed", "cast"},
                                                                 {"remote", "cast"},
                                                                 {"centered", "cast"},
                                                                 {"summon", "cast"}});

bool same_label(std::string_view a, std::string_view b) {
  const auto small = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::ranges::equal(a, b, {}, small, small);
}

const MotionEntry* find_label(const MotionLibrary& library, TableId table, std::string_view name) {
  const Labels* labels = library.labels(table);
  if (labels == nullptr) return nullptr;
  if (const MotionEntry* exact = find_in(*labels, name)) return exact;
  const auto found =
      std::ranges::find_if(*labels, [&](const auto& label) { return same_label(label.first, name); });
  return found == labels->end() ? nullptr : &found->second;
}

std::string standard_label(Deck deck, std::string_view action) {
  return std::string(kDeckPrefixes[raw(deck)]).append(action);
}

// The nodes that the entry makes, on a sequence that nobody sees.
std::vector<AnimSequenceNode> nodes_of(const MotionEntry& entry, const MotionLibrary& library) {
  Journal untraced;
  CSequence sequence;
  for (const AnimData& data : entry.anims) sequence.append_animation(data, library, {untraced, {}});
  return sequence.nodes;
}

template <class... Bases>
bool holds_kind_of(const Verb& verb) {
  return std::visit([]<class Held>(const Held& /*verb*/) { return (std::is_base_of_v<Bases, Held> || ...); },
                    verb);
}

}  // namespace

bool has_deck(const MotionLibrary& library, TableId table, Deck deck) {
  return find_label(library, table, standard_label(deck, "idle")) != nullptr;
}

bool overrides_labels(const Verb& verb) {
  return holds_kind_of<verb::RawCommand, verb::InterpretedCommand, verb::StopCompletely, verb::HoldRun,
                       verb::Jump, verb::UpdateMotion, verb::WireMotion, verb::MoveToMessage, verb::SetCycle,
                       verb::PlayAction, verb::ReportExhaustion>(verb);
}

bool DeckPlayer::set_deck(Deck deck) {
  if (deck == state_.deck) return true;
  // Without a label for it, the ground is the table's own cycle.
  if (deck == Deck::Air && find(deck, "idle") == nullptr) return false;
  take_sequence();
  state_.deck = deck;
  if (state_.rest == DeckState::Rest::Death || find(deck, kRestActions[raw(state_.rest)]) == nullptr) {
    state_.rest = DeckState::Rest::Idle;
  }
  if (const MotionEntry* change = find(deck == Deck::Air ? "fly_start" : "fly_end")) {
    append_over(*change, kDeckChangeSeconds);
  }
  append_rest();
  return true;
}

bool DeckPlayer::play_action(std::string_view action) {
  const auto is_action_named = [action](std::string_view name) { return same_label(name, action); };
  const MotionEntry* entry = find(state_.deck, action);
  const auto fallback = std::ranges::find_if(kActionFallbacks, is_action_named, &ActionFallback::special);
  if (entry == nullptr && fallback != kActionFallbacks.end()) entry = find(state_.deck, fallback->general);
  if (entry == nullptr) return false;

  take_sequence();
  const auto rest = std::ranges::find_if(kRestActions, is_action_named);
  if (rest != kRestActions.end()) state_.rest = static_cast<DeckState::Rest>(rest - kRestActions.begin());
  if (rest == kRestActions.end() || state_.rest == DeckState::Rest::Death) append(*entry);
  append_rest();
  return true;
}

bool DeckPlayer::set_animation(std::string_view label, double seconds) {
  const MotionEntry* entry = find(label);
  if (entry == nullptr) return false;
  take_sequence();
  if (seconds > 0) {
    append_over(*entry, seconds);
    append_rest();
  } else {
    append(*entry);
  }
  return true;
}

void DeckPlayer::start_in(Deck deck) {
  take_sequence();
  state_.deck = deck;
  append_rest();
}

void DeckPlayer::hand_back() {
  take_sequence();
  append_table_cycle();
  state_ = {.deck = state_.deck};
}

const MotionEntry* DeckPlayer::find(std::string_view label) const {
  return find_label(*obj_.scene.library, obj_.state.traits.table, label);
}

const MotionEntry* DeckPlayer::find(Deck deck, std::string_view action) const {
  return find(standard_label(deck, action));
}

// The queue is emptied with the sequence, so the end of a label completes no command.
void DeckPlayer::take_sequence() {
  obj_.cancel_moveto();
  obj_.RemoveLinkAnimations();
  obj_.state.sequence.remove_cyclic_anims(obj_.trace());
  obj_.state.sequence.clear_physics();
  state_.steering = true;
}

// As with a table's entries, the last one appended decides the velocity and the omega.
void DeckPlayer::append(const MotionEntry& entry, float speed) {
  CSequence& sequence = obj_.state.sequence;
  sequence.velocity = entry.velocity * speed;
  sequence.omega = entry.omega * speed;
  for (AnimData data : entry.anims) {
    data.framerate *= speed;
    sequence.append_animation(data, *obj_.scene.library, obj_.trace());
  }
}

void DeckPlayer::append_over(const MotionEntry& entry, double seconds) {
  // A node of framerate 0 would never end, so it is given the rate of an ordinary one.
  MotionEntry moving = entry;
  for (AnimData& data : moving.anims) {
    if (data.framerate == 0) data.framerate = AnimData{}.framerate;
  }
  double own_seconds = 0;
  for (const AnimSequenceNode& node : nodes_of(moving, *obj_.scene.library)) {
    own_seconds += (node.high_frame - node.low_frame + 1.0) / std::abs(node.framerate);
  }
  append(moving, static_cast<float>(own_seconds / std::max<double>(seconds, kEpsilon)));
}

void DeckPlayer::append_rest() {
  const MotionEntry* entry = find(state_.deck, kRestActions[raw(state_.rest)]);
  if (entry == nullptr) return append_table_cycle();
  return state_.rest == DeckState::Rest::Death ? append_last_pose(*entry) : append(*entry);
}

void DeckPlayer::append_last_pose(const MotionEntry& entry) {
  const std::vector<AnimSequenceNode> nodes = nodes_of(entry, *obj_.scene.library);
  if (nodes.empty()) return;
  const auto frame = static_cast<std::int32_t>(nodes.back().ending_frame());
  append({.anims = {{nodes.back().animation->id, frame, frame, 0}}});
}

void DeckPlayer::append_table_cycle() {
  const MotionTable* table = obj_.state.table;
  if (table == nullptr) return;
  const MotionState& motion = obj_.state.motion;
  const MotionEntry* cycle = find_cycle(*table, motion.style, motion.substate);
  if (cycle == nullptr) cycle = find_cycle(*table, table->default_style, motion.substate);
  if (cycle != nullptr) append(*cycle, motion.substate_mod);
  for (const auto& [modifier, speed] : motion.modifiers) {
    const MotionEntry* entry = find_modifier(*table, motion.style, modifier);
    if (entry == nullptr) continue;
    obj_.state.sequence.velocity += entry->velocity * speed;
    obj_.state.sequence.omega += entry->omega * speed;
  }
}

}  // namespace acreplay
