#include "cli/options/view_option.h"

#include "cli/console.h"
#include "reports/json/comparison.h"
#include "reports/terminal/alignment_view.h"
#include "reports/terminal/comparison.h"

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

}  // namespace acreplay::cli
