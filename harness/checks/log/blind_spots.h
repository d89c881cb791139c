// What a check of a log left out or assumed, and what it cannot tell, in words.
#pragma once

#include <span>

#include "harness/checks/log/log_check.h"
#include "harness/sources/log/log_sections.h"

namespace acreplay::log_check {

std::vector<Note> notes_on_selection(const Trace& log, const CompareOptions& options, const LogCheck& result);

// Each says what to record or supply to learn more. `missing` are tables that the log names and the data
// lacks.
std::vector<std::string> blind_spots_of(std::span<const from_log::LogSection> sections,
                                        std::span<const TableId> missing, const LogCheck& result);

}  // namespace acreplay::log_check
