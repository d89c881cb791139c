// Which rule a difference in a transition breaks. One end cannot tell that, but many can: the culprit is the
// rule that acts in the transitions that go wrong, and seldom in those that go right.
#pragma once

#include "harness/catalogue/catalogue.h"
#include "harness/checks/transitions/testbed.h"

namespace acreplay::transitions {

// One transition that was tried.
struct Sample {
  collision::RuleSet rules;  // That act in it, in the built-in core.
  EndColumns differing;      // None if it went right.
};

const catalogue::RetailRule& entry_of(collision::Rule rule);

// What the port makes of some hundreds of hard transitions on the built-in land. None if it does not answer
// them all.
std::vector<Sample> samples_from(Engine& port);

// For each sample that went wrong, its rule, where that is clear enough.
std::vector<std::optional<collision::Rule>> culprits_of(std::span<const Sample> samples);

}  // namespace acreplay::transitions
