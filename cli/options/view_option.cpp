#include "cli/options/view_option.h"

#include "cli/console.h"
#include "reports/check/alignment_view.h"
#include "reports/check/comparison_json.h"
#include "reports/check/comparison_text.h"

namespace acreplay::cli {

void ViewOption::add_to(Command& command) {
  const Option as_json = command.flag("--json", json, "Print one JSON object");
  const Option as_unified =
      command.flag("-u,--unified", unified, "Show every difference, one side under the other")
          .excludes(as_json);
  command.flag("-y,--side-by-side", side_by_side, "Show every difference, in two columns")
      .excludes(as_json)
      .excludes(as_unified);
  command.option("--context", context, "Show every difference, with this many equal calls around it (3)")
      .value_name("N")
      .excludes(as_json);
}

void ViewOption::print(const Comparison& comparison, const Explanation& explanation,
                       const std::string& command) const {
  if (json) return cli::print(comparison_json_text(comparison, explanation));
  const TerminalStyle style = output_style();
  ReportContext report{.explanation = explanation};
  if (shows_every_difference()) {
    const AlignmentView view{side_by_side, context.value_or(AlignmentView().context), explanation.numbering};
    write_alignment(comparison, view, style, cli::print);
  } else if (comparison.first) {
    report.next = command + " --context 20";
  }
  cli::print(render_comparison(comparison, style, report));
}

}  // namespace acreplay::cli
