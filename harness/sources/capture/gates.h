// Retail's gates: which of the server's messages reach an object, and when.
//
// A message for an object that does not exist yet is held until it does, for 25 s, and one whose stamp is not
// news is dropped. What is left comes out as events, in the order in which retail acts on them.
// One that retail would hold for ever, because the capture began too late, is helped: see Created.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <variant>

#include "harness/sources/capture/preview.h"

namespace acreplay::from_capture {
namespace gated {

// Its own movement, if it has one, is in `physics`. A replaced object is Deleted first.
struct Created {
  wire::PhysicsDesc physics;
  wire::WeenieDesc weenie;
  // It moves, but the capture has no CreateObject for it: it is taken for a creature that stands
  // where it was last reported, and has no name.
  bool assumed = false;
};
struct Deleted {};  // By a message, or forgotten: see OutOfView.
// A CreateObject for one that exists, so long after the last that retail may have forgotten it in between.
struct MayBeNew {};
struct Moved : wire::StampedMovement {
  bool echo = false;  // The player's own input coming back, which retail ignores.
};
struct Positioned {
  wire::Position position;
  bool contact = true;
  bool teleport = false;
  bool force = false;  // Only for the player.
  std::uint16_t teleport_seq = 0;
};
struct LeftWorld {
  ObjectId parent{};  // Who now holds or wears it; none if it went into a pack.
};
struct StateSet {
  std::uint32_t state = 0;
};
struct VectorSet {
  wire::Vector velocity{}, omega{};
};

}  // namespace gated

struct ObjectEvent {
  ObjectId object{};
  std::uint32_t frame = 0;   // Of the message that carried it, even if that was held.
  std::int64_t time_us = 0;  // When it took effect.
  std::variant<gated::Created, gated::Deleted, gated::Moved, gated::Positioned, gated::LeftWorld,
               gated::StateSet, gated::VectorSet, gated::MayBeNew>
      what;
};

// What became of the messages of one kind. One that was held is also counted under its fate.
struct MessageFates {
  std::uint64_t messages = 0, applied = 0, dropped_stale = 0, held = 0, still_held = 0;
};

struct GateCounts {
  MessageFates update_motion;  // With PositionAndMovement.
  std::uint64_t applied_move_to = 0, ignored_echo = 0;

  MessageFates create_object;  // With UpdateObject. `applied` made an object.
  std::uint64_t created_with_motion_table = 0;
  std::uint64_t same_instance = 0, same_instance_movement_applied = 0, same_instance_movement_stale = 0;

  MessageFates delete_object;
  MessageFates others;  // Positions, states, vectors, parents and pick-ups.
  std::uint64_t assumed = 0;
};

// Past either limit a message is not kept, and counts as still held.
inline constexpr std::size_t kMostHeldMessages = 50'000;
inline constexpr std::size_t kMostHeldForOneObject = 1'000;

class Gates {
 public:
  // Borrows the preview.
  Gates(const VisitPreview& preview, std::function<void(ObjectEvent)> out);
  ~Gates();

  // Every message of the visit, of whatever kind, in the order of the file.
  void offer(const wire::Message& message, const wire::Body& body);

  const GateCounts& counts() const;

 private:
  class Keeper;
  std::unique_ptr<Keeper> keeper_;
};

}  // namespace acreplay::from_capture
