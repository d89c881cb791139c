// The phrases in which every report of a run sums it up. They are plain text: escape them for the output.
#pragma once

#include <string>

#include "harness/suite/results.h"

namespace acreplay::run_report {

// "236 passed, 1 failed, 1 known failure".
std::string status_summary(const suite::CaseCounts& counts);
// "2 retail, 88 reference, 70 blessed".
std::string origin_summary(const suite::CaseCounts& counts);
// "4 approved, 2 missing"; empty if no case wants a sign-off.
std::string signoff_summary(const suite::CaseCounts& counts);
// Of a sign-off that the run lacks, or that is a rejection, whether or not it is required. Else empty.
std::string signoff_remark(const suite::SuiteRun& run, const suite::CaseResult& result);

// "known failure".
std::string status_words(suite::CaseStatus status);
// "a retail recording", "the reference", ...
std::string_view origin_words(checks::ComparedWith origin);

// Why a case makes the run fail; empty if it does not.
std::string complaint_about(const suite::SuiteRun& run, const suite::CaseResult& result);
// That, with the stored report of its divergence and the command that runs it again. Printable.
std::string details_of(const suite::SuiteRun& run, const suite::CaseResult& result);
// Why a run fails that has nothing to complain of in any case; empty if it does not.
std::string complaint_about(const suite::SuiteRun& run);

// Its verdict; or "not signed off" if only that fails it, or "empty shard".
std::string verdict_words(const suite::SuiteRun& run);

// "left out: rounding within the tolerance (12 floats)". Printable.
std::vector<std::string> excused_lines(std::span<const Note> notes);

// "1, 3 of 3"; empty unless some shards are lacking.
std::string partial_shards(const suite::RunInfo& info);

// "2026-03-01T14:05:09Z".
std::string iso_time(suite::UnixMillis time);

}  // namespace acreplay::run_report
