#pragma once

#include <map>
#include <vector>

#include "core/motion_data.h"

namespace acreplay::fuzzing {

// The commands to which a motion table answers, so that random scenarios mostly ask for what exists.
struct Vocabulary {
  struct Style {
    std::vector<Motion> substates, actions;
  };

  TableId table{};
  Motion default_style{};
  std::map<Motion, Style> styles;  // Never empty.
  std::vector<Motion> modifiers;
  bool walks = false;
};

// Those of the library's first few tables.
std::vector<Vocabulary> vocabularies_of(const MotionLibrary& library);

}  // namespace acreplay::fuzzing
