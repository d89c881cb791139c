// What the objects of one world share. A plain value, but for the four things that it borrows.
#pragma once

#include <unordered_map>
#include <vector>

#include "entries.h"
#include "ground.h"
#include "motion_data.h"
#include "object.h"
#include "shortcut.h"
#include "trace.h"

namespace acreplay {

class Scene {
 public:
  explicit Scene(const MotionLibrary& data, Numbering commands = Numbering::Of2013);

  const MotionLibrary* library;
  const Ground* ground;  // At first the flat one. Set it before anything is spawned.
  TableOracle* oracle = nullptr;
  EntryWatcher* watcher = nullptr;
  Journal journal;
  Numbering numbering;
  double clock = 0;       // Seconds.
  SequenceOutput played;  // Scratch space for one step, kept so that a tick allocates nothing.
  Shortcut shortcut;
  std::unordered_map<CellId, std::vector<ObjectId>>
      listed;  // On the land: each cell's objects, oldest first.

  // A pointer or reference to an object holds until the next add() or objects().
  Object& add(ObjectId id, const verb::Spawn& traits);
  void remove(ObjectId id);
  Object* find(ObjectId id);
  const Object* find(ObjectId id) const;

  // In spawn order.
  std::vector<Object>& objects();

  // Whether a position is beyond the 96 m around the player in which retail keeps objects active.
  // With no player, nothing is.
  bool is_far_from_player(Vec3 position) const;

 private:
  std::vector<Object> objects_;  // A removed one stays, with no id, until objects() is next asked for.
  std::unordered_map<ObjectId, std::size_t> places_;
  ObjectId player_{};
};

}  // namespace acreplay
