// What a log of CPhysicsObj::transition and SetPositionInternal holds: single transitions, and where each
// object was.
#pragma once

#include <map>

#include "core/land/land.h"
#include "decoders/land/transition_table.h"
#include "decoders/scenario/scenario.h"
#include "harness/diff/note.h"

namespace acreplay::from_log {

// The setups of the objects that move, which a debugger cannot tell. None stands for every object.
using SetupsByObject = std::map<ObjectId, SetupId>;

inline bool has_transitions(const Trace& log) {
  return log.occurring().has(Function::CPhysicsObj_transition);
}

struct LoggedTransitions {
  tables::TransitionTable table;
  std::vector<Note> notes;  // Of the hits that gave no row, and of what was assumed.
};

// With the land, a setup that does not fit the log is noticed. Throws InputError if the log has no
// transition.
LoggedTransitions transitions_in(const Trace& log, const SetupsByObject& movers, const land::Land* land);

// Passes a log's scenario on, with each object where the log's transitions last saw it. One that has none
// gets no position.
class PlacedByLog final : public ScenarioSink {
 public:
  PlacedByLog(const Trace& log, ScenarioSink& next);  // Borrows both.

  void begin(const ScenarioHeader& header) override { next_.begin(header); }
  void step(const Step& step) override;
  void end() override { next_.end(); }

 private:
  struct Sighting {
    std::uint32_t line;
    verb::Transition start;
  };
  struct Track {
    std::vector<Sighting> sightings;
    std::size_t told = 0;
  };

  ScenarioSink& next_;
  std::map<ObjectId, Track> tracks_;
};

}  // namespace acreplay::from_log
