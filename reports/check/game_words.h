// What went wrong, said of the game and not of the calls: "a player may jump while Fallen, and should not".
#pragma once

#include "harness/diff/compare.h"

namespace acreplay::check_report {

// "a player" or "an object", by its guid.
std::string_view who_makes(const LoggedCall& call);
// What the call is for, as it would follow "should": "start RunForward".
std::string deed_of(const LoggedCall& call, Numbering numbering);
// Where the right value is not at hand: "a player has the wrong forward speed".
std::string wrong_field_in_game_words(const LoggedCall& call, std::size_t field, Numbering numbering);

// `who` is the sentence's subject.
std::string in_game_words(const Divergence& first, std::string_view who, Numbering numbering);

}  // namespace acreplay::check_report
