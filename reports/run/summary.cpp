#include "reports/run/summary.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <span>

#include "core/ids.h"
#include "decoders/io/text.h"

namespace acreplay::run_report {
namespace {

struct CountWords {
  std::string_view one, many;
};

std::string listed_counts(std::span<const std::uint64_t> counts, std::span<const CountWords> words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (counts[i] == 0 || words[i].one.empty()) continue;
    text += (text.empty() ? "" : ", ") +
            counted(counts[i], words[i].one, words[i].many.empty() ? words[i].one : words[i].many);
  }
  return text;
}

}  // namespace

std::string status_summary(const suite::CaseCounts& counts) {
  constexpr std::array<CountWords, suite::kCaseStatusNames.size()> kWords{
      {{"passed"},
       {"failed"},
       {"known failure", "known failures"},
       {"unexpected pass", "unexpected passes"},
       {"new"},
       {"inconclusive"},
       {"skipped"},
       {"error", "errors"}}};
  return counts.cases == 0 ? "no cases" : listed_counts(counts.by_status, kWords);
}

std::string origin_summary(const suite::CaseCounts& counts) {
  constexpr std::array<CountWords, checks::kComparedWithNames.size()> kWords{{{},
                                                                              {},
                                                                              {},
                                                                              {"of unstated origin"},
                                                                              {"of another server"},
                                                                              {"with a client's own log"},
                                                                              {"with the built-in core"},
                                                                              {"with only expect lines"},
                                                                              {"audited"},
                                                                              {"with nothing"}}};
  const std::string others = listed_counts(counts.unskipped_by_origin, kWords);
  const auto count = [&](checks::ComparedWith origin) {
    return with_commas(counts.unskipped_by_origin[raw(origin)]);
  };
  return fmt::format("{} retail, {} reference, {} blessed{}{}", count(checks::ComparedWith::Retail),
                     count(checks::ComparedWith::Reference), count(checks::ComparedWith::Blessed),
                     others.empty() ? "" : ", ", others);
}

std::string signoff_summary(const suite::CaseCounts& counts) {
  constexpr std::array<CountWords, suite::kSignOffStateNames.size()> kWords{
      {{}, {"missing"}, {"approved"}, {"stale"}, {"rejected"}}};
  return listed_counts(counts.by_signoff, kWords);
}

std::string status_words(suite::CaseStatus status) {
  std::string words(name_of(status));
  std::ranges::replace(words, '_', ' ');
  return words;
}

std::string_view origin_words(checks::ComparedWith origin) {
  constexpr std::array<std::string_view, checks::kComparedWithNames.size()> kWords{
      "a retail recording",
      "the reference",
      "a blessed run",
      "a trace of unstated origin",
      "a capture of another server",
      "a client's own log",
      "the built-in core",
      "its own expect lines",
      "the rules of what retail sends",
      "nothing"};
  return kWords[raw(origin)];
}

std::string signoff_remark(const suite::SuiteRun& run, const suite::CaseResult& result) {
  if (!run.lacks_signoff(result) && result.signoff != suite::SignOffState::Rejected) return "";
  return fmt::format("its sign-off is {}; see 'acreplay view --signoff'", result.signoff_words());
}

std::string complaint_about(const suite::SuiteRun& run, const suite::CaseResult& result) {
  if (!result.is_acceptable()) return result.message.empty() ? status_words(result.status) : result.message;
  return run.lacks_signoff(result) ? signoff_remark(run, result) : "";
}

std::string details_of(const suite::SuiteRun& run, const suite::CaseResult& result) {
  const std::string complaint = complaint_about(run, result);
  std::string text = printable(complaint.empty() ? result.message : complaint) + '\n';
  if (const std::string remark = signoff_remark(run, result); !remark.empty() && remark != complaint)
    text += printable(remark) + '\n';
  if (const auto report = result.files.find(suite::kept::kReport); report != result.files.end()) {
    text += '\n' + printable_lines(report->second);
  }
  if (!result.command.empty()) text += "\nTo run it again: " + printable(result.command) + '\n';
  return text;
}

std::string complaint_about(const suite::SuiteRun& run) {
  if (run.lacks_shards())
    return "it has only shard " + partial_shards(run.info) +
           "; merge the others, which need the same label, commit, port and options";
  if (run.share_is_empty) return "";
  if (run.results.empty()) return "there was no case to run, and comparing nothing is not a pass";
  const bool all_skipped = suite::count_cases(run)[suite::CaseStatus::Skipped] == run.results.size();
  return all_skipped ? "every case was skipped, and comparing nothing is not a pass" : "";
}

std::string verdict_words(const suite::SuiteRun& run) {
  if (run.share_is_empty) return "empty shard";
  return run.verdict() == Verdict::Diverged && !run.has_failures() ? "not signed off"
                                                                   : std::string(name_of(run.verdict()));
}

std::vector<std::string> excused_lines(std::span<const Note> notes) {
  std::vector<std::string> lines;
  for (const Note& note : notes) {
    if (note.is_excuse())
      lines.push_back(fmt::format("{}: {}", kNoteKindLabels[raw(note.kind)], printable(note.text())));
  }
  return lines;
}

std::string partial_shards(const suite::RunInfo& info) {
  if (info.is_whole()) return "";
  std::string text;
  for (const auto& [index, shard] : info.shards) text += (text.empty() ? "" : ", ") + std::to_string(index);
  return fmt::format("{} of {}", text, info.shard_count);
}

std::string iso_time(suite::UnixMillis time) {
  using namespace std::chrono;
  const sys_seconds moment(seconds(time / 1000));
  const year_month_day date(floor<days>(moment));
  const hh_mm_ss clock(moment - floor<days>(moment));
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()),
                     clock.hours().count(), clock.minutes().count(), clock.seconds().count());
}

}  // namespace acreplay::run_report
