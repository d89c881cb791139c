#include "core/motion_data.h"

namespace acreplay {

const MotionTable* MotionSet::table(TableId id) const { return find_in(tables, id); }
const Animation* MotionSet::animation(AnimId id) const { return find_in(animations, id); }
const Labels* MotionSet::labels(TableId id) const { return find_in(table_labels, id); }

std::vector<TableId> MotionSet::table_ids() const {
  std::vector<TableId> ids;
  ids.reserve(tables.size());
  for (const auto& [id, table] : tables) ids.push_back(id);
  return ids;
}

}  // namespace acreplay
