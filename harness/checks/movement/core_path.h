// The built-in core's path for a question, with no text and no trace on the way.
#pragma once

#include "harness/checks/movement/question.h"
#include "harness/checks/path/path.h"

namespace acreplay::movement {

// The same path as that of the State lines of the question's scenario. Throws InputError if the data does not
// suit it.
paths::Path path_on_core(const Question& question, const GameData& data);

inline constexpr const char* kQuestionName = "the question about movement";

}  // namespace acreplay::movement
