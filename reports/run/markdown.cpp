#include <fmt/format.h>

#include <ranges>

#include "decoders/io/text.h"
#include "reports/run/ci_outputs.h"
#include "reports/run/summary.h"
#include "reports/text/escape.h"

namespace acreplay::run_report {
namespace {

// GitHub drops a job's summary that is over 1 MiB.
constexpr std::size_t kMostMarkdownCauses = 30;
constexpr std::size_t kMostMarkdownRows = 200;

std::string markdown_facts(const suite::SuiteRun& run, const suite::CaseCounts& counts) {
  std::string text;
  const auto fact = [&](std::string_view name, const std::string& value) {
    if (!value.empty()) text += fmt::format("- **{}:** {}\n", name, markdown_text(value));
  };
  fact("Build", run.info.label);
  fact("Commit", run.info.commit);
  fact("Tested", run.subject());
  fact("Shard", partial_shards(run.info));
  fact("Compared", counted(counts.compared, run.unit()) + " in " + counted(counts.cases, "case"));
  fact("Origin", origin_summary(counts));
  const std::vector<std::string> excused = excused_lines(run.excused());
  if (!excused.empty()) text += "- **Not compared:**\n";
  for (const std::string& line : excused | std::views::take(kMostMarkdownRows))
    text += "  - " + markdown_text(line) + '\n';
  fact("Sign-off", signoff_summary(counts));
  fact("Problem", complaint_about(run));
  return text;
}

std::string markdown_causes(const suite::SuiteRun& run) {
  const std::vector<suite::FailureGroup> groups = suite::group_failures(run);
  if (groups.empty()) return "";
  std::string table = "\n### Causes\n\n| cases | cause | example |\n|---:|---|---|\n", examples;
  for (std::size_t i = 0; i < std::min(groups.size(), kMostMarkdownCauses); ++i) {
    const suite::CaseResult& example = *groups[i].example;
    table += fmt::format("| {} | {} | {} |\n", groups[i].cases.size(),
                         markdown_text(example.divergence->title), markdown_text(example.name));
    examples += fmt::format("\n<details><summary>{}</summary>\n\n{}\n</details>\n", xml_text(example.name),
                            markdown_block(details_of(run, example)));
  }
  if (groups.size() > kMostMarkdownCauses)
    table += fmt::format("| | and {} more | |\n", groups.size() - kMostMarkdownCauses);
  return table + examples;
}

std::string markdown_cases(const suite::SuiteRun& run) {
  std::string rows;
  std::size_t count = 0;
  const auto row = [&](std::string_view name, std::string_view status, std::string_view why) {
    if (++count <= kMostMarkdownRows)
      rows += fmt::format("| {} | {} | {} |\n", markdown_text(name), status, markdown_text(why));
  };
  for (const suite::CaseResult& result : run.results) {
    const std::string complaint = complaint_about(run, result);
    if (!complaint.empty()) row(result.name, "**" + status_words(result.status) + "**", complaint);
    if (const std::string remark = signoff_remark(run, result); !remark.empty() && remark != complaint)
      row(result.name, "sign-off", remark);
  }
  for (const suite::CaseResult& result : run.results) {
    if (result.status == suite::CaseStatus::Passed || !complaint_about(run, result).empty()) continue;
    row(result.name, status_words(result.status), result.message);
  }
  for (const std::string& file : run.orphans) row(file, "orphan", "no case uses this file");
  if (count > kMostMarkdownRows) rows += fmt::format("| and {} more | | |\n", count - kMostMarkdownRows);
  return rows.empty() ? "" : "\n### Cases to look at\n\n| case | status | why |\n|---|---|---|\n" + rows;
}

}  // namespace

std::string markdown_summary(const suite::SuiteRun& run) {
  const suite::CaseCounts counts = suite::count_cases(run);
  return fmt::format("## acreplay: {}\n\n**{}**\n\n{}{}{}", verdict_words(run), status_summary(counts),
                     markdown_facts(run, counts), markdown_causes(run), markdown_cases(run));
}

}  // namespace acreplay::run_report
