#pragma once

#include <optional>
#include <span>
#include <string>

#include "harness/suite/case_plan.h"
#include "harness/suite/results.h"

namespace acreplay::suite {

UnixMillis now_in_millis();

// A run that starts now. Without `commit`, that of the git checkout around the current folder, if any.
RunInfo start_run(std::string kind, std::string label, const std::optional<std::string>& commit,
                  Shard shard = {});

// Of the names and of how they are compared, so that shards of one run can be told from those of another.
std::string hash_of_selection(std::span<const Case> cases, const checks::Settings& settings);

// Notes the names and the hash of all game data that the plans use, but for the stand-in.
void note_data(RunInfo& info, std::span<CasePlan> plans);

}  // namespace acreplay::suite
