// Runs the player, and whatever it moves to, on the built-in core beside the conversion. That tells when a
// motion of the server's is over, which no message does.
#pragma once

#include "core/world.h"
#include "harness/sources/capture/preview.h"

namespace acreplay::from_capture {

class PlayerRehearsal {
 public:
  // Borrows the preview and the library.
  PlayerRehearsal(const VisitPreview& preview, const MotionLibrary& library, Numbering numbering)
      : preview_(preview), world_(library, numbering) {}

  // Give it every input of the scenario.
  void follow(const Input& input) {
    if (std::holds_alternative<verb::Spawn>(input.verb) && !takes_part(input.object)) return;
    static_cast<void>(world_.apply(input));  // It refuses those of an object that takes no part.
  }

  bool player_is_free() const {
    const Object* player = world_.find(preview_.visit().player);
    return player != nullptr && player->interp.pending_motions.empty() &&
           player->move_to.movement_type == MovementType::None;
  }

 private:
  // Past this many at once, a target stands where its move-to says, so that converting stays cheap.
  static constexpr std::size_t kMostTargets = 100;

  bool takes_part(ObjectId id) {
    return id == preview_.visit().player ||
           (preview_.object(id).is_players_target && world_.scene().objects().size() < kMostTargets);
  }

  const VisitPreview& preview_;
  World world_;
};

}  // namespace acreplay::from_capture
