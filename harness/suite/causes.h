// One bug is one cause. Each failure can be put in several ways; the way that fits the most failures wins
// them.
#pragma once

#include "harness/checks/symptom.h"
#include "harness/suite/results.h"

namespace acreplay::suite {

// Gives each divergence its `cause` and `title`. There is a symptom for each result.
void assign_causes(std::span<const checks::Symptom> symptoms, std::span<CaseResult> results);

}  // namespace acreplay::suite
