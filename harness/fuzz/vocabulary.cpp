#include "harness/fuzz/vocabulary.h"

#include "core/motion_table.h"

namespace acreplay::fuzzing {
namespace {

Vocabulary vocabulary_of(TableId id, const MotionTable& table) {
  Vocabulary words{.table = id, .default_style = table.default_style};
  words.walks = find_cycle(table, table.default_style, Motion::WalkForward) != nullptr;
  words.styles[table.default_style];
  for (const auto& [style, substate] : table.style_defaults) words.styles[style];

  const auto motion_of = [](TableKey key) {
    return motion_from_index(static_cast<std::uint16_t>(raw(key)), Numbering::Of2013).value_or(Motion::Ready);
  };
  const auto style_of = [&](TableKey key) -> Vocabulary::Style& {
    return words.styles[Motion{0x80000000 | raw(key) >> 16}];
  };
  for (const auto& [key, entry] : table.modifiers) words.modifiers.push_back(motion_of(key));
  for (const auto& [key, entry] : table.cycles) {
    if (!is_modifier(motion_of(key))) style_of(key).substates.push_back(motion_of(key));
  }
  for (const auto& [key, destinations] : table.links) {
    for (const auto& [to, entry] : destinations) {
      if (is_action(to)) style_of(key).actions.push_back(to);
    }
  }
  return words;
}

}  // namespace

std::vector<Vocabulary> vocabularies_of(const MotionLibrary& library) {
  constexpr std::size_t kMostTables = 16;
  std::vector<Vocabulary> all;
  for (const TableId id : library.table_ids()) {
    if (const MotionTable* table = library.table(id)) all.push_back(vocabulary_of(id, *table));
    if (all.size() == kMostTables) break;
  }
  return all;
}

}  // namespace acreplay::fuzzing
