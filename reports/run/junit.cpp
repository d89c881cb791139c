
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "decoders/io/text.h"
#include "reports/run/ci_outputs.h"
#include "reports/run/summary.h"
#include "reports/text/escape.h"

namespace acreplay::run_report {
namespace {

struct JunitTally {
  std::uint64_t tests = 0, failures = 0, errors = 0, skipped = 0;
  double seconds = 0;

  void add(std::string_view element, double case_seconds) {
    ++tests;
    failures += element == "failure";
    errors += element == "error";
    skipped += element == "skipped";
    seconds += case_seconds;
  }

  std::string attributes() const {
    return fmt::format(R"(tests="{}" failures="{}" errors="{}" skipped="{}" time="{:.3f}")", tests, failures,
                       errors, skipped, seconds);
  }
};

struct JunitFolder {
  JunitTally tally;
  std::string cases;
};

// Empty for a pass.
std::string_view junit_element(const suite::SuiteRun& run, const suite::CaseResult& result) {
  if (result.status == suite::CaseStatus::Error) return "error";
  if (!complaint_about(run, result).empty()) return "failure";
  return result.status == suite::CaseStatus::Passed ? "" : "skipped";
}

std::string junit_case(const suite::SuiteRun& run, const suite::CaseResult& result,
                       std::string_view classname) {
  std::string xml =
      fmt::format(R"(    <testcase classname="{}" name="{}" file="{}" time="{:.3f}")", xml_text(classname),
                  xml_text(result.short_name()), xml_text(result.file), result.seconds);
  const std::string_view element = junit_element(run, result);
  std::string inside;
  if (element == "skipped") {
    inside = fmt::format("      <skipped message=\"{}\"/>\n", xml_text(result.message));
  } else if (!element.empty()) {
    inside = fmt::format("      <{0} type=\"{1}\" message=\"{2}\">{3}</{0}>\n", element,
                         result.is_acceptable() ? "signoff" : name_of(result.status),
                         xml_text(complaint_about(run, result)), xml_lines(details_of(run, result)));
  }
  std::vector<std::string> asides = excused_lines(result.notes);
  if (result.reviewer) asides.push_back(printable("sign-off: " + result.signoff_words()));
  if (!asides.empty())
    inside += "      <system-out>" + xml_lines(fmt::to_string(fmt::join(asides, "\n"))) + "</system-out>\n";
  return inside.empty() ? xml + "/>\n" : xml + ">\n" + inside + "    </testcase>\n";
}

std::string junit_properties(const suite::RunInfo& info) {
  std::string xml = "    <properties>\n";
  for (const auto& [name, value] : {std::pair("label", info.label), std::pair("commit", info.commit),
                                    std::pair("tested", info.subject())}) {
    if (!value.empty())
      xml += fmt::format("      <property name=\"{}\" value=\"{}\"/>\n", name, xml_text(value));
  }
  return xml + "    </properties>\n";
}

}  // namespace

std::string junit_xml(const suite::SuiteRun& run) {
  JunitTally total;
  std::map<std::string_view, JunitFolder> folders;
  const auto add = [&](const suite::CaseResult& result) {
    const std::string_view name = result.folder().empty() ? "traces" : result.folder();
    folders[name].cases += junit_case(run, result, name);
    folders[name].tally.add(junit_element(run, result), result.seconds);
    total.add(junit_element(run, result), result.seconds);
  };
  std::ranges::for_each(run.results, add);
  // CI reads only cases, so what is wrong with the run as a whole has to be one.
  const suite::CaseResult whole{.name = "acreplay/the run as a whole",
                                .status = suite::CaseStatus::Error,
                                .message = complaint_about(run)};
  if (!whole.message.empty()) add(whole);
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"acreplay\" {}>\n", total.attributes());
  const std::string timestamp = iso_time(run.info.started).substr(0, 19);  // JUnit's has no zone.
  for (const auto& [name, folder] : folders) {
    xml += fmt::format("  <testsuite name=\"{}\" {} timestamp=\"{}\">\n{}{}  </testsuite>\n", xml_text(name),
                       folder.tally.attributes(), timestamp, junit_properties(run.info), folder.cases);
  }
  return xml + "</testsuites>\n";
}

}  // namespace acreplay::run_report
