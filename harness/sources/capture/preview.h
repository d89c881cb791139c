// What must be known about a whole visit before its first message can be replayed.
// It takes one reading of the capture, and memory for each object but not for each message.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "decoders/wire/selection.h"
#include "harness/sources/capture/numbering_clues.h"

namespace acreplay::from_capture {

struct ObjectPreview {
  bool created = false;            // It has a CreateObject somewhere.
  bool described = false;          // It has that, or an UpdateObject.
  bool moves = false;              // It has an UpdateMotion, or it is the player and presses a key.
  bool is_players_target = false;  // The player moves, turns or sticks to it.
  // The last one reported before it first moves, or else the first one after.
  std::optional<wire::Position> position;
};

// The player's run rate is in no message of its own. It shows in an echoed RunForward and in a move-to.
// The player ignores a move-to's, so a server may send 0 there, as ACE does. That is no sighting.
std::optional<float> sighted_run_rate(const wire::StampedMovement& of_player);

class VisitPreview {
 public:
  // Give it every message of the visit, in order, and then the visit as it ended.
  void see(const wire::Message& message, const wire::Body& body, ObjectId player);
  void finish(const wire::Visit& ended) { visit_ = ended; }

  const wire::Visit& visit() const { return visit_; }
  NumberingChoice numbering() const { return clues_.decide(visit_); }
  ObjectPreview object(ObjectId id) const;

  // The first sighting at or after `frame`; or else the last; or else none.
  std::optional<float> run_rate_at(std::uint32_t frame) const;

 private:
  struct Reader;
  struct RateSpan {
    std::uint32_t last_frame = 0;
    float rate = 1;
  };

  wire::Visit visit_;
  NumberingClues clues_;
  std::unordered_map<ObjectId, ObjectPreview> objects_;
  std::vector<RateSpan> run_rates_;
};

// Each reads the capture once, and warns of nothing.
using Previews = std::map<std::uint32_t, VisitPreview>;  // By visit.
Previews preview_visits(const Capture& capture, const wire::ReadOptions& reading);
VisitPreview preview_visit(const wire::ChosenVisit& chosen, const Progress& progress = {});

}  // namespace acreplay::from_capture
