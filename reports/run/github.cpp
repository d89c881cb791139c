
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "decoders/io/text.h"
#include "reports/run/ci_outputs.h"
#include "reports/run/summary.h"

namespace acreplay::run_report {
namespace {

std::string percent_escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    result += special.find(c) == std::string_view::npos ? std::string(1, c)
                                                        : fmt::format("%{:02X}", static_cast<int>(c));
  }
  return result;
}

std::string workflow_property(std::string_view text) { return percent_escaped(printable(text), "%:,"); }

std::string from_workspace(const std::string& file, const std::string& workspace) {
  std::error_code error;
  const std::filesystem::path relative = std::filesystem::relative(file, workspace, error);
  return error || relative.empty() || *relative.begin() == ".." ? file : relative.generic_string();
}

std::string workflow_command(std::string_view kind, const std::string& file, std::uint32_t line,
                             std::string_view title, std::string_view message) {
  while (message.ends_with('\n')) message.remove_suffix(1);
  const std::string where =
      file.empty() ? "" : fmt::format("file={},line={},", workflow_property(file), line);
  return fmt::format("::{} {}title={}::{}\n", kind, where, workflow_property(title),
                     percent_escaped(message, "%\n"));
}

}  // namespace

std::string github_annotations(const suite::SuiteRun& run, const std::string& workspace) {
  constexpr std::size_t kMostErrors = 10;  // GitHub shows no more of a step.
  std::vector<std::string> errors;
  const auto add = [&](const suite::CaseResult& result, std::size_t cases) {
    const std::uint32_t line = result.divergence && !result.from_capture ? result.divergence->input_line : 0;
    const std::string title = result.name + (cases > 1 ? fmt::format(" and {} more", cases - 1) : "");
    errors.push_back(workflow_command("error", from_workspace(result.file, workspace), std::max(line, 1U),
                                      title, details_of(run, result)));
  };
  if (const std::string complaint = complaint_about(run); !complaint.empty())
    errors.push_back(workflow_command("error", "", 0, "acreplay run", complaint));
  for (const suite::FailureGroup& group : suite::group_failures(run)) add(*group.example, group.cases.size());
  for (const suite::CaseResult& result : run.results) {
    if (result.status != suite::CaseStatus::Failed && !complaint_about(run, result).empty()) add(result, 1);
  }
  if (errors.size() > kMostErrors) {
    errors[kMostErrors - 1] =
        workflow_command("error", "", 0, "acreplay run",
                         fmt::format("{} more, which the log lists", errors.size() - kMostErrors + 1));
    errors.resize(kMostErrors);
  }
  std::string text = fmt::to_string(fmt::join(errors, ""));
  // A rejection is no error unless sign-offs are required, and even then may not be among the ten above.
  for (const suite::CaseResult& result : run.results) {
    if (result.signoff != suite::SignOffState::Rejected) continue;
    text += workflow_command("warning", from_workspace(result.file, workspace), 1, result.name,
                             printable(signoff_remark(run, result)));
  }
  for (const std::string& file : run.orphans) {
    text +=
        workflow_command("warning", from_workspace(file, workspace), 1, "orphan", "no case uses this file");
  }
  return text;
}

}  // namespace acreplay::run_report
