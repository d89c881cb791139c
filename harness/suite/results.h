// What a run found, as plain values: this is what is stored, and what every report is made from.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/checks/outcome.h"
#include "harness/diff/verdict.h"

namespace acreplay::suite {

enum class CaseStatus : std::uint8_t {
  Passed,
  Failed,
  KnownFailure,    // It diverged in just the way that its `.case` says.
  UnexpectedPass,  // It is marked as a known failure, and matches.
  New,             // There is nothing to compare it with yet.
  Inconclusive,
  Skipped,  // The port declares that it cannot run it, or it has nothing at the level.
  Error,    // One of its files cannot be read.
};
inline constexpr std::array<std::string_view, 8> kCaseStatusNames{
    "passed", "failed", "known_failure", "unexpected_pass", "new", "inconclusive", "skipped", "error"};

enum class SignOffState : std::uint8_t { NotWanted, Missing, Approved, Stale, Rejected };
inline constexpr std::array<std::string_view, 5> kSignOffStateNames{"not_wanted", "missing", "approved",
                                                                    "stale", "rejected"};

std::string_view name_of(CaseStatus status);

std::string_view name_of(SignOffState state);

inline constexpr std::size_t kShortMarkLength = 17;  // "FIRST-REST".

// How well a failure would serve as the example of its cause. Stored by number.
enum class ExampleQuality : std::uint8_t { MayBeHarmless, ShowsTheEffect, ShowsTheCall, NamesItsRule };

struct CaseDivergence {
  std::string cause;  // Equal for the failures that one bug likely gives: see causes.h.
  std::string title;  // The cause in words.
  std::string mark;   // Of this first divergence, of all the differences, and perhaps of its detail.
  std::uint32_t input_line = 0;  // The scenario's line that led to it; 0 if that is not known.
  checks::DivergentCall expected;
  checks::DivergentCall actual;
  std::string signature;  // Of the line that differs. It is the cause too where nothing more is known.
  ExampleQuality example_quality = ExampleQuality::ShowsTheEffect;
};

// The files that show and reproduce a failure, by their names below.
using KeptFiles = std::map<std::string, std::string, std::less<>>;

namespace kept {
inline constexpr const char* kReport = "report";  // The divergence as --verbose shows it.
inline constexpr const char* kBrief = "brief";  // Its headline, and then its main rows. Older runs have none.
inline constexpr const char* kScenario = "scenario";        // Of a capture, only the inputs made from it.
inline constexpr const char* kTransitions = "transitions";  // A table of the rows that differ.
inline constexpr const char* kExpected = "expected";
inline constexpr const char* kEvidence = "evidence";  // A log. A capture is never kept.
inline constexpr const char* kActual = "actual";
inline constexpr const char* kRules = "rules";
inline constexpr const char* kPatterns = "patterns";
inline constexpr const char* kObjects = "objects";
inline constexpr const char* kLimits = "limits";      // See limits_of_run.h. A case that passed has them too.
inline constexpr const char* kSettings = "settings";  // As a `.case` file.
inline constexpr const char* kExcerpt = "excerpt";  // JSON: both sides aligned, and their motions over time.
}  // namespace kept

// What the viewer would show of the tested side: see shown_poses.h.
struct ShownPoses {
  std::string hash;  // Empty if it is not known, as with recorded traces.
  bool is_like_the_core = false;
};

// Who gave a case's newest sign-off, and what they wrote.
struct Reviewer {
  std::string who, note;
  std::string caveat;  // Why an approval is stale, or covers less than usual.
};

struct CaseResult {
  std::string name;
  std::string file;  // Its input.
  CaseStatus status = CaseStatus::Inconclusive;
  checks::ComparedWith origin = checks::ComparedWith::None;
  std::string level;
  std::uint64_t compared = 0;
  std::uint64_t edits = 0;
  double seconds = 0;
  std::string message;  // One line on why it did not simply pass.
  std::string input_hash;
  std::string expected_hash;
  std::string trace_hash;  // Of the calls that the tested side made.
  bool from_capture = false;
  bool wants_signoff = false;
  SignOffState signoff = SignOffState::NotWanted;  // Not stored: judged anew from the sign-offs.
  std::optional<CaseDivergence> divergence;
  std::string command;      // What runs it again, unless it passed.
  std::uint32_t shard = 0;  // That ran it; 0 if that is not known.
  std::vector<Note> notes;
  KeptFiles files;
  std::uint64_t values_compared = 0;  // Not stored.
  ShownPoses poses;                   // Only if it wants a sign-off.
  std::optional<Reviewer> reviewer;   // Judged anew, as `signoff` is.

  Verdict verdict() const;
  bool never_started() const { return divergence && divergence->cause == kNeverStartedCause; }
  // False if the run fails on account of it.
  bool is_acceptable() const;
  // "missing", or "rejected by ann: the legs twitch". Empty unless it wants a sign-off. Not yet printable.
  std::string signoff_words() const;
  // "walking" of "walking/walk-to-run", and "walk-to-run".
  std::string_view folder() const;
  std::string_view short_name() const;
};

using RunId = std::int64_t;
using UnixMillis = std::int64_t;

enum class TestedKind : std::uint8_t { Unknown, Core, Port, Recorded };
inline constexpr std::array<std::string_view, 4> kTestedKindNames{"", "core", "port", "recorded"};

struct ShardRun {
  std::string uid;
  UnixMillis started = 0;
};

struct RunInfo {
  RunId id = 0;      // 0 until it is stored.
  std::string kind;  // The command: "run", "check", "audit" or "diff".
  std::string label;
  std::string commit;
  UnixMillis started = 0;
  double seconds = 0;
  std::string version;         // Of acreplay.
  std::string suite;           // Its folder; empty for the built-in one.
  std::string selection_hash;  // Of the chosen cases and the settings, which all its shards share.
  std::string port;            // With `recorded`, what was tested; both are empty for the built-in core.
  std::string recorded;
  std::string data;  // Empty for the stand-in.
  std::string data_hash;
  std::uint32_t shard_count = 1;
  std::string port_seal;                     // See Store::seal_of().
  bool is_bisecting = false;                 // It may be of any old commit.
  bool is_filtered = false;                  // Some of its suite's cases were not chosen.
  std::map<std::uint32_t, ShardRun> shards;  // Those that it holds.

  TestedKind tested_kind() const {
    return !recorded.empty() ? TestedKind::Recorded : port.empty() ? TestedKind::Core : TestedKind::Port;
  }
  bool is_partial() const { return is_filtered || !is_whole(); }
  bool is_whole() const { return shards.size() == shard_count; }
  std::string short_commit() const { return commit.substr(0, 10); }
  // The label, or else the short commit, or else "run 12".
  std::string build() const;
  // "the built-in core", "port 'CMD'" or "the traces in DIR".
  std::string subject() const;
};

// How a run stands to a baseline: the names of its cases.
struct BaselineComparison {
  std::string file;
  bool is_updated = false;
  std::vector<std::string> worse, better;
  std::vector<std::string> excused;  // They fail, but are new to the baseline or have been changed since.
};

struct SuiteRun {
  RunInfo info;
  std::vector<CaseResult> results;  // Sorted by name.
  std::vector<std::string> orphans;
  bool requires_signoff = false;
  bool is_one_shard = false;                   // It has just been run, and answers only for its own share.
  bool share_is_empty = false;                 // There were more shards than cases.
  std::vector<RuleUse> rules;                  // Over all cases. Not stored.
  std::optional<BaselineComparison> baseline;  // Nor is this.

  const CaseResult* find(std::string_view name) const;
  bool lacks_signoff(const CaseResult& result) const;
  bool lacks_shards() const { return !is_one_shard && !info.is_whole(); }
  bool has_failures() const;
  bool is_of_audits() const;  // Every case is one, so that no core or port was tested.
  std::string subject() const { return is_of_audits() ? "what clients and servers sent" : info.subject(); }
  std::string_view unit() const { return is_of_audits() ? "instance" : "call"; }  // Of what was compared.
  // Match only if some case was compared, every case is acceptable, and no shard is missing.
  Verdict verdict() const;
  // What its cases did not compare, summed by reason.
  std::vector<Note> excused() const;
};

struct CaseCounts {
  std::array<std::uint64_t, kCaseStatusNames.size()> by_status{};
  std::array<std::uint64_t, checks::kComparedWithNames.size()> by_origin{};
  decltype(by_origin) unskipped_by_origin{};
  std::array<std::uint64_t, kSignOffStateNames.size()> by_signoff{};
  std::uint64_t cases = 0;
  std::uint64_t compared = 0;

  std::uint64_t operator[](CaseStatus status) const { return by_status[static_cast<std::size_t>(status)]; }
};

CaseCounts count_cases(const SuiteRun& run);

// The failed cases of one likely cause. Borrows the run.
struct FailureGroup {
  std::vector<const CaseResult*> cases;
  const CaseResult* example;  // The clearest; of those, the one that diverges soonest.
};

// The largest group first.
std::vector<FailureGroup> group_failures(const SuiteRun& run);

}  // namespace acreplay::suite
