// The limits under which a case was compared, as lines of `key = value`. A pass proves a fix only if its
// limits are no narrower than those of the failure.
#pragma once

#include "harness/suite/case_run.h"

namespace acreplay::suite {

// What the settings leave out. Files are named by their hashes.
std::string limits_of(const checks::Settings& settings);

// That, the game data, and what the tested side does not show. Empty for a full comparison on the stand-in.
std::string limits_of(const CaseRun& run);

// Whether a check under `now` sees all that one under `then` did. `then` may also be a case's kept settings,
// which is all that a database of schema 2 has.
bool compares_as_much(std::string_view now, std::string_view then);

}  // namespace acreplay::suite
