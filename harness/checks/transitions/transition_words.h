// Transitions in words, for reports and pictures.
#pragma once

#include "harness/checks/transitions/testbed.h"

namespace acreplay::transitions {

// "4050000A at 33.487, 30.447, 20.005".
std::string words_of(const CellPosition& position);
// "polygon 3 of the static object 02000110, in 40500001 at 10, 10, 20". Empty for none.
std::string words_of(const collision::Surface& surface);
// "02000100 moves by 0.45, 0.779, 0 from ..., standing".
std::string words_of(const verb::Transition& asked);

// The main way in which `actual` is wrong: "it ends 0.42 m from where it should".
std::string difference_in_words(const EndValues& expected, const std::optional<EndValues>& actual,
                                EndColumns differing);
// "out_x=1.5 out_cell=4050000A".
std::string columns_in_words(const EndValues& end, EndColumns columns);

// Where the rule acts in that story; or with none, where something was first met. Empty if nothing was.
std::string place_in_words(const collision::Story& story, std::optional<collision::Rule> rule);
const collision::Story::Event* event_of(const collision::Story& story, std::optional<collision::Rule> rule);

}  // namespace acreplay::transitions
