// The part of a capture's report that is about movement.
#pragma once

#include "harness/checks/capture/check_capture.h"
#include "reports/text/json_text.h"
#include "reports/text/style.h"

namespace acreplay::check_report {

// " of a.pcap", to follow the number of a frame. Empty if only one capture was checked.
std::string which_capture(const capture_check::CaptureCheck& check, const std::string& capture);

// Joins phrases with commas, and begins a new line before one that would not fit beside a label.
std::string phrases_in_lines(const std::vector<std::string>& phrases, const TerminalStyle& style);

// Each group that differs, with retail's pose and the core's; and a scenario that shows the first.
std::string movement_difference_rows(const capture_check::CaptureCheck& check, const TerminalStyle& style);
// How many of each group are on the path.
std::string own_data_hint_row(const capture_check::CaptureCheck& check, const TerminalStyle& style);
std::string retail_pose_in_words(const PathExpectation& pose);
std::string movement_count_rows(const movement::MovementFindings& found, const TerminalStyle& style);

Json movement_json(const movement::MovementFindings& found);
Json pace_json(const movement::MovementFindings& found);
// Null if nothing differs.
Json first_movement_json(const movement::MovementFindings& found);

}  // namespace acreplay::check_report
