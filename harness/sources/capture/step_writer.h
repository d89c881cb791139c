// Writes what happened in a visit as the steps of a scenario.
#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "decoders/scenario/scenario.h"
#include "harness/engine/game_data.h"
#include "harness/sources/capture/key_recovery.h"
#include "harness/sources/capture/look_ahead.h"
#include "harness/sources/capture/player_rehearsal.h"
#include "harness/sources/capture/wire_values.h"

namespace acreplay::from_capture {

// Something that the capture does not say, and that the replay needs.
struct Assumption {
  std::uint32_t frame = 0;
  std::string text;
  ObjectId object{};  // If calls are made up for one.
};

// A moment at which retail may have made an object anew, where the replay only updates it.
struct PossibleCreation {
  ObjectId object{};
  std::uint32_t frame = 0;
  std::uint32_t tick = 0;
};

class StepWriter {
 public:
  // Borrows the first three.
  StepWriter(const VisitPreview& preview, const LookAhead& ahead, ScenarioSink& sink,
             const ScenarioHeader& header, GameData data);

  void write(const LookAhead::Due& due);
  void tick_until(std::int64_t tick, std::uint32_t frame);
  // Notes it, and writes it as a comment.
  void assume(std::uint32_t frame, std::string text, ObjectId object = {});

  const std::vector<Assumption>& assumptions() const { return assumptions_; }
  const std::vector<PossibleCreation>& possible_creations() const { return possible_creations_; }
  std::uint64_t values_replaced() const { return values_.replaced() + unusable_; }

 private:
  struct Spawned {
    bool has_table = false;
    verb::SetState state;
    ObjectId parent{};
  };

  void write(ObjectId id, const gated::Created& created);
  void write(ObjectId id, const gated::Deleted& deleted);
  void write(ObjectId id, const gated::Moved& moved);
  void write(ObjectId id, const gated::Positioned& report);
  void write(ObjectId id, const gated::LeftWorld& left);
  void write(ObjectId id, const gated::StateSet& set);
  void write(ObjectId id, const gated::VectorSet& set);
  void write(ObjectId id, const gated::MayBeNew& doubt);
  verb::Spawn spawn_of(ObjectId id, const gated::Created& created, const std::optional<Place>& place);
  void write_movement(ObjectId id, const wire::Movement& movement, bool autonomous,
                      std::optional<std::uint16_t> server_control);

  void write(const ClientAction& action);
  void write_keys(const wire::MoveToState& message);
  void write_jump(const wire::Jump& jump);
  void update_run_rate();
  // A port with no land is given no key that it does not know.
  CellId cell_of(const Place& place) const { return data_.land() ? place.cell : CellId::None; }
  NextFromClient next_from_client(const wire::MoveToState& message) const;

  void resume_held_keys(const LookAhead::Due& due);

  void emit(ObjectId id, Verb verb);

  const VisitPreview& preview_;
  const LookAhead& ahead_;
  ScenarioSink& sink_;
  GameData data_;
  ObjectId player_;
  WireValues values_;
  KeyRecovery keys_;
  PlayerRehearsal rehearsal_;

  std::unordered_map<ObjectId, Spawned> objects_;
  std::vector<Assumption> assumptions_;
  std::vector<PossibleCreation> possible_creations_;
  std::uint64_t unusable_ = 0;
  Stamp player_teleport_;
  float run_rate_ = 1;
  std::uint32_t frame_ = 0;
  std::int64_t ticks_due_ = 0;  // Before the next verb.
  std::int64_t ticks_written_ = 0;
  std::int64_t ticks_rehearsed_ = 0;
};

}  // namespace acreplay::from_capture
