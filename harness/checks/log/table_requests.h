// A section as the table pass reads it: what each object's table was asked, and what it did.
#pragma once

#include <optional>
#include <vector>

#include "core/motion_table.h"
#include "harness/sources/log/log_sections.h"

namespace acreplay::log_check {

struct LoggedRequest {
  MovementType type{};
  Motion motion{};
  std::optional<float> speed;
  StateContext before;
  from_log::Hits ahead;  // From the input's line to the end of the section.
  std::size_t size = 1;  // How many of those lines come before the next request.

  from_log::Hits lines() const { return ahead.first(size); }
};

// Requests of one object between which its table was asked nothing else.
using RequestSeries = std::vector<LoggedRequest>;

// The functions of the table pass, among those traced.
FunctionSet table_functions(FunctionSet traced);

// `lines` are a section's of table_functions(), and are borrowed. In the order of their first requests.
std::vector<RequestSeries> find_request_series(from_log::Hits lines, FunctionSet traced, const Trace& log);

}  // namespace acreplay::log_check
