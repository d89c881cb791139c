// What a visit says of where things were: the player's own reports, and the server's places and motions.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "decoders/wire/message.h"
#include "harness/checks/path/path.h"
#include "harness/sources/capture/keys.h"
#include "harness/sources/capture/stamp.h"

namespace acreplay::movement {

// Of a message in the capture.
struct When {
  std::uint32_t index = 0;  // In the order of the file.
  std::uint32_t frame = 0;
  double seconds = 0;
};

// A MoveToState, AutonomousPosition or Jump.
struct PositionReport {
  When when;
  paths::Pose pose;
  bool indoors = false;
  bool grounded = false;  // It has contact, and is no Jump.
  std::uint32_t order = 0;
  std::array<std::uint16_t, 3> stamps{};  // Server control, teleport and force position.

  std::optional<from_capture::Keys> keys;  // Of a MoveToState.
  bool does_more = false;                  // It also has an action, or charges a long jump.
  std::optional<wire::Vector> take_off;    // Of a Jump.
  CellId cell{};
};

// A pose from the server.
struct Place {
  When when;
  paths::Pose pose;
  bool is_imposed =
      false;  // By a creation, a teleport or a forced position. The others only echo the player's own.
};

// A turn-to at speed 1.
struct TurnOrder {
  std::optional<ObjectId> target;  // With one, `heading` is the server's own way to it.
  float heading = 0;
  std::uint32_t flags = 0;
};

// An UpdateMotion that the object obeys.
struct ServerMotion {
  When when;
  bool is_busy = false;  // It leaves a command or an action playing.
  bool is_autonomous = false;
  std::optional<TurnOrder> turn;
};

struct Creation {
  When when;
  TableId table{};
  float scale = 1;
  SetupId setup{};
  bool is_creature = false;
};

// Each list is in the order of the file.
struct Track {
  std::vector<Creation> creations;
  std::vector<Place> places;
  std::vector<ServerMotion> motions;
};

struct MovementLog {
  std::vector<PositionReport> reports;  // In the order of the file. No two have the same `order`.
  std::map<ObjectId, Track> tracks;     // The player always has one.
};

class MovementLogger {
 public:
  static bool wants(wire::Opcode opcode);
  void see(const wire::Message& message, const wire::Body& body, std::int64_t played_us);
  MovementLog finish(ObjectId player) &&;

 private:
  struct Watched {
    Track track;
    from_capture::Stamp instance, position, movement;
    std::array<std::uint16_t, 2> imposing_stamps{};  // Teleport and force position.
  };

  std::optional<paths::Pose> pose_in(const wire::Position& position);
  PositionReport& add_report(const wire::StampedPosition& sent, std::uint32_t order, bool grounded);
  Watched* admit(ObjectId object, std::uint16_t instance);
  void add_creation(const wire::CreateObject& sent);
  void add_place(Watched& watched, const wire::Position& position, bool is_imposed);
  void add_motion(Watched& watched, const wire::StampedMovement& sent) const;

  When now_;
  // A heading is dear to work out, and the server's place mostly repeats that of the player's report.
  std::optional<wire::Rotation> last_rotation_;
  std::optional<float> last_heading_;
  std::vector<PositionReport> reports_;
  std::unordered_map<ObjectId, Watched> objects_;
};

// Large items are quicker to sort by way of pointers. Equal ones keep their order.
template <class Item, class Key>
std::vector<const Item*> sorted_by(const std::vector<Item>& items, Key Item::* key) {
  std::vector<const Item*> sorted;
  sorted.reserve(items.size());
  for (const Item& item : items) sorted.push_back(&item);
  if (!std::ranges::is_sorted(items, {}, key)) std::ranges::stable_sort(sorted, {}, key);
  return sorted;
}

// The last of a list that lies before that place in the file; or null.
template <class Item>
const Item* last_before(const std::vector<Item>& items, const When& when) {
  const auto later =
      std::ranges::lower_bound(items, when.index, {}, [](const Item& item) { return item.when.index; });
  return later == items.begin() ? nullptr : &*std::prev(later);
}

// Those that lie after it.
template <class Item>
std::span<const Item> all_after(const std::vector<Item>& items, const When& when) {
  return {std::ranges::upper_bound(items, when.index, {}, [](const Item& item) { return item.when.index; }),
          items.end()};
}

}  // namespace acreplay::movement
