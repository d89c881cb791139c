// Which verdict a show leads with, and where it opens.
#pragma once

#include "viewer/playback/show.h"

namespace acreplay::viewer::inline playback {

struct SidesVerdict {
  Verdict verdict;
  std::string words;
  bool is_of_given_trace;  // By --against or --recorded.
};

// Sets the verdicts and the opening of a show that has its sides and findings.
void sum_up(Show& show, const std::optional<InputCheck>& check, const std::optional<SidesVerdict>& sides);

}  // namespace acreplay::viewer::inline playback
