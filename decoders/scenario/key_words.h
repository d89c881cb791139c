// The words for the enumerations of a scenario, in the order of their values.
#pragma once

#include <array>
#include <string_view>

#include "core/inputs.h"

namespace acreplay::inline scenario {

constexpr std::array<std::string_view, 3> words_for(ObjectKind /*type*/) {
  return {"creature", "player", "object"};
}
constexpr std::array<std::string_view, 3> words_for(HoldKey /*type*/) { return {"invalid", "none", "run"}; }
constexpr std::array<std::string_view, 2> words_for(Deck /*type*/) { return {"ground", "air"}; }
constexpr std::array<std::string_view, 3> words_for(TransitionKind /*type*/) {
  return {"move", "place", "place_slide"};
}
constexpr std::array<std::string_view, 5> words_for(PlayerStatus /*type*/) {
  return {"none", "peaceful", "killer", "lite_killer", "impenetrable"};
}

template <class Enum>
concept SpeltAsWord = requires(Enum value) { words_for(value); };

}  // namespace acreplay::inline scenario
