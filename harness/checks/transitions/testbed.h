// A land with its obstacles, on which single transitions are made: by the built-in core, or by a port.
#pragma once

#include "core/collision/land_ground.h"
#include "core/world.h"
#include "decoders/land/transition_table.h"
#include "harness/diff/note.h"
#include "harness/engine/engine.h"

namespace acreplay::transitions {

using tables::columns_from, tables::EndColumn, tables::EndColumns, tables::EndValues, tables::TransitionRow;

struct Answers {
  std::vector<std::optional<EndValues>> ends;  // One for each row; none where a port gave none.
  std::optional<PortFailure> failure;
  std::optional<std::string> skip_reason;
  std::uint64_t inner_calls = 0;  // That a port printed beside its ends.
  std::vector<std::string> warnings;
};

// Not for several threads at once.
class Testbed {
 public:
  // `data` must have a land. Throws InputError for an obstacle that it has no setup or no cell for.
  Testbed(GameData data, std::vector<tables::ObstacleRow> obstacles);

  const GameLand& land() const { return *data_.land(); }
  const GameData& data() const { return data_; }
  std::span<const tables::ObstacleRow> obstacles() const { return obstacles_; }
  bool has_obstacle(ObjectId id) const { return world_.find(id) != nullptr; }

  // Throws InputError, at that line of `file`, if the land lacks the row's setup, or the cell in which a move
  // begins.
  void require_fit(const TransitionRow& row, const std::string& file) const;

  collision::TransitionEnd end_of(const verb::Transition& asked, collision::Instruments instruments = {});
  collision::Story story_of(const verb::Transition& asked);
  // Whether the core has given up on one so far, as being endless.
  bool has_given_up() const { return world_.scene().journal.hazards[raw(Hazard::EndlessTransition)] > 0; }

  // With no port, the built-in core answers. A port is asked some hundreds at a time, until it fails.
  Answers ask(Engine* port, std::span<const TransitionRow> rows, const std::string& name = "the transitions");

 private:
  GameData data_;
  std::vector<tables::ObstacleRow> obstacles_;
  World world_;
};

// Whether rounding may decide its end: the core's changes under a nudge of 0.04 mm, a bias of a few
// millionths, or a float's error in each shift. With `other`, it must change to that.
bool is_tie(Testbed& testbed, const verb::Transition& asked, const EndValues* other = nullptr);

}  // namespace acreplay::transitions
